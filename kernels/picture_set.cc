#include "kernels/picture_set.h"

#include <algorithm>

namespace fleck {

std::shared_ptr<Picture> PictureSet::Load(const Tile& tile) {
  const auto idle = std::ranges::find(all_, 1, &std::shared_ptr<Picture>::use_count);
  const std::shared_ptr<Picture>& picture =
      idle != all_.end()
          ? *idle
          : all_.emplace_back(std::make_shared<Picture>(backend_, interpolant_, color_));
  picture->Load(tile);
  return picture;
}

void PictureSet::LoadReference(int frame, const Tile& tile) {
  if (frame == 0) {
    references_.clear();
    current_ = previous_.second = nullptr;
  }
  previous_ = {frame, Load(tile)};
  UsePrevious();
}

void PictureSet::LoadCurrent(const Tile& tile) {
  current_ = nullptr;
  current_ = Load(tile);
}

bool PictureSet::KeepOnly(std::span<const int> frames) {
  return std::erase_if(references_, [&](const auto& entry) {
           return std::ranges::count(frames, entry.first) == 0;
         }) > 0;
}

ReferenceViews PictureSet::References(int level) {
  ReferenceViews views;
  std::size_t slot = 0;
  for (const auto& [frame, picture] : references_) {
    views.frames.at(slot) = frame;
    views.levels.at(slot++) = picture->AsReference(level);
  }
  return views;
}

}  // namespace fleck

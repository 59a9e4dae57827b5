#include "solver/memory_frames.h"

#include <fmt/core.h>

#include "io/files.h"

namespace fleck {
namespace {

std::string PictureName(std::size_t index) { return fmt::format("picture {}", index); }

}  // namespace

MemoryFrames::MemoryFrames(std::vector<Image> pictures) {
  for (Image& picture : pictures) {
    Naming(PictureName(pictures_.size()), [&] { CheckImage(picture); });
    pictures_.push_back(std::make_shared<const Image>(std::move(picture)));
  }
}

Frame MemoryFrames::Read(int index) {
  const std::shared_ptr<const Image>& image = pictures_.at(index);
  return {{.index = index,
           .source = PictureName(index),
           .place = index,
           .fingerprint = Fingerprint(*image)},
          image};
}

PictureSize MemoryFrames::CheckSizes() {
  const int width = pictures_.at(0)->width;
  const int height = pictures_[0]->height;
  for (std::size_t k = 0; k < pictures_.size(); ++k) {
    Naming(PictureName(k),
           [&] { CheckSameSize(pictures_[k]->width, pictures_[k]->height, width, height); });
  }
  return {width, height};
}

}  // namespace fleck

#include "solver/memory_frames.h"

#include <fmt/core.h>

#include "io/files.h"

namespace fleck {
namespace {

std::string NameOf(std::size_t index) { return fmt::format("picture {}", index); }

}  // namespace

MemoryFrames::MemoryFrames(std::vector<Image> pictures) {
  for (Image& picture : pictures) {
    Naming(NameOf(pictures_.size()), [&] { CheckImage(picture); });
    pictures_.push_back(std::make_shared<const Image>(std::move(picture)));
  }
}

Frame MemoryFrames::Read(int index) {
  return {.info = {.index = index, .source = NameOf(index)}, .image = pictures_.at(index)};
}

void MemoryFrames::CheckSizes(int width, int height, const std::stop_token& /*stop*/) {
  for (std::size_t k = 0; k < pictures_.size(); ++k) {
    Naming(NameOf(k),
           [&] { CheckSameSize(pictures_[k]->width, pictures_[k]->height, width, height); });
  }
}

}  // namespace fleck

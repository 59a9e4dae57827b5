// Pictures that are already in memory, as the frames of a job.
#pragma once

#include "models/run.h"

namespace fleck {

class MemoryFrames final : public FrameSource {
 public:
  // The first is the reference. Throws InputError for a picture whose samples do not fit its size.
  explicit MemoryFrames(std::vector<Image> pictures);

  [[nodiscard]] int count() const override { return static_cast<int>(pictures_.size()); }
  Frame Read(int index) override;
  PictureSize CheckSizes() override;

 private:
  std::vector<std::shared_ptr<const Image>> pictures_;
};

}  // namespace fleck

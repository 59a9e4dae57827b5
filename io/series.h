// Pictures in files, as the frames of a job.
#pragma once

#include <filesystem>

#include "io/pictures/picture_file.h"
#include "models/run.h"

namespace fleck {

class FileSeries final : public FrameSource {
 public:
  // `inputs` are pictures, or one folder. Throws InputError if they make no series.
  FileSeries(const std::vector<std::filesystem::path>& inputs, const Settings& settings);

  [[nodiscard]] int count() const override { return static_cast<int>(files_.size()); }
  Frame Read(int index) override;
  void CheckSizes(int width, int height, const std::stop_token& stop) override;

  // What was done that the user may not expect.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  std::vector<std::filesystem::path> files_;
  std::vector<std::string> notes_;
};

}  // namespace fleck

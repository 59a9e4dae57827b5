#include "io/series.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/files.h"
#include "io/names.h"

namespace fleck {

FileSeries::FileSeries(const std::vector<fs::path>& inputs, const Settings& settings) {
  std::vector<std::string> names;
  if (inputs.size() == 1 && fs::is_directory(inputs[0])) {
    for (const fs::directory_entry& entry : fs::directory_iterator(inputs[0])) {
      std::error_code error;
      if (!HasPictureName(entry.path()) || entry.path().filename().string().starts_with('.') ||
          fs::equivalent(entry.path(), settings.mask, error)) {
        continue;
      }
      names.push_back(entry.path().string());
    }
    std::ranges::sort(names, InNumberOrder);
  } else {
    for (const fs::path& input : inputs) {
      Naming(input.string(), [&] { return OpenFile(input); });
      names.push_back(input.string());
    }
    if (IsShellSorted(names)) {
      std::ranges::sort(names, InNumberOrder);
      notes_.emplace_back("The files were in alphabetical order; they are taken in number order.");
    }
  }
  files_.assign(names.begin(), names.end());
}

Frame FileSeries::Read(int index) {
  Frame frame{.info = {.index = index, .source = files_[index].string()}};
  try {
    frame.image = std::make_shared<Image>(OpenPictureFile(files_[index])->Read(0));
    frame.info.fingerprint = Fingerprint(ReadBytes(files_[index], 1ULL << 40));
  } catch (const InputError& error) {
    frame.info.error = error.what();
  }
  return frame;
}

void FileSeries::CheckSizes(int width, int height, const std::stop_token& stop) {
  for (const fs::path& file : files_) {
    ThrowIfStopped(stop);
    PictureSize size;
    try {
      size = OpenPictureFile(file)->Size(0);
    } catch (const InputError&) {
      continue;  // It is named when its turn comes.
    }
    Naming(file.string(), [&] { CheckSameSize(size.width, size.height, width, height); });
  }
}

}  // namespace fleck

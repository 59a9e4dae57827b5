#include "io/pictures/picture_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/files.h"
#include "io/pictures/formats.h"
#include "io/system.h"
#include "models/text.h"

namespace fleck {

PictureSize CheckedSize(std::int64_t width, std::int64_t height) {
  CheckPictureSize(width, height);
  constexpr std::int64_t kSurelyFits = 50'000'000;
  if (width * height > kSurelyFits && 8.0 * static_cast<double>(width * height) > FreeMemory()) {
    throw InputError(fmt::format("{} x {} pixels do not fit in the free memory", width, height));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::unique_ptr<PictureFile> OpenPictureFile(const fs::path& path) {
  std::string head(4096, '\0');
  head.resize(OpenFile(path).read(head.data(), std::ssize(head)).gcount());
  if (head.empty()) throw InputError("the file is empty");
  if (head.starts_with("II") || head.starts_with("MM")) return OpenTiff(path);
  if (head.starts_with("\xFF\xD8")) return OpenJpeg(path);
  if (auto plain = OpenPlain(path, head)) return plain;
  if (head.starts_with("CI")) return OpenCine(path);
  if (head.starts_with("RIFF") || head.find("ftyp") == 4 || HasVideoName(path))
    return OpenVideo(path);
  throw InputError("it is no TIFF, PNG, BMP, JPEG, PGM, MP4, AVI or cine file");
}

bool HasPictureName(const fs::path& path) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {".tif", ".tiff", ".png", ".bmp", ".jpg", ".jpeg", ".pgm", ".ppm", ".pnm"});
  return std::ranges::count(kEndings, Lower(path.extension().string())) > 0;
}

bool HasVideoName(const fs::path& path) {
  constexpr auto kEndings = std::to_array<std::string_view>({".mp4", ".mov", ".avi", ".cine"});
  return std::ranges::count(kEndings, Lower(path.extension().string())) > 0;
}

Image ReadPicture(const fs::path& path) {
  return Naming(path.string(), [&] { return OpenPictureFile(path)->Read(0); });
}

}  // namespace fleck

#include "io/pictures/settled.h"

#include <cmath>

#include "io/files.h"
#include "io/pictures/picture_file.h"
#include "io/system.h"

namespace fleck {

bool IsSettled(const fs::path& path, bool has_successor) {
  constexpr double kGivenUpSeconds = 10;
  std::error_code error;
  const fs::file_time_type changed = fs::last_write_time(path, error);
  if (error) return has_successor;
  // A file server's clock may be ahead.
  const double age =
      std::abs(std::chrono::duration<double>(fs::file_time_type::clock::now() - changed).count());
  if (age < kSettleSeconds || IsOpenForWriting(path)) return false;
  if (has_successor && age > kGivenUpSeconds) return true;
  try {
    const std::unique_ptr<PictureFile> file = OpenPictureFile(path);
    file->Read(file->CountPages() - 1);
  } catch (const InputError&) {
    return false;
  }
  return fs::last_write_time(path, error) == changed;
}

}  // namespace fleck

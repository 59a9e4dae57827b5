#include "io/system.h"

#include <fcntl.h>
#include <unistd.h>

#include <system_error>

namespace fleck {

void WriteAndSync(const std::filesystem::path& path, std::string_view bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  int error = file < 0 ? errno : 0;
  while (error == 0 && !bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written >= 0) bytes.remove_prefix(written);
    if (written < 0 && errno != EINTR) error = errno;
  }
  // EINVAL: a file system that has no such call.
  if (error == 0 && fsync(file) != 0 && errno != EINVAL) error = errno;
  if (file >= 0 && close(file) != 0 && error == 0) error = errno;
  if (error != 0) throw std::system_error(error, std::generic_category());
}

bool ErrorStreamIsTerminal() { return isatty(STDERR_FILENO) == 1; }

}  // namespace fleck

// All that Fleck asks of the operating system beyond the standard library.
#pragma once

#include <filesystem>
#include <string_view>

namespace fleck {

// Returns once the bytes are on the disk. Throws std::runtime_error with the system's reason.
void WriteAndSync(const std::filesystem::path& path, std::string_view bytes);

bool ErrorStreamIsTerminal();

}  // namespace fleck

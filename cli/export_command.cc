#include <fmt/core.h>

#include "cli/commands.h"

namespace fleck::cli {

ExitStatus ExportCommand::Execute(const std::stop_token& stop) const {
  const ExportOptions options{.format = format, .folder = output};
  fmt::print("Exported: {}\n", Export(Results(results), options, stop).string());
  return kDone;
}

}  // namespace fleck::cli

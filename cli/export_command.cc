#include <fmt/core.h>

#include "cli/commands.h"

namespace fleck::cli {

ExitStatus ExportCommand::Execute(const std::stop_token& stop) const {
  for (const std::string& format : formats) CheckExport({format, output, frames, columns});
  for (const std::string& format : formats) {
    fmt::print("Exported: {}\n",
               Export(Results(results), {format, output, frames, columns}, stop).string());
  }
  return kDone;
}

}  // namespace fleck::cli

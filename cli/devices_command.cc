#include <fmt/core.h>

#include "cli/commands.h"
#include "kernels/devices.h"

namespace fleck::cli {

ExitStatus ShowDevices() {
  for (const DeviceInfo& device : ListDevices()) {
    std::string text = device.description;
    if (!device.problem.empty()) {
      text += fmt::format("{}cannot be used: {}", text.empty() ? "" : "; ", device.problem);
    }
    fmt::print("{:<8}{}\n", device.name, text);
  }
  return kDone;
}

}  // namespace fleck::cli

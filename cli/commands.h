// The subcommands, as parsed. Only arguments.cc knows the parser.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "io/exports/export.h"
#include "io/results/results_writer.h"

namespace fleck::cli {

enum ExitStatus : std::uint8_t {
  kDone = 0,
  kFailed = 1,
  kBadInput = 2,
  kHadFailures = 3,
  kInterrupted = 130,
};

// The settings that were given as flags: each name, with what was typed for it.
using SettingFlags = std::map<std::string, std::vector<std::string>>;

void ApplyFlags(const SettingFlags& flags, Settings& settings);

struct RunCommand {
  std::vector<std::string> inputs;
  std::string output;
  SettingFlags flags;
  std::vector<std::string> exports;
  bool overwrite = false;

  [[nodiscard]] ExitStatus Execute(const std::stop_token& stop) const;
};

struct ExportCommand {
  std::string results;
  std::string format;
  std::string output;

  [[nodiscard]] ExitStatus Execute(const std::stop_token& stop) const;
};

struct DemoCommand {
  std::string output = "fleck-demo";
  SettingFlags flags;

  [[nodiscard]] ExitStatus Execute(const std::stop_token& stop) const;
};

ExitStatus ShowDevices();

// Parses the command line and runs what it names.
ExitStatus Dispatch(int argc, const char* const* argv, const std::stop_token& stop);

}  // namespace fleck::cli

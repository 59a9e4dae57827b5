// The subcommands, as parsed. Only arguments.cc knows the parser.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "io/exports/export.h"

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

// From pictures or a project file, with the flags over its settings.
Project ProjectOf(const std::vector<std::string>& inputs, const SettingFlags& flags);

struct RunCommand {
  std::vector<std::string> inputs;
  std::string output;
  SettingFlags flags;
  std::vector<std::string> exports;
  std::string frames;  // To export.
  std::vector<std::string> columns;
  bool overwrite = false;
  bool resume = false;
  bool watch = false;
  double idle_seconds = 0;

  [[nodiscard]] ExitStatus Execute(const std::stop_token& stop) const;
};

struct ExportCommand {
  std::string results;
  std::vector<std::string> formats;
  std::string output;
  std::string frames;
  std::vector<std::string> columns;

  [[nodiscard]] ExitStatus Execute(const std::stop_token& stop) const;
};

struct InfoCommand {
  std::vector<std::string> inputs;
  SettingFlags flags;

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

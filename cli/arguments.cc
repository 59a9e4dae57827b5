// The command line's words and help.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "cli/commands.h"

namespace fleck::cli {
namespace {

constexpr int kHelpColumn = 26;

constexpr const char* kExamples = R"(Examples:
  fleck demo
  fleck run pictures/ -o results --export csv
  fleck export results --format csv

'fleck COMMAND --help' describes a command.
Exit status: 0 done; 2 bad input; 3 a frame was unreadable or had no solved point;
130 interrupted; 1 anything else.)";

constexpr const char* kRunExamples = R"(Examples:
  fleck run pictures/ -o results --export csv
  fleck run before.tif after.tif -o results --roi 40,30,350,1000 --cut circle:194,543,51
  fleck run pictures/ -o results --points gauges.csv --subset 41 --device cuda
  fleck run results/project.toml -o finer --step 4)";

std::string Wrapped(const std::string& text) {
  constexpr std::size_t kWidth = 100 - kHelpColumn;
  std::istringstream words(text);
  std::string out;
  std::size_t line = 0;
  for (std::string word; words >> word; out += word) {
    if (out.empty()) continue;
    const bool fits = out.size() - line + 1 + word.size() <= kWidth;
    out += fits ? ' ' : '\n';
    if (!fits) line = out.size();
  }
  return out;
}

void AddSetting(CLI::App& app, const SettingSpec& spec, SettingFlags& flags) {
  const std::string name(spec.name);
  const std::string usual = ToText(spec.get({}));
  const std::string help = fmt::format("{}. Takes {}.{}", spec.help, spec.values,
                                       usual.empty() ? "" : fmt::format(" Default: {}.", usual));
  app.add_option("--" + name)
      ->description(Wrapped(help))
      ->group(std::string(spec.group))
      ->type_name(spec.kind == SettingSpec::Kind::kPath ? "FILE" : "VALUE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each([&flags, name](const std::string& text) { flags[name].push_back(text); });
}

CLI::App* AddRun(CLI::App& app, RunCommand& run) {
  CLI::App* const command = app.add_subcommand("run", "Solve a pair or a series of pictures");
  command->footer(kRunExamples);
  command->add_option("INPUT", run.inputs, "Pictures, the reference first; a folder; or a project")
      ->required()
      ->type_name("");
  command->add_option("-o,--output", run.output, "The results folder")
      ->required()
      ->type_name("DIR");
  command->add_option("--export", run.exports, "Also write the results as csv")
      ->type_name("F")
      ->allow_extra_args(false)
      ->delimiter(',');
  command->add_flag("--overwrite", run.overwrite, "Replace the results that are in the folder");
  for (const SettingSpec& spec : SettingSpecs()) AddSetting(*command, spec, run.flags);
  return command;
}

CLI::App* AddExport(CLI::App& app, ExportCommand& words) {
  CLI::App* const command = app.add_subcommand("export", "Write results for other programs");
  command->footer("Example:\n  fleck export results --format csv -o tables");
  command->add_option("RESULTS", words.results, "A results folder")->required()->type_name("");
  command->add_option("--format", words.format, "csv")->required()->type_name("F");
  command->add_option("-o,--output", words.output, "Where to write. Default: RESULTS/F")
      ->type_name("DIR");
  return command;
}

CLI::App* AddDemo(CLI::App& app, DemoCommand& demo) {
  CLI::App* const command =
      app.add_subcommand("demo", "Draw a plate with a hole, solve it, and compare with the truth");
  command->add_option("-o,--output", demo.output, "Where to write. Default: " + demo.output)
      ->type_name("DIR");
  for (const char* const name : {"device", "threads"}) {
    AddSetting(*command, *FindSetting(name), demo.flags);
  }
  return command;
}

}  // namespace

ExitStatus Dispatch(int argc, const char* const* argv, const std::stop_token& stop) {
  CLI::App app("Fleck measures displacement from pictures of a speckled specimen.", "fleck");
  app.get_formatter()->column_width(kHelpColumn);
  app.set_version_flag("--version", "Fleck " FLECK_VERSION);
  app.footer(kExamples)->require_subcommand(0, 1);
  RunCommand run;
  ExportCommand exporting;
  DemoCommand demo;
  const CLI::App* const run_words = AddRun(app, run);
  const CLI::App* const export_words = AddExport(app, exporting);
  const CLI::App* const demo_words = AddDemo(app, demo);
  const CLI::App* const devices = app.add_subcommand("devices", "List the CPU and the cards");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  if (run_words->parsed()) return run.Execute(stop);
  if (export_words->parsed()) return exporting.Execute(stop);
  if (demo_words->parsed()) return demo.Execute(stop);
  if (devices->parsed()) return ShowDevices();
  fmt::print(stderr, "{}", app.help());
  return kBadInput;
}

}  // namespace fleck::cli

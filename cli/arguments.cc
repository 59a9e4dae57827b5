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
  fleck run wheel.mp4 -o results --roi annulus:300,300,80,200 --sectors 1x1 --model uvq
  fleck run camera/ -o results --pattern '*_0.tif' --watch --resume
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

CLI::Option* AddList(CLI::App& app, const std::string& flag, std::vector<std::string>& words,
                     const std::string& help) {
  return app.add_option(flag, words, Wrapped(help))
      ->type_name("A,B")
      ->allow_extra_args(false)
      ->delimiter(',');
}

std::array<CLI::Option*, 2> AddChoices(CLI::App& app, std::string& frames,
                                       std::vector<std::string>& columns) {
  return {
      app.add_option("--frames", frames, "The frames to export, such as 1,5-9,last. Default: all")
          ->type_name("LIST"),
      AddList(app, "--columns", columns,
              "The columns to export, such as x,y,u,v. CSV also has frame, time and file")};
}

void AddInputs(CLI::App& app, std::vector<std::string>& inputs, const std::string& help) {
  app.add_option("INPUT", inputs, Wrapped(help))->required()->type_name("");
}

CLI::App* AddRun(CLI::App& app, RunCommand& run) {
  CLI::App* const command = app.add_subcommand("run", "Solve a pair or a series of pictures");
  command->footer(kRunExamples);
  AddInputs(*command, run.inputs,
            "Pictures, the reference first; a folder; a multi-page TIFF, video or cine file; or a "
            "project");
  command->add_option("-o,--output", run.output, "The results folder")
      ->required()
      ->type_name("DIR");
  CLI::Option* const exports = AddList(*command, "--export", run.exports,
                                       "Also write the results as any of " + ListExportFormats());
  for (CLI::Option* const choice : AddChoices(*command, run.frames, run.columns))
    choice->needs(exports);
  CLI::Option* const overwrite =
      command->add_flag("--overwrite", run.overwrite, "Replace the results that are in the folder");
  command->add_flag("--resume", run.resume, "Go on from the last finished frame, if there is one")
      ->excludes(overwrite);
  CLI::Option* const watch =
      command->add_flag("--watch", run.watch, "Solve pictures as they are added to the folder");
  command
      ->add_option("--idle", run.idle_seconds,
                   "End the watch when no picture has come for this long")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e9).description(""))
      ->needs(watch);
  for (const SettingSpec& spec : SettingSpecs()) AddSetting(*command, spec, run.flags);
  return command;
}

CLI::App* AddExport(CLI::App& app, ExportCommand& words) {
  CLI::App* const command = app.add_subcommand("export", "Write results for other programs");
  command->footer(
      "Examples:\n  fleck export results --format vtk\n"
      "  fleck export results --format csv --frames last --columns x,y,u,v -o tables");
  command->add_option("RESULTS", words.results, "A results folder")->required()->type_name("");
  AddList(*command, "--format", words.formats, "Any of " + ListExportFormats())->required();
  command->add_option("-o,--output", words.output, "Where to write. Default: RESULTS/FORMAT")
      ->type_name("DIR");
  AddChoices(*command, words.frames, words.columns);
  return command;
}

CLI::App* AddInfo(CLI::App& app, InfoCommand& info) {
  CLI::App* const command =
      app.add_subcommand("info", "Describe a picture, a series or a results folder");
  command->footer(
      "Examples:\n  fleck info shot.cine\n  fleck info pictures/ --pattern '*_0.tif'\n  fleck info "
      "results");
  AddInputs(*command, info.inputs, "As for 'fleck run', or a results folder");
  for (const SettingSpec& spec : SettingSpecs()) {
    if (spec.group == "Series" || spec.name == "mask") AddSetting(*command, spec, info.flags);
  }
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
  InfoCommand info;
  DemoCommand demo;
  const CLI::App* const run_words = AddRun(app, run);
  const CLI::App* const export_words = AddExport(app, exporting);
  const CLI::App* const info_words = AddInfo(app, info);
  const CLI::App* const demo_words = AddDemo(app, demo);
  const CLI::App* const devices = app.add_subcommand("devices", "List the CPU and the cards");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  if (run_words->parsed()) return run.Execute(stop);
  if (export_words->parsed()) return exporting.Execute(stop);
  if (info_words->parsed()) return info.Execute(stop);
  if (demo_words->parsed()) return demo.Execute(stop);
  if (devices->parsed()) return ShowDevices();
  fmt::print(stderr, "{}", app.help());
  return kBadInput;
}

}  // namespace fleck::cli

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/reporter.h"
#include "io/results/results_writer.h"
#include "io/series.h"
#include "models/errors.h"
#include "models/text.h"

namespace fleck::cli {

Project ProjectOf(const std::vector<std::string>& inputs, const SettingFlags& flags) {
  Project project{.inputs = {inputs.begin(), inputs.end()}};
  if (Lower(inputs.front()).ends_with(".toml")) {
    // Pictures after a project take the place of its own.
    project = ReadProject(inputs.front());
    if (inputs.size() > 1) project.inputs.assign(inputs.begin() + 1, inputs.end());
    if (project.inputs.empty()) throw InputError(inputs.front() + " names no inputs");
  }
  for (const auto& [name, texts] : flags) {
    const SettingSpec& spec = *FindSetting(name);
    spec.Set(project.settings,
             spec.kind == SettingSpec::Kind::kList ? SettingValue(texts) : texts.back());
  }
  return project;
}

ExitStatus RunCommand::Execute(const std::stop_token& stop) const {
  const Project project = ProjectOf(inputs, flags);
  std::vector<ExportOptions> wanted;
  for (const std::string& format : exports) {
    CheckExport(
        wanted.emplace_back(ExportOptions{.format = format, .frames = frames, .columns = columns}));
    if (Lower(format) == "tiff" && (project.settings.sectors || !project.settings.points.empty())) {
      throw InputError("--export tiff needs a grid, not --points or --sectors");
    }
  }
  using enum ResultsWriter::IfPresent;
  ResultsWriter writer(output, project.inputs,
                       resume ? kResume : (overwrite ? kOverwrite : kRefuse));
  if (watch)
    fmt::print(stderr, "Watching {}; Ctrl-C ends the run\n", project.inputs.front().string());
  const auto warn = [](const std::string& text) { fmt::print(stderr, "{}\n", text); };
  FileSeries series(project.inputs, project.settings,
                    watch ? std::optional(Watch{idle_seconds, warn}) : std::nullopt, stop);
  for (const std::string& note : series.notes()) fmt::print("{}\n", note);
  if (!watch && series.count() > 1) CheckFrames(frames, series.count() - 1);

  Reporter reporter;
  Job job(project.settings, series);
  job.AddSink(writer);
  job.AddSink(reporter);
  job.OnProgress([&](const JobProgress& progress) { reporter.Show(progress); });
  if (resume) job.ResumeFrom(output);
  const JobSummary summary = job.Run(stop);
  const bool stopped = summary.outcome == Outcome::kStopped;
  if (stopped && (!watch || summary.frames.empty())) {
    fmt::print(stderr, "Interrupted; the same command with --resume goes on\n");
    return kInterrupted;
  }
  fmt::print("Results: {}\n", output);
  for (const ExportOptions& options : wanted) {
    // Ctrl-C is the usual end of a watch, and must not cost its exports.
    fmt::print("Exported: {}\n",
               Export(Results(output), options, stopped ? std::stop_token() : stop).string());
  }
  if (stopped) return kInterrupted;
  return summary.outcome == Outcome::kComplete ? kDone : kHadFailures;
}

}  // namespace fleck::cli

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/reporter.h"
#include "io/series.h"
#include "models/errors.h"
#include "models/text.h"

namespace fleck::cli {
namespace {

Project ProjectOf(const std::vector<std::string>& inputs) {
  const bool is_project = Lower(inputs.front()).ends_with(".toml");
  if (!is_project) return {.inputs = {inputs.begin(), inputs.end()}};
  // Pictures after a project take the place of its own.
  Project project = ReadProject(inputs.front());
  if (inputs.size() > 1) project.inputs.assign(inputs.begin() + 1, inputs.end());
  if (project.inputs.empty()) throw InputError(inputs.front() + " names no inputs");
  return project;
}

}  // namespace

void ApplyFlags(const SettingFlags& flags, Settings& settings) {
  for (const auto& [name, texts] : flags) {
    const SettingSpec& spec = *FindSetting(name);
    spec.Set(settings, spec.kind == SettingSpec::Kind::kList ? SettingValue(texts) : texts.back());
  }
}

ExitStatus RunCommand::Execute(const std::stop_token& stop) const {
  Project project = ProjectOf(inputs);
  ApplyFlags(flags, project.settings);
  for (const std::string& format : exports) CheckExport({.format = format});
  FileSeries series(project.inputs, project.settings);
  using IfPresent = ResultsWriter::IfPresent;
  ResultsWriter writer(output, project.inputs,
                       overwrite ? IfPresent::kOverwrite : IfPresent::kRefuse);
  for (const std::string& note : series.notes()) fmt::print("{}\n", note);

  Reporter reporter;
  Job job(project.settings, series);
  job.AddSink(writer);
  job.AddSink(reporter);
  job.OnProgress([&](const JobProgress& progress) { reporter.Show(progress); });
  const JobSummary summary = job.Run(stop);
  if (summary.outcome == Outcome::kStopped) return kInterrupted;
  fmt::print("Results: {}\n", output);
  for (const std::string& format : exports) {
    fmt::print("Exported: {}\n", Export(Results(output), {.format = format}, stop).string());
  }
  return summary.outcome == Outcome::kComplete ? kDone : kHadFailures;
}

}  // namespace fleck::cli

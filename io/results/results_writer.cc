#include "io/results/results_writer.h"

#include <fmt/core.h>

#include "io/files.h"
#include "io/pictures/picture_file.h"
#include "io/results/frame_file.h"
#include "io/results/summary_file.h"

namespace fleck {

ResultsWriter::ResultsWriter(const fs::path& folder, std::vector<fs::path> inputs,
                             IfPresent if_present)
    : results_(folder), inputs_(std::move(inputs)) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError(fmt::format("-o {}: that is a file, not a folder", folder.string()));
  }
  if (if_present == IfPresent::kRefuse &&
      (fs::exists(results_.ProjectPath()) || !results_.Frames().empty())) {
    throw InputError(fmt::format("{} holds results already; give --overwrite", folder.string()));
  }
}

void ResultsWriter::Begin(const RunInfo& run) {
  reference_ = run.reference;
  for (const int frame : results_.Frames()) fs::remove(results_.FramePath(frame));
  CreateFolder(results_.FramesPath());
  WriteProject(results_.ProjectPath(), {inputs_, run.settings});
  WritePicture(results_.RegionPath(),
               {run.region->width, run.region->height, 1, run.region->pixels});
}

void ResultsWriter::Add(const Field& field) {
  WriteFrameFile(results_.FramePath(field.frame.index), field);
}

void ResultsWriter::End(const JobSummary& summary) {
  WriteSummaryFile(results_.SummaryPath(), reference_, summary);
}

}  // namespace fleck

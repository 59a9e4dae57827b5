#include "io/exports/export.h"

#include "io/exports/csv.h"
#include "io/files.h"

namespace fleck {

void CheckExport(const ExportOptions& options) {
  if (options.format != "csv") throw InputError("unknown format " + options.format);
}

fs::path Export(const Results& results, const ExportOptions& options, const std::stop_token& stop) {
  CheckExport(options);
  const fs::path folder =
      options.folder.empty() ? results.folder() / options.format : options.folder;
  if (results.Frames().empty()) throw InputError(results.folder().string() + " holds no results");
  CreateFolder(folder);
  for (const int frame : results.Frames()) {
    ThrowIfStopped(stop);
    WriteWhole(folder / (FrameStem(frame) + ".csv"), FormatCsv(results.Read(frame), Columns()));
  }
  return folder;
}

}  // namespace fleck

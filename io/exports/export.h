// Results, in the formats of other programs.
#pragma once

#include <stop_token>

#include "io/results/results.h"

namespace fleck {

struct ExportOptions {
  std::string format = "csv";
  std::filesystem::path folder;  // Empty for the one that is named as the format, in the results.
  std::string frames;            // Such as "1,5-9,last"; empty for all.
  std::vector<std::string> columns;  // Empty for the format's usual ones.
};

// Such as "csv, vtk".
std::string ListExportFormats();

// Throws InputError for a format or column that does not exist, or frames that are no list.
void CheckExport(const ExportOptions& options);

// Throws InputError unless the `frames` of ExportOptions lie within 1 to `last`.
void CheckFrames(const std::string& frames, int last);

// One frame is in memory at a time. Returns the folder that it wrote to.
std::filesystem::path Export(const Results& results, const ExportOptions& options,
                             const std::stop_token& stop = {});

// Removes the exported files in the results' own folders, and nothing else there.
void RemoveExports(const Results& results);

}  // namespace fleck

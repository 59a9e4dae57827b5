// Results, in the formats of other programs.
#pragma once

#include <stop_token>

#include "io/results/results.h"

namespace fleck {

struct ExportOptions {
  std::string format = "csv";
  std::filesystem::path folder;  // Empty for the one that is named as the format, in the results.
};

// Throws InputError for a format that does not exist.
void CheckExport(const ExportOptions& options);

// Returns the folder that it wrote to.
std::filesystem::path Export(const Results& results, const ExportOptions& options,
                             const std::stop_token& stop = {});

}  // namespace fleck

#pragma once

#include <filesystem>

#include "models/run.h"

namespace fleck {

void WriteSummaryFile(const std::filesystem::path& path, const FrameInfo& reference,
                      const JobSummary& summary);

}  // namespace fleck

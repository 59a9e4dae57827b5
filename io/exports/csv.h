#pragma once

#include <span>
#include <string>

#include "models/columns.h"

namespace fleck {

// A header line, then a row for each point, with the fewest digits that give back each value.
std::string FormatCsv(const Field& field, std::span<const Column> columns);

}  // namespace fleck

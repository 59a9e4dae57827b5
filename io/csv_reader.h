#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace fleck {

using CsvRow = std::vector<std::string>;

// Calls `take` with each row's line number and trimmed fields. Empty lines are passed over.
// A run of spaces is one separator. Throws InputError for a quote that is not closed.
void ReadCsv(std::string_view text, char separator,
             const std::function<void(int, const CsvRow&)>& take);

}  // namespace fleck

#include "io/exports/csv.h"

#include <charconv>

namespace fleck {
namespace {

void Append(std::string& text, Column::Type type, double value) {
  if (type == Column::Type::kStatus) {
    text += Name(static_cast<Status>(value));
  } else if (std::isnan(value)) {
    text += "NaN";
  } else {
    std::array<char, 32> digits{};
    char* const end = digits.data() + digits.size();
    value += 0.0;  // Not -0.
    text.append(digits.data(),
                type == Column::Type::kFloat
                    ? std::to_chars(digits.data(), end, static_cast<float>(value)).ptr
                    : std::to_chars(digits.data(), end, value).ptr);
  }
}

}  // namespace

std::string FormatCsv(const Field& field, std::span<const Column> columns) {
  std::string text;
  text.reserve(12 * columns.size() * (field.results.size() + 1));
  for (const Column& column : columns) (text += column.name) += ',';
  text.back() = '\n';
  for (std::size_t row = 0; row < field.results.size(); ++row) {
    for (const Column& column : columns) {
      Append(text, column.type, column.At(field, row));
      text += ',';
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace fleck

// A field as a table: the columns that every export offers, by name.
#pragma once

#include <span>
#include <string_view>

#include "models/field.h"

namespace fleck {

struct Column {
  // What holds a value exactly. A status is its number in kStatusNames.
  enum class Type : std::uint8_t { kDouble, kFloat, kWhole, kStatus, kFile };

  std::string_view name;
  Type type = Type::kFloat;
  double (*get)(const Field&, std::size_t row) = nullptr;  // Null for the file's name.
  bool is_usual = true;  // If not, it is the same in every row, and is given only on request.

  [[nodiscard]] double At(const Field& field, std::size_t row) const { return get(field, row); }
};

std::span<const Column> Columns();

}  // namespace fleck

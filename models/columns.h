// A field as a table: the columns that every export offers, by name.
#pragma once

#include <span>
#include <string_view>

#include "models/field.h"

namespace fleck {

struct Column {
  // What holds a value exactly. A status is its number in kStatusNames.
  enum class Type : std::uint8_t { kDouble, kFloat, kWhole, kStatus };

  std::string_view name;
  Type type = Type::kFloat;
  double (*get)(const Point&, const PointResult&) = nullptr;

  [[nodiscard]] double At(const Field& field, std::size_t row) const {
    return get((*field.points)[row], field.results[row]);
  }
};

std::span<const Column> Columns();

}  // namespace fleck

// The writers behind Export.
#pragma once

#include <functional>

#include "io/files.h"
#include "io/results/results.h"
#include "models/columns.h"

namespace fleck {

struct ExportTask {
  const Results& results;
  fs::path folder;
  std::vector<int> frames;
  std::vector<Column> columns;
  std::stop_token stop;

  void ForEachField(const std::function<void(const Field&)>& take) const {
    for (const int frame : frames) {
      ThrowIfStopped(stop);
      take(results.Read(frame));
    }
  }

  [[nodiscard]] fs::path PathOf(const Field& field, std::string_view ending) const {
    return folder / FrameStem(field.frame.index).append(ending);
  }

  // The step of the grid, or 0 if the points are a list or sectors.
  [[nodiscard]] int GridStep() const {
    const Settings settings = ReadProject(results.ProjectPath()).settings;
    return settings.points.empty() && !settings.sectors ? settings.step : 0;
  }
};

template <class T>
std::vector<T> Values(const Field& field, const Column& column) {
  std::vector<T> values(field.results.size());
  for (std::size_t row = 0; row < values.size(); ++row)
    values[row] = static_cast<T>(column.At(field, row));
  return values;
}

// Calls `visit` with the column's values in the type that holds them exactly.
template <class Visitor>
void VisitValues(const Field& field, const Column& column, const Visitor& visit) {
  if (column.type == Column::Type::kDouble) return visit(Values<double>(field, column));
  if (column.type == Column::Type::kFloat) return visit(Values<float>(field, column));
  return visit(Values<std::int32_t>(field, column));
}

inline constexpr std::string_view kSeriesStem = "series";
inline constexpr std::string_view kDiceStem = "DICe_solution_";

void ExportCsv(const ExportTask& task);
void ExportDice(const ExportTask& task);
void ExportVtk(const ExportTask& task);
void ExportMat(const ExportTask& task);
void ExportHdf5(const ExportTask& task);
void ExportTiff(const ExportTask& task);

}  // namespace fleck

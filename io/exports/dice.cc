// The layout of DICe's text output, so that scripts written for it keep working.
#include <fmt/format.h>

#include "io/exports/formats.h"

namespace fleck {

void ExportDice(const ExportTask& task) {
  task.ForEachField([&](const Field& field) {
    std::string text =
        "COORDINATE_X,COORDINATE_Y,DISPLACEMENT_X,DISPLACEMENT_Y,VSG_STRAIN_XX,VSG_STRAIN_YY,GAMMA,"
        "MATCH\n";
    for (std::size_t row = 0; row < field.results.size(); ++row) {
      const auto [x, y] = (*field.points)[row];
      const PointResult& result = field.results[row];
      const Warp& warp = result.warp;
      // Green strain, from the subset's own gradients.
      const double xx = warp.u[1] + (Square(warp.u[1]) + Square(warp.v[1])) / 2;
      const double yy = warp.v[2] + (Square(warp.u[2]) + Square(warp.v[2])) / 2;
      const std::array<double, 8> values = {
          x, y, result.u(), result.v(), xx, yy, 2 - 2.0 * result.zncc, result.ok() ? 0.0 : -1.0};
      fmt::format_to(std::back_inserter(text), "{:.8E}\n", fmt::join(values, ","));
    }
    WriteWhole(task.folder / fmt::format("{}{:06}.txt", kDiceStem, field.frame.index), text);
  });
}

}  // namespace fleck

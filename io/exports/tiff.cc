// A float picture for each frame and column. Its pixel (i, j) is the grid point (i, j) x step.
#include <fmt/core.h>

#include "io/exports/formats.h"
#include "io/pictures/picture_file.h"

namespace fleck {

void ExportTiff(const ExportTask& task) {
  const int step = task.GridStep();
  const fs::path region = task.results.RegionPath();
  const PictureSize size =
      Naming(region.string(), [&] { return OpenPictureFile(region)->Size(0); });
  const int width = DivideUp(size.width, step);
  const int height = DivideUp(size.height, step);
  task.ForEachField([&](const Field& field) {
    for (const Column& column : task.columns) {
      std::vector<float> values(static_cast<std::size_t>(width) * height, kNan);
      for (std::size_t row = 0; row < field.results.size(); ++row) {
        const auto [x, y] = (*field.points)[row];
        values.at(static_cast<std::size_t>(y) / step * width + static_cast<std::size_t>(x) / step) =
            static_cast<float>(column.At(field, row));
      }
      WritePicture(task.PathOf(field, fmt::format("_{}.tif", column.name)),
                   {width, height, 1, std::move(values)});
    }
  });
}

}  // namespace fleck

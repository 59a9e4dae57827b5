// Cells between the points, for programs that draw surfaces.
#pragma once

#include <vector>

#include "models/field.h"
#include "models/image.h"

namespace fleck {

// The indices of its corners, in order round it.
using Cell = std::vector<int>;

// The squares of a grid or, if `step` is 0, Delaunay triangles. None spans a pixel that `region`
// leaves out.
std::vector<Cell> MeshPoints(const std::vector<Point>& points, int step, const Image& region);

// The cells whose corners are all solved and that no split passes through. A solved point that is
// in none of them is a cell of its own.
std::vector<Cell> SolvedCells(const std::vector<Cell>& mesh, const Field& field);

}  // namespace fleck

// Where the points go.
#pragma once

#include "kernels/layout.h"
#include "solver/region.h"

namespace fleck {

// The grid, the list of --points, or the sectors. Throws InputError if there are none or too many.
Layout PlacePoints(const Settings& settings, const Region& region);

// The layout of any points on a specimen, linked to their nearest neighbours.
Layout ScatterPoints(std::vector<Point> points, const Mask& specimen, int subset);

}  // namespace fleck

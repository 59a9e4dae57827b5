// Which points pass their results to which. Only points on the specimen are anyone's neighbour.
#pragma once

#include "kernels/layout.h"

namespace fleck {

// The eight places around each point of a grid.
std::vector<Neighbours> GridNeighbours(const Layout& layout, int step);

// The nearest eight, nearest first.
std::vector<Neighbours> NearestNeighbours(const Layout& layout);

}  // namespace fleck

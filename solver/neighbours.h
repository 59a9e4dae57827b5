// Which points pass their results to which. Only points on the specimen are anyone's neighbour.
#pragma once

#include "kernels/layout.h"

namespace fleck {

// The eight places around each point of a grid, `stride` steps away.
std::vector<Neighbours> GridNeighbours(const Layout& layout, int step, int stride);

std::vector<Neighbours> Unlinked(std::size_t count);

// The nearest eight, nearest first.
std::vector<Neighbours> NearestNeighbours(const Layout& layout);

}  // namespace fleck

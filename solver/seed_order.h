#pragma once

#include "kernels/layout.h"

namespace fleck {

// Layout::seed_order. Each island of points has one near the front. Points whose subsets, of this
// radius, are whole come before the rest.
std::vector<int> OrderSeeds(const Layout& layout, int radius);

}  // namespace fleck

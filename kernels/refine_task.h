// One call of `refine`: the subsets of a list of points, each solved from its own start.
#pragma once

#include "kernels/subset/limits.h"
#include "kernels/views.h"

namespace fleck {

struct RefineTask {
  Model model = Model::kAffine;
  Interpolant interpolant = Interpolant::kQuintic;
  SolveLimits limits;
  int radius = 0;  // Of a subset, in pixels of the level.
  ReferenceViews references;
  LevelView deformed;
  RegionView region;

  const int* list = nullptr;
  int count = 0;

  // The rest is indexed by point.
  const Point* points = nullptr;
  const Track* tracks = nullptr;
  // In: the start, as a total warp. A point that is not ok is passed over. Out: the result.
  PointResult* trials = nullptr;
  // Optional. Normal equations of whole subsets, NormalBytes(model) each, and which are there.
  void* normals = nullptr;
  std::uint8_t* has_normal = nullptr;

  Iteration* trace = nullptr;  // Optional, for a list of one point.

  [[nodiscard]] FLECK_HD int side() const { return 2 * radius + 1; }
};

}  // namespace fleck

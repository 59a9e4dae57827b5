// One call of `refine`: the subsets of a list of points, each solved from its own start.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/backend/solve_limits.h"
#include "kernels/backend/views.h"

namespace fleck::kernels {

struct Progress;

struct RefineTask {
  // What becomes of a trial that has a choice of subset.
  enum class Choices : std::uint8_t { kIgnored, kPassedOver, kObeyed };

  Model model = Model::kAffine;
  Interpolant interpolant = Interpolant::kQuintic;
  SolveLimits limits;
  int radius = 0;  // Of a subset, or the most that a sector may have; in pixels of the level.
  Choices choices = Choices::kIgnored;  // If they are obeyed, `radius` is the most of any.
  // The slowest subset decides how long it takes, so a GPU gives each one many threads.
  bool is_urgent = false;
  ReferenceViews references;
  LevelView deformed;
  RegionView region;

  const int* list = nullptr;
  int count = 0;

  // Optional, by entry of the list: the pixels that each subset keeps, as in Patch::mask.
  std::uint32_t* masks = nullptr;

  // The rest is indexed by point.
  const Point* points = nullptr;
  const Track* tracks = nullptr;
  // In: the start, as a total warp, and a split to obey. A point that is not ok is passed over.
  // Out: the result.
  PointResult* trials = nullptr;
  // Optional. The normal equations of whole subsets, and for each a stamp of how it was made.
  void* normals = nullptr;
  int* normal_stamps = nullptr;

  // Optional. A point whose entry has a cost has converged there, in another matcher.
  const Progress* converged = nullptr;
  Iteration* trace = nullptr;  // Optional, for a list of one point.

  [[nodiscard]] FLECK_HD int side() const { return 2 * radius + 1; }

  [[nodiscard]] FLECK_HD std::uint32_t* MaskOf(int entry) const {
    const std::ptrdiff_t words = std::ptrdiff_t{side()} * DivideUp(side(), 32);
    return masks != nullptr ? masks + entry * words : nullptr;
  }

  [[nodiscard]] FLECK_HD bool Takes(const PointResult& trial) const {
    return trial.ok() && (choices != Choices::kPassedOver || !trial.choice.exists());
  }

  [[nodiscard]] FLECK_HD int RadiusOf(const PointResult& trial) const {
    return choices == Choices::kObeyed && trial.choice.exists() ? trial.choice.subset / 2 : radius;
  }

  // Of the window of a subset with that radius.
  [[nodiscard]] FLECK_HD float FalloffAt(int own_radius) const {
    return limits.falloff * Square(static_cast<float>(radius) / static_cast<float>(own_radius));
  }
};

}  // namespace fleck::kernels

// Work other than refinement in which a team of threads takes a subset's pixels.
#pragma once

#include <variant>

#include "kernels/backend/refine_task.h"

namespace fleck::kernels {

// Looks for a line beyond which each listed point's trial stops matching. It leaves the line in
// the trial, or fails the trial and leaves it none.
struct SplitSearch {
  RefineTask task;
  bool strict = false;  // The trial's warp is exact on its own side, so the step must be plain.
};

// Finds the pixels that do not move with each listed point's trial, and leaves the others in the
// task's masks. It fails a trial that has no such pixels, or too many.
struct Trimming {
  enum class Round : std::uint8_t {
    kFirst,
    kMiddle,
    kLast,  // The trial's warp is exact, so its centre is judged too.
  };

  RefineTask task;
  Round round = Round::kFirst;
};

// Solves each listed point's trial under light that has changed unevenly, with the pixels about its
// centre that move with it. The model is affine, and the task has two masks for each entry.
// A trial brings the residual that a good match should have.
struct Shading {
  static constexpr int kLeastTaps = 4;  // It is compiled for the B-splines alone.

  RefineTask task;
  SolveLimits rough_limits;  // For the rounds in which the pixels are still being found.
};

// One pass over a large sector, which is cut into blocks. Each block leaves its partial sums, of
// the second order, for whoever takes the step.
struct Accumulation {
  enum class Kind : std::uint8_t { kCoverage, kReference, kMatch };
  static constexpr int kBlockSide = 64;
  // Floats for each block. Coverage is the total, then the kept.
  static constexpr int kStride = 80;

  Kind kind = Kind::kCoverage;
  LevelView reference;
  LevelView deformed;
  RegionView region;
  int index = 0;
  Point point;
  Track track;
  PixelBox box;
  Warp view;  // Decides which pixels are in the deformed image.
  Warp warp;
  int channel = 0;
  std::array<float, 2> means{};
  float gain = 1;
  bool keep_residuals = false;
  int first_block = 0;  // This worker's, whose sums come first.
  float* sums = nullptr;

  [[nodiscard]] FLECK_HD int columns() const { return DivideUp(box.width(), kBlockSide); }
  [[nodiscard]] FLECK_HD int blocks() const {
    return columns() * DivideUp(box.height(), kBlockSide);
  }
};

struct TeamWork {
  std::variant<SplitSearch, Trimming, Shading, Accumulation> task;
  Interpolant interpolant = Interpolant::kQuintic;
  int side = 0;  // Of the largest box that a team takes.
};

}  // namespace fleck::kernels

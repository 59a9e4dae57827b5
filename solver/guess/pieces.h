// The connected pieces of a frame's solved points: those between which the displacement does not
// jump.
#pragma once

#include <span>
#include <vector>

#include "kernels/track/engine.h"

namespace fleck::solver {

struct Pieces {
  static constexpr int kNone = -1;

  std::vector<std::vector<int>> members;  // Largest first.
  std::vector<int> of_point;
};

// Neighbours belong together if one's warp gives the other's displacement within `jump` px,
// and roughly its gradient.
Pieces FindPieces(const kernels::Snapshot& state, std::span<const Point> points, float jump);

// The warp of point `from`, about point `to`.
Warp CarryWarp(const kernels::Snapshot& state, std::span<const Point> points, int from, int to);

// The pieces that mostly land where a larger one, which came from elsewhere, has landed. No solid
// overlaps itself.
std::vector<bool> FindOverlaps(const Pieces& pieces, const kernels::Snapshot& state,
                               std::span<const Point> points);

// The members, and the points that their warps have put outside the image.
std::vector<int> WithThoseCarriedOut(std::vector<int> members, const kernels::Snapshot& state,
                                     std::span<const Point> points);

}  // namespace fleck::solver

#include "solver/guess/pieces.h"
#include "models/data/gauge.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>

namespace fleck::solver {

Warp CarryWarp(const kernels::Snapshot& state, std::span<const Point> points, int from, int to) {
  return Recentre<1>(Truncate<1>(state.results[from].warp),
                     static_cast<float>(points[to].x - points[from].x),
                     static_cast<float>(points[to].y - points[from].y));
}

Pieces FindPieces(const kernels::Snapshot& state, std::span<const Point> points, float jump) {
  Pieces pieces{.of_point = std::vector<int>(points.size(), Pieces::kNone)};
  for (int first = 0; first < std::ssize(points); ++first) {
    if (!state.results[first].ok() || pieces.of_point[first] != Pieces::kNone) continue;
    std::vector<int>& piece = pieces.members.emplace_back(1, first);
    pieces.of_point[first] = 0;
    for (std::size_t next = 0; next < piece.size(); ++next) {
      const int i = piece[next];
      for (const int j : state.neighbours[i]) {
        if (j < 0 || !state.results[j].ok() || pieces.of_point[j] != Pieces::kNone) continue;
        const Warp gap = Difference(CarryWarp(state, points, i, j), state.results[j].warp);
        if (Square(gap.u[0]) + Square(gap.v[0]) > Square(jump)) continue;
        // A match and a rotated look-alike of it agree at the centre of that rotation.
        if (std::hypot(gap.u[1], gap.v[1], std::hypot(gap.u[2], gap.v[2])) > 0.7F) continue;
        pieces.of_point[j] = 0;
        piece.push_back(j);
      }
    }
  }
  std::ranges::stable_sort(pieces.members, std::greater(), &std::vector<int>::size);
  for (int k = 0; k < std::ssize(pieces.members); ++k) {
    for (const int i : pieces.members[k]) pieces.of_point[i] = k;
  }
  return pieces;
}

std::vector<int> WithThoseCarriedOut(std::vector<int> members, const kernels::Snapshot& state,
                                     std::span<const Point> points) {
  std::vector<bool> is_listed(points.size());
  for (std::size_t next = 0; next < members.size(); ++next) {
    const int i = members[next];
    for (const int j : state.neighbours[i]) {
      if (j < 0 || is_listed[j] || state.results[j].status != Status::kOutside) continue;
      const Warp gap = Difference(CarryWarp(state, points, i, j), state.results[j].warp);
      if (!(std::hypot(gap.u[0], gap.v[0]) < Segment{points[i], points[j]}.Length())) continue;
      is_listed[j] = true;
      members.push_back(j);
    }
  }
  return members;
}

std::vector<bool> FindOverlaps(const Pieces& pieces, const kernels::Snapshot& state,
                               std::span<const Point> points) {
  std::vector<bool> overlaps(pieces.members.size());
  if (overlaps.size() < 2) return overlaps;
  const int first = pieces.members[0][0];
  double spacing = kInfinity;
  for (const int j : state.neighbours[first]) {
    if (j >= 0) spacing = std::min(spacing, Segment{points[first], points[j]}.Length());
  }
  const double cell = std::clamp(spacing, 8.0, 64.0);
  const auto cell_of = [&](int i, double dx = 0, double dy = 0) {
    const auto index = [&](double at) { return static_cast<std::int64_t>(std::floor(at / cell)); };
    return index(points[i].y + state.results[i].v() + dy) * (std::int64_t{1} << 32) +
           index(points[i].x + state.results[i].u() + dx);
  };
  std::unordered_map<std::int64_t, int> landed;
  for (std::size_t k = 0; k < overlaps.size(); ++k) {
    const std::vector<int>& piece = pieces.members[k];
    const auto is_taken = [&](int i) {
      const auto other = landed.find(cell_of(i));
      if (other == landed.end()) return false;
      const Warp gap = Difference(state.results[i].warp, state.results[other->second].warp);
      return std::hypot(gap.u[0], gap.v[0]) > cell;
    };
    overlaps[k] = 2 * std::ranges::count_if(piece, is_taken) > std::ssize(piece);
    if (overlaps[k]) continue;
    // A point covers some ground, or rounding would leave cells of its piece empty.
    for (const int i : piece) {
      for (const double dy : {-cell / 5, cell / 5}) {
        for (const double dx : {-cell / 5, cell / 5}) landed.emplace(cell_of(i, dx, dy), i);
      }
    }
  }
  return overlaps;
}

}  // namespace fleck::solver

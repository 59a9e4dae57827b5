#include "kernels/track/assignment.h"

#include <algorithm>
#include <cstdlib>

#include "kernels/shared/shared_matcher.h"

namespace fleck::kernels {
namespace {

// The stages that end a frame follow this many links from a point, one after another.
constexpr int kLinksAtFrameEnd = 6;

// The largest difference between the indices of two neighbours.
int LongestLink(const Layout& layout) {
  int longest = 0;
  for (const auto* const links : {&layout.neighbours, &layout.far_neighbours}) {
    for (int i = 0; i < std::ssize(*links); ++i) {
      for (const int j : (*links)[i]) longest = std::max(longest, j < 0 ? 0 : std::abs(j - i));
    }
  }
  return longest;
}

// The points that shape the shared field around `owned`, and the skeleton that guides those.
Range SharingWith(const Range& owned, const MatchOptions& options, const Layout& layout) {
  const std::vector<Point>& points = *layout.points;
  const auto row_of = [&](const Point& point) { return static_cast<int>(point.y) / layout.step; };
  const auto first_of = [&](int row) {
    return static_cast<int>(std::ranges::lower_bound(points, row, {}, row_of) - points.begin());
  };
  const Range own_rows{row_of(points[owned.first]), row_of(points[owned.end - 1]) + 1};
  const Range rows =
      SharedMatcher::RowsThatMatter(own_rows, options.subset, layout.step).Widened(layout.stride);
  return {first_of(rows.first), first_of(rows.end)};
}

template <class T>
std::vector<T> Slice(const std::vector<T>& all, const Range& range) {
  if (all.empty()) return {};
  return {all.begin() + range.first, all.begin() + range.end};
}

}  // namespace

std::vector<Assignment> Assign(const EngineOptions& options, const Layout& layout,
                               std::span<const int> borders) {
  const Range all{0, static_cast<int>(layout.points->size())};
  if (borders.size() == 2) return {Assignment::Whole(all.end)};
  const int depth = static_cast<int>(
      std::min<std::int64_t>(std::int64_t{kLinksAtFrameEnd} * LongestLink(layout), all.end));
  // Sharpening reaches far, and sectors are few.
  const bool holds_all = options.sharpened_step || !layout.sectors.empty();
  std::vector<Assignment> assignments;
  for (std::size_t k = 0; k + 1 < borders.size(); ++k) {
    const Range owned{borders[k], borders[k + 1]};
    Range held = holds_all || owned.empty() ? all : owned.Widened(depth);
    if (!owned.empty() && SharedMatcher::Suits(options.match, layout))
      held = Hull(held, SharingWith(owned, options.match, layout));
    held = Meet(held, all);
    assignments.push_back({all.end,
                           owned,
                           held,
                           owned,
                           {held.first > 0 ? Range{held.first, held.first + depth} : Range{},
                            held.end < all.end ? Range{held.end - depth, held.end} : Range{}}});
  }
  for (std::size_t k = 0; k < assignments.size(); ++k) {
    Range& unshared = assignments[k].unshared;
    for (std::size_t j = 0; j < assignments.size(); ++j) {
      if (j < k) unshared.first = std::max(unshared.first, assignments[j].held.end);
      if (j > k) unshared.end = std::min(unshared.end, assignments[j].held.first);
    }
  }
  return assignments;
}

Layout PartOf(const Layout& layout, const Range& points) {
  Layout part{.points = std::make_shared<std::vector<Point>>(Slice(*layout.points, points)),
              .on_specimen = Slice(layout.on_specimen, points),
              .neighbours = Slice(layout.neighbours, points),
              .far_neighbours = Slice(layout.far_neighbours, points),
              .sectors = Slice(layout.sectors, points),
              .step = layout.step,
              .stride = layout.stride};
  for (auto* const links : {&part.neighbours, &part.far_neighbours}) {
    for (Neighbours& around : *links) {
      for (int& j : around) j = points.Holds(j) ? j - points.first : -1;
    }
  }
  for (const int i : layout.seed_order) {
    if (points.Holds(i)) part.seed_order.push_back(i - points.first);
  }
  return part;
}

}  // namespace fleck::kernels

#include "solver/seed_order.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "kernels/views.h"

namespace fleck {
namespace {

// The distance along Hilbert's curve, on which near places are near in the picture.
std::uint32_t AlongCurve(const Point& point) {
  auto x = static_cast<std::uint32_t>(std::clamp(point.x, 0.0, 65535.0));
  auto y = static_cast<std::uint32_t>(std::clamp(point.y, 0.0, 65535.0));
  std::uint32_t distance = 0;
  for (int bit = 15; bit >= 0; --bit) {
    const std::uint32_t right = x >> bit & 1U;
    const std::uint32_t lower = y >> bit & 1U;
    distance = distance << 2 | (3 * right ^ lower);
    if (lower == 0) std::tie(x, y) = right != 0 ? std::pair(~y, ~x) : std::pair(y, x);
  }
  return distance;
}

// Appends the members so that any first few are evenly spaced along the curve.
void AppendSpread(const std::vector<Point>& points, const std::vector<int>& members,
                  std::vector<int>& order) {
  std::vector<std::pair<std::uint32_t, int>> curve;
  curve.reserve(members.size());
  for (const int i : members) curve.emplace_back(AlongCurve(points[i]), i);
  std::ranges::sort(curve);
  std::vector<bool> taken(curve.size());
  const std::uint64_t slots = 2 * std::bit_ceil(curve.size());
  for (std::uint64_t k = 1, reversed = 0; k < slots && !curve.empty(); ++k) {
    reversed ^= slots - (slots >> (std::countr_zero(k) + 1));  // Counts with its bits reversed.
    // The offset keeps seeds off the corners of the curve's squares, where they would meet.
    const std::size_t place = (reversed * curve.size() / slots + curve.size() / 3) % curve.size();
    if (!taken[place]) order.push_back(curve[place].second);
    taken[place] = true;
  }
}

// The point that lies deepest in each island, largest island first.
template <class Depth>
std::vector<int> IslandHearts(const Layout& layout, const Depth& depth) {
  std::vector<std::pair<std::ptrdiff_t, int>> islands;
  std::vector<bool> seen(layout.neighbours.size());
  std::vector<int> island;
  for (int first = 0; first < std::ssize(seen); ++first) {
    if (seen[first] || layout.on_specimen[first] == 0) continue;
    seen[first] = true;
    island = {first};
    for (std::size_t next = 0; next < island.size(); ++next) {
      for (const int j : layout.neighbours[island[next]]) {
        if (j < 0 || seen[j]) continue;
        seen[j] = true;
        island.push_back(j);
      }
    }
    islands.emplace_back(-std::ssize(island), std::ranges::max(island, {}, depth));
  }
  std::ranges::sort(islands);
  std::vector<int> hearts;
  hearts.reserve(islands.size());
  for (const auto& [size, heart] : islands) hearts.push_back(heart);
  return hearts;
}

}  // namespace

std::vector<int> OrderSeeds(const Layout& layout, int radius) {
  const std::vector<Point>& points = *layout.points;
  const RegionView region{layout.clearance.pixels.data(), layout.clearance.width,
                          layout.clearance.height};
  const auto depth = [&](int i) {
    const int x = NearestPixel(points[i].x);
    const int y = NearestPixel(points[i].y);
    return std::min({region.Clearance(x, y), x + 1, y + 1, region.width - x, region.height - y});
  };
  const std::vector<int> hearts = IslandHearts(layout, depth);
  std::vector<bool> is_heart(points.size());
  for (const int heart : hearts) is_heart[heart] = true;
  std::array<std::vector<int>, 2> groups;
  for (int i = 0; i < std::ssize(points); ++i) {
    if (!is_heart[i]) groups.at(depth(i) > radius ? 0 : 1).push_back(i);
  }
  std::vector<int> rest;
  for (const std::vector<int>& group : groups) AppendSpread(points, group, rest);

  // By turns, so that a host of specks cannot take all of a round's seeds.
  std::vector<int> order;
  order.reserve(points.size());
  for (std::size_t k = 0; k < std::max(hearts.size(), rest.size()); ++k) {
    if (k < hearts.size()) order.push_back(hearts[k]);
    if (k < rest.size()) order.push_back(rest[k]);
  }
  return order;
}

}  // namespace fleck

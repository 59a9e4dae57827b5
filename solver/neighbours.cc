#include "solver/neighbours.h"

#include <nanoflann.hpp>

namespace fleck {
namespace {

// The points on the specimen, as nanoflann reads them.
struct Cloud {
  const std::vector<Point>& points;
  std::vector<int> members;

  // NOLINTBEGIN(readability-identifier-naming): nanoflann's names.
  [[nodiscard]] std::size_t kdtree_get_point_count() const { return members.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t member, std::size_t axis) const {
    return axis == 0 ? points[members[member]].x : points[members[member]].y;
  }
  template <class Box>
  static bool kdtree_get_bbox(Box& /*box*/) {
    return false;
  }
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace

std::vector<Neighbours> Unlinked(std::size_t count) {
  Neighbours none;
  none.fill(-1);
  return {count, none};
}

std::vector<Neighbours> GridNeighbours(const Layout& layout, int step, int stride) {
  const std::vector<Point>& points = *layout.points;
  const std::ptrdiff_t pitch = DivideUp(layout.clearance.width, step) + 2 * stride;
  const auto cell = [&](int i) {
    return (static_cast<int>(points[i].y) / step + stride) * pitch +
           static_cast<int>(points[i].x) / step + stride;
  };
  std::vector<int> cells(pitch * (DivideUp(layout.clearance.height, step) + 2 * stride), -1);
  for (int i = 0; i < std::ssize(points); ++i) {
    if (layout.on_specimen[i] != 0) cells[cell(i)] = i;
  }
  const std::array<std::ptrdiff_t, kNeighbours> around = {
      -pitch, -1, 1, pitch, -pitch - 1, -pitch + 1, pitch - 1, pitch + 1};
  std::vector<Neighbours> neighbours = Unlinked(points.size());
  for (int i = 0; i < std::ssize(points); ++i) {
    for (int k = 0; k < kNeighbours && layout.on_specimen[i] != 0; ++k) {
      neighbours[i][k] = cells[cell(i) + stride * around[k]];
    }
  }
  return neighbours;
}

std::vector<Neighbours> NearestNeighbours(const Layout& layout) {
  Cloud cloud{*layout.points};
  for (int i = 0; i < std::ssize(cloud.points); ++i) {
    if (layout.on_specimen[i] != 0) cloud.members.push_back(i);
  }
  std::vector<Neighbours> neighbours = Unlinked(cloud.points.size());
  if (cloud.members.empty()) return neighbours;
  const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 2>
      tree(2, cloud);
  for (const int i : cloud.members) {
    const std::array<double, 2> place = {cloud.points[i].x, cloud.points[i].y};
    std::array<std::uint32_t, kNeighbours + 1> nearest{};
    std::array<double, kNeighbours + 1> distances{};
    const std::size_t found =
        tree.knnSearch(place.data(), nearest.size(), nearest.data(), distances.data());
    for (std::size_t k = 0, kept = 0; k < found && kept < kNeighbours; ++k) {
      if (cloud.members[nearest[k]] != i) neighbours[i][kept++] = cloud.members[nearest[k]];
    }
  }
  return neighbours;
}

}  // namespace fleck

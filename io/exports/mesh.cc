#include "io/exports/mesh.h"

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

namespace fleck {
namespace {

std::vector<Cell> Squares(const std::vector<Point>& points, int step) {
  // Grid points are in reading order.
  const auto find = [&](double x, double y) {
    const auto key = [](const Point& point) { return std::pair(point.y, point.x); };
    const auto at = std::ranges::lower_bound(points, std::pair(y, x), {}, key);
    return at != points.end() && *at == Point{x, y} ? static_cast<int>(at - points.begin()) : -1;
  };
  std::vector<Cell> cells;
  for (const auto& [x, y] : points) {
    const Cell cell = {find(x, y), find(x + step, y), find(x + step, y + step), find(x, y + step)};
    if (std::ranges::min(cell) >= 0) cells.push_back(cell);
  }
  return cells;
}

std::vector<Cell> Triangles(const std::vector<Point>& points, const Image& region) {
  const cv::Rect2f picture(0, 0, static_cast<float>(region.width),
                           static_cast<float>(region.height));
  cv::Subdiv2D plane(picture);
  std::map<std::pair<float, float>, int> indices;
  for (int i = 0; i < std::ssize(points); ++i) {
    const cv::Point2f place = cv::Point2d(points[i].x, points[i].y);
    if (picture.contains(place) && indices.try_emplace({place.x, place.y}, i).second)
      plane.insert(place);
  }
  std::vector<cv::Vec6f> triangles;
  plane.getTriangleList(triangles);
  std::vector<Cell> cells;
  for (const cv::Vec6f& t : triangles) {
    // A sliver along the hull spans ground that has no points.
    std::array<float, 3> sides = {std::hypot(t[0] - t[2], t[1] - t[3]),
                                  std::hypot(t[2] - t[4], t[3] - t[5]),
                                  std::hypot(t[4] - t[0], t[5] - t[1])};
    const float twice_area =
        std::abs((t[2] - t[0]) * (t[5] - t[1]) - (t[4] - t[0]) * (t[3] - t[1]));
    if (20 * twice_area < Square(std::ranges::max(sides))) continue;
    cells.push_back({indices.at({t[0], t[1]}), indices.at({t[2], t[3]}), indices.at({t[4], t[5]})});
  }
  return cells;
}

bool LeavesRegion(const Point& from, const Point& to, const Image& region) {
  // Four-connected, so that it cannot slip through a slit one pixel wide.
  cv::LineIterator line(cv::Size(region.width, region.height), cv::Point2d(from.x, from.y),
                        cv::Point2d(to.x, to.y), 4);
  for (int k = 0; k < line.count; ++k, ++line) {
    if (region.At(line.pos().x, line.pos().y) == 0) return true;
  }
  return false;
}

// Whether `test` holds for any two corners, in either order.
template <class Test>
bool AnyPair(const Cell& cell, const Test& test) {
  return std::ranges::any_of(cell, [&](int i) {
    return std::ranges::any_of(cell, [&](int j) { return i != j && test(i, j); });
  });
}

}  // namespace

std::vector<Cell> MeshPoints(const std::vector<Point>& points, int step, const Image& region) {
  std::vector<Cell> cells = step > 0 ? Squares(points, step) : Triangles(points, region);
  std::erase_if(cells, [&](const Cell& cell) {
    return AnyPair(
        cell, [&](int i, int j) { return i < j && LeavesRegion(points[i], points[j], region); });
  });
  return cells;
}

std::vector<Cell> SolvedCells(const std::vector<Cell>& mesh, const Field& field) {
  const std::vector<Point>& points = *field.points;
  const auto is_apart = [&](int i, int j) {
    const PointResult& result = field.results[i];
    return !result.ok() || result.split.Hides(static_cast<float>(points[j].x - points[i].x),
                                              static_cast<float>(points[j].y - points[i].y));
  };
  std::vector<Cell> cells;
  std::vector<bool> used(points.size());
  for (const Cell& cell : mesh) {
    if (AnyPair(cell, is_apart)) continue;
    for (const int i : cells.emplace_back(cell)) used[i] = true;
  }
  for (int i = 0; i < std::ssize(points); ++i) {
    if (!used[i] && field.results[i].ok()) cells.push_back({i});
  }
  return cells;
}

}  // namespace fleck

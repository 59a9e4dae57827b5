#include "models/columns.h"

namespace fleck {
namespace {

template <double Point::* kMember>
double OfPoint(const Point& point, const PointResult& /*result*/) {
  return point.*kMember;
}

template <Polynomial Warp::* kPart, int kTerm>
double OfWarp(const Point& /*point*/, const PointResult& result) {
  return (result.warp.*kPart)[kTerm];
}

template <auto kMember>
double OfResult(const Point& /*point*/, const PointResult& result) {
  return static_cast<double>(result.*kMember);
}

template <float Split::* kMember>
double OfSplit(const Point& /*point*/, const PointResult& result) {
  return result.split.exists() ? result.split.*kMember : kNan;
}

using enum Column::Type;

constexpr auto kColumns = std::to_array<Column>({
    {"x", kDouble, OfPoint<&Point::x>},
    {"y", kDouble, OfPoint<&Point::y>},
    {"u", kFloat, OfWarp<&Warp::u, 0>},
    {"v", kFloat, OfWarp<&Warp::v, 0>},
    {"dudx", kFloat, OfWarp<&Warp::u, 1>},
    {"dudy", kFloat, OfWarp<&Warp::u, 2>},
    {"dvdx", kFloat, OfWarp<&Warp::v, 1>},
    {"dvdy", kFloat, OfWarp<&Warp::v, 2>},
    {"rotation_deg", kFloat, OfResult<&PointResult::rotation_deg>},
    {"zncc", kFloat, OfResult<&PointResult::zncc>},
    {"residual", kFloat, OfResult<&PointResult::residual>},
    {"sigma_u", kFloat, OfResult<&PointResult::sigma_u>},
    {"sigma_v", kFloat, OfResult<&PointResult::sigma_v>},
    {"iterations", kWhole, OfResult<&PointResult::iterations>},
    {"status", kStatus, OfResult<&PointResult::status>},
    {"split_x", kFloat, OfSplit<&Split::x>},
    {"split_y", kFloat, OfSplit<&Split::y>},
});

}  // namespace

std::span<const Column> Columns() { return kColumns; }

}  // namespace fleck

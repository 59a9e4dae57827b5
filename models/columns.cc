#include "models/columns.h"

namespace fleck {
namespace {

template <double Point::* kMember>
double OfPoint(const Field& field, std::size_t row) {
  return (*field.points)[row].*kMember;
}

template <Polynomial Warp::* kPart, int kTerm>
double OfWarp(const Field& field, std::size_t row) {
  return (field.results[row].warp.*kPart)[kTerm];
}

template <auto kMember>
double OfResult(const Field& field, std::size_t row) {
  return static_cast<double>(field.results[row].*kMember);
}

template <float Split::* kMember>
double OfSplit(const Field& field, std::size_t row) {
  return field.results[row].split.exists() ? field.results[row].split.*kMember : kNan;
}

template <auto kMember>
double OfFrame(const Field& field, std::size_t /*row*/) {
  return field.frame.*kMember;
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
    {"frame", kWhole, OfFrame<&FrameInfo::index>, false},
    {"time", kDouble, OfFrame<&FrameInfo::time>, false},
    {"file", kFile, nullptr, false},
});

}  // namespace

std::span<const Column> Columns() { return kColumns; }

}  // namespace fleck

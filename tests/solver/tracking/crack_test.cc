// Cracks that nobody drew, and outliers.
#include "kernels/track/finish.h"
#include "tests/support.h"

namespace fleck {
namespace {

FLECK_ON_EACH_DEVICE(Cracks);

struct Crack {
  double degrees;
  double opening;
  double slip;

  [[nodiscard]] Point Normal() const { return solver::Motion::Turn(degrees, {}).forward({0, 1}); }
  [[nodiscard]] double Side(const Point& p) const {
    return (p.x - kCentre.x) * Normal().x + (p.y - kCentre.y) * Normal().y;
  }
  [[nodiscard]] Point Move(const Point& p, double direction) const {
    const Point half = solver::Motion::Turn(degrees, {}).forward({slip / 2, opening / 2});
    const double sign = std::copysign(1, Side(p)) * direction;
    return {p.x + sign * half.x, p.y + sign * half.y};
  }
  [[nodiscard]] Image Cracked() const {
    return Shoot([&](const Point& p) {
      return std::abs(Side(p)) < opening / 2 ? 15 : solver::Speckle(1, Move(p, -1));
    });
  }

  void Expect(const Field& field, double most_error) const {
    const solver::Motion truth{.forward = [&](const Point& p) { return Move(p, 1); }};
    const Where inner = InView(truth);
    EXPECT_GE(ShareOf(field, Status::kOk,
                      [&](const Point& p) {
                        return inner(p) && std::abs(Side(p)) > 5 && std::abs(Side(p)) < 15;
                      }),
              0.95);
    EXPECT_GT(CountSplits(field), 100);
    for (std::size_t row = 0; row < field.results.size(); ++row) {
      const Point& point = (*field.points)[row];
      const PointResult& result = field.results[row];
      const double side = Side(point);
      if (!result.ok() || !inner(point) || std::abs(side) < 3) continue;
      EXPECT_LT(ErrorAt(field, row, truth), most_error);
      const bool is_only_trimmed = (result.treatment & kTrimmed) != 0 && !result.split.exists();
      if (std::abs(side) > 10 || is_only_trimmed) continue;
      // The stored line lies between the point and the crack, near the crack.
      const double toward =
          -std::copysign(1, side) * (result.split.x * Normal().x + result.split.y * Normal().y);
      EXPECT_NEAR(toward, std::abs(side) - 1, 4);
      EXPECT_GT(toward, 0);
    }
  }
};

TEST_P(Cracks, PointsBesideOneFollowTheirOwnSide) {
  for (const Crack& crack :
       {Crack{25, 5, 1.6}, Crack{80, 16, 0}, Crack{45, 0, 4}, Crack{30, 0, 0.6}}) {
    SCOPED_TRACE(crack.degrees);
    crack.Expect(Solve({Shoot(solver::Motion{}), crack.Cracked()}, {{"step", "4"}})[0], 0.1);
  }
}

TEST_P(Cracks, OneThatWasFoundGoesIntoTheNextReference) {
  const Crack last{25, 12, 3};
  const std::vector<Image> images = {Shoot(solver::Motion{}), Crack{25, 4, 1}.Cracked(),
                                     Crack{25, 8, 2}.Cracked(), last.Cracked()};
  for (const char* const rule : {"auto", "previous"}) {
    SCOPED_TRACE(rule);
    last.Expect(Solve(images, {{"step", "4"}, {"reference", rule}}).back(), 0.1);
  }
}

TEST_P(Cracks, SmoothFieldsAndSteepGradientsAreNeitherSplitNorRemoved) {
  const solver::Motion wave = solver::Motion::Smooth(
      [](const Point& p) { return Point{0, std::sin((p.y + 0.3 * p.x) / 16)}; });
  const solver::Motion band = solver::Motion::Smooth(
      [](const Point& p) { return Point{3 * std::tanh((p.y - 100) / 25), 0}; });
  for (const solver::Motion& motion : {wave, band}) {
    for (const double noise : {1, 8}) {
      const Field field =
          Solve({Shoot(solver::Motion{}, noise), Shoot(motion, noise)}, {{"step", "6"}})[0];
      EXPECT_EQ(CountSplits(field), 0);
      EXPECT_EQ(ShareOf(field, Status::kOk, InView(motion)), 1);
    }
  }
}

TEST_P(Cracks, DustIsNoCrack) {
  const Image dusty = Shoot([](const Point& p) {
    return Distance({std::fmod(p.x, 53), std::fmod(p.y, 47)}, {20, 20}) < 2
               ? 255
               : solver::Speckle(1, {p.x - 1, p.y});
  });
  EXPECT_EQ(CountSplits(Solve({Shoot(solver::Motion{}), dusty})[0]), 0);
}

// The verdict on the middle of 3 x 3 points with these displacements.
Status Verdict(const std::array<float, 9>& u, float gradient = 0) {
  std::vector<Point> points;
  std::vector<PointResult> results;
  for (const double y : {0, 8, 16}) {
    for (const double x : {0, 8, 16}) {
      results.push_back({.warp = {{u.at(points.size()), gradient}},
                         .sigma_u = 0.01F,
                         .sigma_v = 0.01F,
                         .status = Status::kOk});
      points.push_back({x, y});
    }
  }
  const std::vector<kernels::Neighbours> neighbours(9, {0, 1, 2, 3, 5, 6, 7, 8});
  const std::vector<kernels::Neighbours> none(9, {-1, -1, -1, -1, -1, -1, -1, -1});
  std::array<Track, 9> tracks{};
  std::array<std::uint8_t, 9> flags{};
  kernels::FlagOutliers{{.radius = 15,
                         .order = 1,
                         .points = points.data(),
                         .neighbours = neighbours.data(),
                         .far_neighbours = none.data(),
                         .tracks = tracks.data(),
                         .results = results.data(),
                         .flags = flags.data()}}(4);
  return flags[4] != 0 ? Status::kOutlier : Status::kOk;
}

TEST(Outliers, ALonePointGoesButAJumpAndASteepGradientStay) {
  EXPECT_EQ(Verdict({0, 0, 0, 0, 1, 0, 0, 0, 0}), Status::kOutlier);
  EXPECT_EQ(Verdict({0, 0, 0, 0, 1, 1, 0, 0, 0}), Status::kOutlier);
  EXPECT_EQ(Verdict({0, 0, 0, 0, 5, 5, 0, 5, 5}), Status::kOk);
  EXPECT_EQ(Verdict({0, 4, 8, 0, 4, 8, 0, 4, 8}, 0.5F), Status::kOk);
}

}  // namespace
}  // namespace fleck

// Light that changes unevenly between two images.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "tests/support.h"

namespace fleck {
namespace {

FLECK_ON_EACH_DEVICE(UnevenLight);

double Step(double depth) { return 0.5 + 0.5 * std::tanh(depth); }

// A faint pattern, on which a bright ridge of light appears that lies at an angle.
std::vector<Image> UnderRidge(const solver::Motion& truth, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  const auto paint = [](const Point& p) { return 40 + solver::Speckle(1, p) / 3; };
  const auto lit = [&](const Point& p) {
    const double across = std::cos(angle) * (p.x - kCentre.x) + std::sin(angle) * (p.y - kCentre.y);
    return paint(truth.inverse(p)) + 120 * std::exp(-Square(across / 25));
  };
  return {Shoot(paint), Shoot(lit)};
}

TEST_P(UnevenLight, ARidgeOfGlareInAnyDirectionIsSolvedWithATrueUncertainty) {
  const solver::Motion truth =
      solver::Motion::Affine({1.01, 0.004, 0, 0.995}, {2.3, -1.4}, kCentre);
  for (const double degrees : {0, 25, 70, 135}) {
    SCOPED_TRACE(degrees);
    const Field field = Solve(UnderRidge(truth, degrees), {{"adapt", "on"}})[0];
    ExpectField(field, truth, InView(truth), 0.04, 0.98);
    double errors = 0;
    double variances = 0;
    for (std::size_t row = 0; row < field.results.size(); ++row) {
      const PointResult& result = field.results[row];
      if ((result.treatment & kShaded) == 0) continue;
      errors += Square(ErrorAt(field, row, truth));
      variances += Square(result.sigma_u) + Square(result.sigma_v);
    }
    EXPECT_GT(Summarise(field).shaded, 100);
    EXPECT_NEAR(std::sqrt(variances / errors), 1.1, 0.4);
  }
}

TEST_P(UnevenLight, IsLeftAloneWithoutRobustMatching) {
  const solver::Motion truth = solver::Motion::Shift(2.3, -1.4);
  const Field field = Solve(UnderRidge(truth, 25), {{"robust", "off"}})[0];
  EXPECT_EQ(Summarise(field).shaded, 0);
  EXPECT_LT(ShareOf(field, Status::kOk, InView(truth)), 0.9);
}

TEST_P(UnevenLight, IsNotSeenWhereTheLightIsEven) {
  const solver::Motion truth = solver::Motion::Shift(2.3, -1.4);
  EXPECT_EQ(Summarise(Solve({Shoot(solver::Motion{}), Shoot(truth)})[0]).shaded, 0);
}

// An arm 14 px wide stands out to the left of a body. It lies in the shadow and the halo of a
// bright grip, and then bends away from it into the light.
TEST_P(UnevenLight, ANarrowArmIsFollowedOutOfAShadow) {
  const auto bend = [](double x) { return -3 - Square(std::max(170 - x, 0.0)) / 2500; };
  const auto image = [&](bool is_bent) {
    return Shoot(
        [&](const Point& p) {
          const Point from = is_bent ? Point{p.x - 1.3, p.y - bend(p.x - 1.3)} : p;
          const double on_arm = Step((170 - from.x) / 15);
          const double gain = std::lerp(1, is_bent ? 0.6 : 0.25, on_arm);
          const double halo = on_arm * 220 * std::min(std::exp((p.y - 106) / 3.5), 1.0);
          const double cover = Step(std::max(from.x - 160, 7 - std::abs(from.y - 96)));
          return std::lerp(230, gain * solver::Speckle(1, from) + halo, cover);
        },
        0.5);
  };
  const Field field = Solve({image(false), image(true)}, {{"adapt", "on"}})[0];
  const Where arm = InBox(16, 96, 152, 96);
  EXPECT_GE(ShareOf(field, Status::kOk, arm), 0.9);
  for (std::size_t row = 0; row < field.results.size(); ++row) {
    const Point& point = (*field.points)[row];
    if (!field.results[row].ok() || !arm(point)) continue;
    EXPECT_NEAR(field.results[row].u(), 1.3, 0.2) << point.x;
    EXPECT_NEAR(field.results[row].v(), bend(point.x), 0.2) << point.x;
  }
}

}  // namespace
}  // namespace fleck

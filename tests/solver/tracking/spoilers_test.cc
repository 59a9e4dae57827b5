// Things in view that do not move with the specimen.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "tests/support.h"

namespace fleck {
namespace {

FLECK_ON_EACH_DEVICE(Spoilers);

std::vector<Image> Film(int frames, const std::function<double(const Point&, int)>& scene) {
  std::vector<Image> images;
  for (int k = 0; k <= frames; ++k)
    images.push_back(Shoot([&](const Point& p) { return scene(p, k); }, 1.5));
  return images;
}

TEST_P(Spoilers, PointsThatSlideUnderAGripDoNotFollowIt) {
  const std::vector<Image> images = Film(24, [](const Point& p, int k) {
    return p.x > 160 ? solver::Speckle(2, p) : solver::Speckle(1, {p.x - 0.5 * k, p.y});
  });
  const Field field = Solve(images, {{"roi", "0,0,158,199"}}).back();
  ExpectField(field, solver::Motion::Shift(12, 0), InBox(16, 16, 128, 184), 0.02, 0.99);
}

TEST_P(Spoilers, FogDoesNotBecomeTheReference) {
  const std::vector<Image> images = Film(24, [](const Point& p, int k) {
    const double share = Distance(p, kCentre) < 35 ? std::min(1.0, k / 16.0) : 0;
    return std::lerp(solver::Speckle(1, {p.x - 0.4 * k, p.y}), solver::Speckle(2, p), share);
  });
  const Field field = Solve(images).back();
  const solver::Motion truth = solver::Motion::Shift(9.6, 0);
  ExpectHonest(field, truth);
  EXPECT_EQ(ShareOf(field, Status::kOk, InBox(100, 90, 120, 110)), 0);
  EXPECT_EQ(ShareOf(field, Status::kOk, InBox(16, 16, 48, 184)), 1);
}

TEST_P(Spoilers, PointsReturnToTheFirstImageWhenGlareHasPassed) {
  const std::vector<Image> images = Film(13, [](const Point& p, int k) {
    const double peak = 250 * std::sin(std::numbers::pi * std::min(k, 12) / 12);
    const double glare = peak * std::exp(-Square(Distance(p, {80.0 + 6 * k, 100})) / 450);
    return std::min(solver::Speckle(1, p) + glare, 255.0);
  });
  const Field field = Solve(images).back();
  ExpectField(field, {}, InView({}), 0.01, 1);
  EXPECT_EQ(Summarise(field).renewed, 0);
}

TEST_P(Spoilers, DustIsLeftOutOfTheSubsets) {
  const std::vector<Image> images = Film(1, [](const Point& p, int k) {
    const double distance = Distance({std::fmod(p.x, 61), std::fmod(p.y, 53)}, {27, 29});
    return (1 - 0.8 * std::exp(-Square(distance) / 12)) *
           (112 + solver::Speckle(1, {p.x - 2.3 * k, p.y + 1.4 * k}) / 4);
  });
  const solver::Motion truth = solver::Motion::Shift(2.3, -1.4);
  const Field field = Solve(images, {{"adapt", "on"}})[0];
  ExpectHonest(field, truth);
  EXPECT_GE(ShareOf(field, Status::kOk, InView(truth)), 0.9);
  EXPECT_GT(Summarise(field).trimmed, 100);
  EXPECT_EQ(Summarise(Solve(images, {{"robust", "off"}})[0]).trimmed, 0);
}

// Its far neighbours know nothing of it, and it leads back toward rest, as dust would.
TEST_P(Spoilers, ASmallTruePeakIsNotTakenForDust) {
  const auto u_at = [](const Point& p) {
    return 3 - 0.8 * std::exp(-Square(Distance(p, kCentre) / 16));
  };
  const std::vector<Image> images = Film(1, [&](const Point& p, int k) {
    return solver::Speckle(1, {p.x - k * u_at({p.x - u_at(p), p.y}), p.y});
  });
  const Field field = Solve(images, {{"adapt", "on"}})[0];
  EXPECT_EQ(ShareOf(field, Status::kOk, InBox(88, 72, 152, 128)), 1);
  for (std::size_t row = 0; row < field.results.size(); ++row) {
    if (!InBox(88, 72, 152, 128)((*field.points)[row])) continue;
    EXPECT_NEAR(field.results[row].u(), u_at((*field.points)[row]), 0.15);
  }
}

TEST_P(Spoilers, PointsBesideAZigzagCrackFollowTheirOwnSide) {
  const auto beyond = [](const Point& p) {
    return (p.y - 93.3 - std::abs(std::fmod(p.x, 40) - 20)) / std::numbers::sqrt2;
  };
  const std::vector<Image> images = Film(5, [&](const Point& p, int k) {
    double level = 15;
    for (const int side : {1, -1}) {
      const Point from{p.x, p.y - side * 0.45 * k};
      level += std::clamp(side * beyond(from) + 0.5, 0.0, 1.0) * (solver::Speckle(1, from) - 15);
    }
    return level;
  });
  const Field field = Solve(images, {{"adapt", "on"}}).back();
  for (std::size_t row = 0; row < field.results.size(); ++row) {
    const PointResult& result = field.results[row];
    const double side = beyond((*field.points)[row]);
    if (!result.ok()) continue;
    EXPECT_NEAR(result.v(), std::copysign(2.25, std::abs(side) < 2 ? result.v() : side), 0.3);
  }
  EXPECT_GE(ShareOf(field, Status::kOk,
                    [&](const Point& p) { return InView({})(p) && std::abs(beyond(p)) > 8; }),
            0.97);
}

// Each image's noise enters two legs with opposite signs, and so does not add up.
TEST_P(Spoilers, UncertaintyIsTrueWithThePreviousImageAsReference) {
  const std::vector<Image> images =
      Film(12, [](const Point& p, int k) { return solver::Speckle(1, {p.x - 0.37 * k, p.y}); });
  const Field field = Solve(images, {{"reference", "previous"}}).back();
  double errors = 0;
  double variances = 0;
  for (std::size_t row = 0; row < field.results.size(); ++row) {
    if (!InView({})((*field.points)[row])) continue;
    errors += Square(ErrorAt(field, row, solver::Motion::Shift(12 * 0.37, 0)));
    variances += Square(field.results[row].sigma_u) + Square(field.results[row].sigma_v);
  }
  EXPECT_NEAR(std::sqrt(variances / errors), 1.1, 0.35);
}

}  // namespace
}  // namespace fleck

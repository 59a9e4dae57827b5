// Where the specimen ends.
#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <numbers>

#include "solver/region/texture.h"
#include "tests/support.h"

namespace fleck {
namespace {

FLECK_ON_EACH_DEVICE(Outline);

// A body where `depth` is positive, with an edge that is blurred as a lens blurs it.
Image Before(const Scene& background, const Scene& depth, const Scene& paint, double u) {
  return Shoot(
      [&](const Point& p) {
        const Point from{p.x - u, p.y};
        return std::lerp(background(p), paint(from), 0.5 + 0.5 * std::tanh(depth(from) / 0.8));
      },
      0.7);
}

double BrightPaint(const Point& p) { return solver::Speckle(1, p); }
double OutsideHole(const Point& p) { return Distance(p, kCentre) - 45; }

TEST(FoundOutline, OfAHoleIsTrueToAPixel) {
  for (const double level : {15, 240}) {
    const Mask found = solver::FindSpecimen(
        Before([=](const Point&) { return level; }, OutsideHole, BrightPaint, 0), Color::kGrey);
    double wrong = 0;
    for (int y = 0; y < kHeight; ++y) {
      for (int x = 0; x < kWidth; ++x) {
        const double depth = OutsideHole({1.0 * x, 1.0 * y});
        wrong += (found.At(x, y) != 0) != (depth > 0) ? 1 : 0;
        ASSERT_FALSE(depth < -2 && found.At(x, y) != 0) << x << "," << y;
      }
    }
    EXPECT_LT(wrong / (2 * std::numbers::pi * 45), 1) << level;
  }
}

TEST(FoundOutline, GoesOnToTheBorderOfTheImage) {
  for (const double slope : {0.3, 0.6, 1.0, 2.0}) {
    const auto depth = [=](const Point& p) {
      return (p.y - kCentre.y - slope * (p.x - kCentre.x)) / std::hypot(1, slope);
    };
    const auto wall = [](const Point& p) { return 215 + solver::Speckle(2, p) / 15; };
    const auto paint = [](const Point& p) { return solver::Speckle(1, p) / 2; };
    const Mask found = solver::FindSpecimen(Before(wall, depth, paint, 0), Color::kGrey);
    int joining = 0;
    for (int y = 0; y < kHeight; ++y) {
      for (int x = 0; x < kWidth; ++x)
        joining += std::abs(depth({1.0 * x, 1.0 * y}) + 2) < 0.75 && found.At(x, y) != 0 ? 1 : 0;
    }
    EXPECT_EQ(joining, 0) << slope;
  }
}

TEST(FoundOutline, HasNoGapInAFaintSpecimenWhateverItsContrast) {
  const auto depth = [](const Point& p) { return 60 - std::abs(p.y - kCentre.y); };
  for (int k = 0; k <= 10; ++k) {
    const double contrast = 0.1 + 0.015 * k;
    const auto faint = [=](const Point& p) {
      return 150 + contrast * (solver::Speckle(2, p) - 150);
    };
    const Mask found = solver::FindSpecimen(Before(BrightPaint, depth, faint, 0), Color::kGrey);
    int missing = 0;
    for (int y = 56; y < 144; ++y) {
      for (int x = 16; x < kWidth - 16; ++x) missing += found.At(x, y) == 0 ? 1 : 0;
    }
    EXPECT_LT(missing, 400) << contrast;
  }
}

TEST(FoundOutline, HasNoHoleWhereDotsLeaveTheBaseCoatBare) {
  const auto found_with = [](double level) {
    const auto dots = [](const Point& p) {
      return 120 + 80 * std::tanh((solver::Speckle(1, p) - 100) / 6);
    };
    const auto outside = [](const Point& p) {
      return std::max(std::abs(p.x - kCentre.x), std::abs(p.y - kCentre.y)) - 11;
    };
    return solver::FindSpecimen(Before([=](const Point&) { return level; }, outside, dots, 0),
                                Color::kGrey)
        .At(120, 100);
  };
  EXPECT_NE(found_with(200), 0);
  EXPECT_EQ(found_with(10), 0);
}

TEST_P(Outline, NoPointBlendsTheSpecimenWithAGrainedWall) {
  const Scene wall = [](const Point& p) { return 205 + 0.07 * solver::Speckle(2, p); };
  const Scene depth = [](const Point& p) { return p.x - 100; };
  const Scene paint = [](const Point& p) { return 25 + 0.45 * solver::Speckle(1, p); };
  const Field field = Solve({Before(wall, depth, paint, 0), Before(wall, depth, paint, -1.1)},
                            {{"adapt", "on"}})[0];
  ExpectHonest(field,
               {.forward = [](const Point& p) { return Point{p.x - (p.x > 100 ? 1.1 : 0), p.y}; }});
  EXPECT_EQ(ShareOf(field, Status::kOk, InBox(104, 16, 216, 184)), 1);
}

TEST_P(Outline, AFaintSpecimenIsToldFromABusyBackground) {
  const Scene busy = [](const Point& p) { return solver::Speckle(2, p); };
  const Scene depth = [](const Point& p) { return 48 - std::abs(p.y - 100); };
  const Scene paint = [](const Point& p) { return 140 + solver::Speckle(1, p) / 12; };
  const Field field =
      Solve({Before(busy, depth, paint, 0), Before(busy, depth, paint, 5.3)}, {{"adapt", "on"}})[0];
  ExpectHonest(field, {.forward = [&](const Point& p) {
                 return Point{p.x + (depth(p) > 0 ? 5.3 : 0), p.y};
               }});
  EXPECT_GE(ShareOf(field, Status::kOk, InBox(16, 72, 208, 128)), 0.9);
}

TEST_P(Outline, NodesOnAGivenOutlineAreSolved) {
  const TempFolder folder;
  std::ofstream nodes(folder / "nodes.csv");
  for (int k = 0; k < 40; ++k) {
    const double angle = k * std::numbers::pi / 20;
    nodes << kCentre.x + 45 * std::cos(angle) << ',' << kCentre.y + 45 * std::sin(angle) << '\n';
  }
  nodes.close();
  const Scene dark = [](const Point&) { return 15; };
  const Field field = Solve(
      {Before(dark, OutsideHole, BrightPaint, 0), Before(dark, OutsideHole, BrightPaint, 1.3)},
      {{"points", (folder / "nodes.csv").string()},
       {"roi", "0,0,239,199"},
       {"cut", "circle:119.5,99.5,45"}})[0];
  ExpectField(field, solver::Motion::Shift(1.3, 0), InView({}), 0.03, 1);
}

}  // namespace
}  // namespace fleck

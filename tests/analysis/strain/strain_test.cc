#include <gmock/gmock.h>

#include <random>

#include "analysis/math/statistics.h"
#include "analysis/strain/rates.h"
#include "tests/analysis/geometry/exact_field.h"
#include "tests/property.h"

namespace fleck {
namespace {

solver::Motion Stretch(double x, double y) {
  return solver::Motion::Affine({x, 0, 0, y}, {3, -2}, kCentre);
}

TEST(Strain, SimpleShearIsNotTransposed) {
  const Field field = ExactField{}.Analyse(solver::Motion::Affine({1, 0.2, 0, 1}, {}));
  EXPECT_LT(WorstError(field, "exx", 0), 1e-6);
  EXPECT_LT(WorstError(field, "eyy", 0.02), 1e-6);
  EXPECT_LT(WorstError(field, "exy", 0.1), 1e-6);
  EXPECT_EQ(WorstError(field, "vsg_px", 63), 0);
}

TEST(Strain, AnyStretchInAnyDirectionUnderAnyTurnHasItsPrincipalValues) {
  ExpectProperty(
      [] {
        const double first = 1.35 + Within(0.3F);
        const double second = 0.8 + Within(0.2F);
        const double axis = Within(80);
        const double turn = Within(180);
        const int measure = *rc::gen::resize(100, rc::gen::inRange(0, 4));
        const auto of = [&](double s) {
          return std::array{(s * s - 1) / 2, s - 1, std::log(s), (1 - 1 / (s * s)) / 2}[measure];
        };
        const solver::Motion motion{[&](const Point& p) {
          return solver::Motion::Turn(axis + turn, {})
              .forward(Stretch(first, second).forward(solver::Motion::Turn(-axis, {}).forward(p)));
        }};
        const ExactField exact{
            {.step = 40, .analysis = {.strain = static_cast<StrainMeasure>(measure)}}};
        const Field field = exact.Analyse(motion);
        const double e1 = of(first);
        const double e2 = of(second);
        RC_ASSERT(WorstError(field, "e1", e1) < 2e-5 && WorstError(field, "e2", e2) < 2e-5);
        RC_ASSERT(WorstError(field, "max_shear", (e1 - e2) / 2) < 2e-5);
        RC_ASSERT(WorstError(field, "von_mises", 2 * std::sqrt((e1 * e1 + e1 * e2 + e2 * e2) / 3)) <
                  4e-5);
        const double direction = axis + (measure == 3 ? turn : 0);
        RC_ASSERT(std::abs(std::remainder(FindColumn("e1_deg").At(field, 7) - direction, 180)) <
                  0.02);
      },
      40);
}

TEST(Strain, ReachesEdgesHolesAndASingleRow) {
  const ExactField exact{.on_specimen = [](const Point& p) {
    return p.x < 150 ? Distance(p, {80, 100}) > 40 : std::abs(p.y - 96) < 3;
  }};
  const Field field = exact.Analyse(Stretch(1.01, 1));
  EXPECT_LT(WorstError(field, "exx", 0.01005), 1e-6);
  const auto tip = std::ranges::find(*field.points, Point{232, 96}) - field.points->begin();
  EXPECT_EQ(field.derived->points[tip].gauge_px, 31);
}

TEST(Strain, OfASingleRowUnderUnevenLightIsUnknown) {
  const ExactField exact{
      .on_specimen = [](const Point& p) { return p.x < 100 || std::abs(p.y - 96) < 3; }};
  Field field = exact.Measure(Stretch(1.01, 1));
  for (PointResult& result : field.results) result.treatment = kShaded;
  const Derived derived = exact.MakeAnalyser().Derive(field);
  const auto at = [&](const Point& point) {
    return derived.points[std::ranges::find(*field.points, point) - field.points->begin()];
  };
  EXPECT_NEAR(at({48, 96}).strain.xx, 0.01005, 1e-6);
  EXPECT_TRUE(std::isnan(at({200, 96}).strain.xx));
  EXPECT_FALSE(std::isnan(at({200, 96}).u));
}

// The lower part slides by `jump`, below a line that passes between the points.
solver::Motion Slide(double jump) {
  return {[jump](const Point& p) { return Point{p.x + (p.y > 60.3 + 0.3 * p.x ? jump : 0), p.y}; }};
}

TEST(Strain, NeverFitsAcrossASlit) {
  ExactField exact{{.analysis = {.strain_window = 9}},
                   [](const Point& p) { return std::abs(p.y - 60.3 - 0.3 * p.x) > 0.7; }};
  EXPECT_LT(WorstError(exact.Analyse(Slide(0.2)), "exy", 0), 1e-6);
  exact.list = *exact.Measure({}).points;
  exact.settings.points = "list.csv";
  EXPECT_LT(WorstError(exact.Analyse(Slide(0.2)), "exy", 0), 1e-6);
}

TEST(Strain, NeverFitsRoundTheTipOfASlit) {
  const ExactField exact{{.analysis = {.strain_window = 9}},
                         [](const Point& p) { return p.y != 100 || p.x > 122; }};
  const Field field = exact.Analyse(
      {[](const Point& p) { return Point{p.x, p.y + (p.y > 100 && p.x < 100 ? 0.2 : 0)}; }});
  const auto above = std::ranges::find(*field.points, Point{104, 96}) - field.points->begin();
  EXPECT_EQ(field.derived->points[above].strain.yy, 0);
}

TEST(Strain, NeverFitsAcrossAJumpThatNoSubsetSaw) {
  EXPECT_LT(WorstError(ExactField{{.step = 40}}.Analyse(Slide(1)), "exy", 0), 1e-6);
}

TEST(Strain, OfAListAndOfSectors) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::uniform_real_distribution<double> place(10, 190);
  ExactField exact{{.points = "list.csv", .model = Model::kUv}};
  for (int k = 0; k < 300; ++k) exact.list.push_back({place(random), place(random)});
  EXPECT_LT(WorstError(exact.Analyse(Stretch(1.01, 1)), "exx", 0.01005), 1e-6);
  exact.settings = {.sectors = SectorGrid{}};
  EXPECT_LT(WorstError(exact.Analyse(solver::Motion::Smooth(
                           [](const Point& p) { return Point{1e-5 * p.x * p.x, 0}; })),
                       "exx", [](const Point& p) { return 2e-5 * p.x + Square(2e-5 * p.x) / 2; }),
            1e-6);
  exact.settings.model = Model::kUvq;
  EXPECT_TRUE(std::isnan(exact.Analyse({}).derived->points[0].strain.xx));
}

TEST(Strain, APoorPointCountsForLittle) {
  const ExactField exact;
  Field field = exact.Measure({});
  field.results[200].warp.u[0] = 0.1F;
  field.results[200].sigma_u = field.results[200].sigma_v = 0.1F;
  EXPECT_LT(std::abs(exact.MakeAnalyser().Derive(field).points[202].strain.xx), 1e-5);
}

TEST(Strain, PolarComponentsOfASwellingRing) {
  const ExactField exact{{.step = 4,
                          .analysis = {.strain = StrainMeasure::kEngineering,
                                       .strain_window = 3,
                                       .polar_centre = kCentre}},
                         [](const Point& p) { return Distance(p, kCentre) > 60; }};
  const Field field = exact.Analyse(solver::Motion::Smooth([](const Point& p) {
    return Point{0.5 * (p.x - kCentre.x) / Distance(p, kCentre),
                 0.5 * (p.y - kCentre.y) / Distance(p, kCentre)};
  }));
  EXPECT_LT(WorstError(field, "ett", [](const Point& p) { return 0.5 / Distance(p, kCentre); }),
            5e-4);
  EXPECT_LT(WorstError(field, "err", 0), 5e-4);
  EXPECT_LT(WorstError(field, "ert", 0), 5e-4);
  EXPECT_LT(WorstError(field, "ur_px", 0.5), 1e-5);
  EXPECT_LT(WorstError(field, "ut_px", 0), 1e-5);
}

TEST(Strain, RateIsExactForAParabolaOverUnevenTimes) {
  const ExactField exact{{.step = 40, .analysis = {.strain = StrainMeasure::kEngineering}}};
  std::vector<Field> fields;
  for (const double time : {1.0, 2.0, 5.0}) {
    fields.push_back(exact.Analyse(Stretch(1 + 0.001 * time * time, 1)));
    fields.back().frame.time = time;
  }
  EXPECT_NEAR(analysis::StrainRates(fields.data(), fields[1], &fields[2], Follow::kMaterial)[3].xx,
              0.004, 1e-6);
  EXPECT_NEAR(analysis::StrainRates(&fields[1], fields[2], nullptr, Follow::kMaterial)[3].xx, 0.007,
              1e-6);
  EXPECT_NEAR(analysis::StrainRates(fields.data(), fields[1], &fields[2], Follow::kFixed)[3].xx,
              0.004, 1e-6);
}

TEST(Strain, AWindowTooSmallIsRefusedNamingTheSmallest) {
  EXPECT_THAT(Refusal([] { Validate({.analysis = {.strain_window = 1}}); }),
              testing::HasSubstr("--strain-window 1: give a whole number from 3"));
  EXPECT_THAT(Refusal([] { Validate({.analysis = {.strain_window = 4}}); }),
              testing::HasSubstr("3 or 5"));
}

FLECK_ON_EACH_DEVICE(SolvedStrain);

TEST_P(SolvedStrain, UncertaintyIsTheScatter) {
  constexpr int kSide = 480;
  const solver::Motion motion = solver::Motion::Affine({1.02, 0, 0, 1}, {0.3, 0.4});
  for (const char* const model : {"affine", "quadratic"}) {
    const Flags flags = {{"model", model}, {"subset", 21}, {"step", 6}, {"roi", "0,0,479,479"}};
    const Field solved =
        Solve({Shoot(solver::Motion{}, 2, kSide, kSide), Shoot(motion, 2, kSide, kSide)}, flags)[0];
    const auto point_index = std::make_shared<PointIndex>(
        With(flags), solved.points, std::make_shared<Mask>(kSide, kSide, 255));
    const Derived derived = Analyser(With(flags), point_index).Derive(solved);
    Tally stretch;
    Tally shear;
    for (std::size_t i = 0; i < derived.points.size(); ++i) {
      if (!InBox(30, 30, 430, 430)((*solved.points)[i])) continue;
      stretch.Add((derived.points[i].strain.xx - 0.0202) / derived.points[i].sigma.xx);
      shear.Add(derived.points[i].strain.xy / derived.points[i].sigma.xy);
    }
    EXPECT_NEAR(std::sqrt(stretch.Variance()), 1, 0.2) << model;
    EXPECT_NEAR(std::sqrt(shear.Variance()), 1, 0.2) << model;
  }
}

TEST_P(SolvedStrain, StaysZeroBesideACrack) {
  const Scene cracked = [](const Point& p) {
    const double side = p.y - 60.3 - 0.3 * p.x;
    return side < 0 ? solver::Speckle(1, p)
                    : (side < 3 ? 30 : solver::Speckle(1, {p.x - 1, p.y - 3.3}));
  };
  const Flags flags = {{"strain-window", 9}, {"roi", "0,0,239,199"}};
  const Field solved = Solve({Shoot(solver::Motion{}), Shoot(cracked)}, flags)[0];
  const auto point_index = std::make_shared<PointIndex>(
      With(flags), solved.points, std::make_shared<Mask>(kWidth, kHeight, 255));
  const std::vector<float> strains =
      Values<float>(Analyser(With(flags), point_index).Analyse(solved), FindColumn("von_mises"));
  EXPECT_GT(std::ranges::count_if(strains, [](float e) { return e >= 0; }), 600);
  EXPECT_LT(Quantile(strains, 1), 0.005);  // Across the crack it would be 0.07.
}

}  // namespace
}  // namespace fleck

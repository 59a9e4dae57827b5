// Matching under light that has changed unevenly. The subset begins as a narrow band, and takes in
// the connected pixels that fit it, as in a forward search (Atkinson and Riani 2000). So it can
// follow a strip a few pixels wide. The schedule and the tests are Fleck's own.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "kernels/backend/team_work.h"
#include "kernels/subset/kept_pixels.h"
#include "kernels/subset/lighting.h"
#include "kernels/subset/shaded_pixels.h"
#include "kernels/subset/solve.h"

namespace fleck::kernels {

// One subset's solve. Its warps are local, and all members are collectives.
template <class Team>
class ShadedSolve {
 public:
  // `pixels` are selected. `noise` is the residual that a good match should have, or infinite.
  FLECK_HD ShadedSolve(SubsetPixels<Team>& pixels, const Scratch& scratch, const Shading& shading,
                       int entry, float noise)
      : pixels_(pixels),
        shading_(shading),
        residuals_(scratch.residuals),
        normal_(*static_cast<Normal<M>*>(scratch.normal)),
        keep_(shading.task.MaskOf(entry)),
        fitting_(shading.task.MaskOf(shading.task.count + entry)),
        noise_(noise) {}

  // The rounds before 0 each try one band. Round 0 goes on with the best.
  FLECK_HD PointResult Run(const Warp& start) {
    constexpr float kGrowth = 1.47F;
    constexpr int kFullRounds = 3;
    constexpr float kHopelessCost = 1.2F;
    const float radius = 1 / patch().inverse_radius;
    progress_.warp = start;
    float reach = kBandReachPx;
    float least_cost = kInfinity;
    int best_band = 0;
    int rounds_left = kFullRounds;
    for (int round = -kBands;; ++round) {
      if (!KeepInView()) return {.status = Status::kOutside};
      if (round <= 0) BeginWithBand(round < 0 ? round + kBands : best_band);
      Intersect(patch().mask, keep_);
      const ShadedPixels<Team> shaded(pixels_.Only(keep_), channel_, residuals_);
      BuildNormal(shaded, normal_);
      if (!(normal_.energy > 0) || normal_.count < kLeastPixels) {
        if (round < 0) continue;
        return {};
      }
      if (round > 1 && reach >= radius) --rounds_left;
      // A band is too small to hold the gradients too, so it keeps the warp that it was given.
      if (round <= 1) {
        progress_.cost = Measure(shaded, normal_, start, progress_.lighting, false).cost;
      } else if (!Converges(shaded, start, rounds_left == 0)) {
        return {};
      }
      if (round < 0) {
        if (progress_.cost < least_cost) best_band = round + kBands;
        least_cost = Min(least_cost, progress_.cost);
        continue;
      }
      if (rounds_left == 0) return Result(shaded);
      if (round > 0) reach *= kGrowth;
      if (!(progress_.cost < kHopelessCost)) return {};
      if (!ChoosePixels(shaded, reach) && rounds_left == 1) return {};
    }
  }

 private:
  using M = ModelAffine;
  static constexpr int kBands = 4;
  static constexpr float kBandReachPx = 10.3F;
  static constexpr float kLeastPixels = 60;

  [[nodiscard]] FLECK_HD const Team& team() const { return pixels_.team(); }
  [[nodiscard]] FLECK_HD const Patch& patch() const { return pixels_.patch(); }

  // Clears the bits of `mask` that are not in `other`, which is null for all.
  FLECK_HD void Intersect(const std::uint32_t* other, std::uint32_t* mask) const {
    const int words = other != nullptr ? patch().words() * patch().height : 0;
    team().Sync();
    for (int k = team().rank(); k < words; k += Team::kSize) mask[k] &= other[k];
    team().Sync();
  }

  // Returns false if the subset has left the image.
  FLECK_HD bool KeepInView() {
    return pixels_.CentreInView(progress_.warp) &&
           pixels_.template KeepInView<1>(progress_.warp).kept > 0;
  }

  // A band through the centre, in one of four directions.
  FLECK_HD void BeginWithBand(int band) {
    constexpr float kHalfWidthPx = 3.2F;
    const float angle = std::numbers::pi_v<float> * static_cast<float>(band) / kBands;
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    KeepWhere(team(), patch(), keep_, [&](float dx, float dy) {
      return std::abs(cosine * dx + sine * dy) < kBandReachPx &&
             std::abs(cosine * dy - sine * dx) < kHalfWidthPx;
    });
    const ChannelLighting lighting = MeasureLighting(pixels_.Only(keep_), progress_.warp);
    channel_ = lighting.channel;
    progress_.lighting = {{lighting.means[1]}, lighting.gain};
  }

  // The start was a neighbour's or the point's own, so a match far from it is a chance.
  FLECK_HD bool Converges(const ShadedPixels<Team>& shaded, const Warp& start, bool is_last) {
    constexpr float kMostMovePx = 2.5F;
    const SolveLimits& limits = is_last ? shading_.task.limits : shading_.rough_limits;
    progress_.iterations = 0;
    if (Iterate(shaded, normal_, limits, progress_, nullptr) != Status::kOk) return false;
    const Warp move = Difference(progress_.warp, start);
    return Square(move.u[0]) + Square(move.v[0]) < Square(kMostMovePx);
  }

  // Keeps the pixels within `reach` that fit, and are connected to the middle. Returns false if the
  // light is even after all, or if many are left out that do not stand clear of the rest.
  FLECK_HD bool ChoosePixels(const ShadedPixels<Team>& shaded, float reach) {
    constexpr float kMiddlePx = 6;
    const Lighting& lighting = progress_.lighting;
    static_cast<void>(pixels_.template SumMatch<1>(
        channel_, progress_.warp, {normal_.means[0], lighting.means[0]}, lighting.gain, true));
    const bool is_uneven = shaded.ShadingSquares() > 0.7F * progress_.cost * normal_.energy;
    SubtractShading(team(), patch(), shaded.FitShading(), residuals_);
    const ResidualMap<Team> map(team(), patch(), residuals_);
    const float variance = normal_.energy / normal_.weight;
    // A halo fades into the strip, and would raise its own limit. The known noise holds that down.
    const float level = map.UsualLevel(progress_.cost * variance);
    const float limit =
        Max(Clamp(8 * Square(noise_), 4 * level, 10 * level), kLeastOutlier * variance);
    const Outliers outliers = map.Judge(limit, variance);

    map.Keep(limit, 0, fitting_);
    KeepCore(team(), patch(), reach, keep_);
    Intersect(keep_, fitting_);
    KeepCore(team(), patch(), kMiddlePx, keep_);
    Intersect(fitting_, keep_);
    if (team().rank() == 0) FloodFill(fitting_, keep_, patch().words(), patch().height);
    team().Sync();
    return is_uneven && (outliers.are_gross || outliers.share < 0.03F);
  }

  FLECK_HD PointResult Result(const ShadedPixels<Team>& shaded) const {
    PointResult result = Conclude(shaded, &normal_, shading_.task.limits, progress_, Status::kOk);
    if (result.ok() && !HoldsCentre(team(), patch(), keep_, 1.5F))
      result.status = Status::kObscured;
    return result;
  }

  SubsetPixels<Team>& pixels_;
  const Shading& shading_;
  float* residuals_;
  Normal<M>& normal_;
  std::uint32_t* keep_;     // The pixels that are solved with.
  std::uint32_t* fitting_;  // Those that fit, connected or not.
  float noise_;
  int channel_ = 0;
  Progress progress_;
};

// A collective.
template <class Team>
FLECK_HD void Perform(const Team& team, const Scratch& scratch, const Shading& shading, int entry) {
  const RefineTask& task = shading.task;
  const int index = task.list[entry];
  const PointResult trial = task.trials[index];
  if (!task.Takes(trial)) return;
  const Track& track = task.tracks[index];
  const LevelView& reference = task.references.Of(track);
  const Point point = task.points[index];
  const int radius = task.RadiusOf(trial);
  SubsetPixels<Team> pixels(team, scratch, reference, task.deformed);
  pixels.SelectSquare(CentreIn(reference, point, track), radius,
                      Material(task.region, index, point, track, reference.scale));
  pixels.SetFalloff(task.FalloffAt(radius));
  ShadedSolve<Team> solve(pixels, scratch, shading, entry, trial.residual);
  PointResult result =
      Total<1>(solve.Run(LocalWarp<1>(trial.warp, track, reference, task.deformed)), track,
               reference, task.deformed);
  result.choice = trial.choice;
  result.treatment = kShaded;
  team.Sync();
  if (team.rank() == 0) task.trials[index] = result;
}

}  // namespace fleck::kernels

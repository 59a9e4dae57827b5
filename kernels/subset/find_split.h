// Finds the line of a discontinuity in one subset.
#pragma once

#include "kernels/subset/misfit.h"
#include "kernels/subset/pixels.h"
#include "kernels/team_work.h"

namespace fleck {

// Nearer to the line than this, it is not sure on which side a point lies.
inline constexpr float kLeastSplitPx = 2.5F;

// How many times worse the strip beyond a line fits than the near side and its last strip. The
// misfit of a smooth field grows gradually, so it has no such step; and noise, which can make
// a corner look bad, never holds a good part of the whole misfit.
template <class Team>
FLECK_HD float StepAt(const MisfitMap<Team>& map, const Line& line) {
  const auto beyond = [&](float px) { return map.Beyond({line.angle, line.distance + px}); };
  const Misfit far = beyond(0);
  const Misfit near = map.all() - beyond(-kSplitMarginPx);
  if (!(far.squares - far.pixels * near.mean() > 0.3F * near.squares)) return 0;
  const Misfit last_strip = beyond(-kSplitMarginPx - 3) - beyond(-kSplitMarginPx);
  return (far - beyond(4)).mean() / Max(near.mean(), last_strip.mean());
}

// The channel with the most contrast, and what takes its deformed grey levels to the reference's.
struct ChannelLighting {
  int channel = 0;
  std::array<float, 2> means{};
  float gain = 1;
};

template <class Pixels>
FLECK_HD ChannelLighting MeasureLighting(const Pixels& pixels, const Warp& warp) {
  ChannelLighting out;
  float energy = 0;
  float weight = 0;
  for (int channel = 0; channel < pixels.channels(); ++channel) {
    using Sums = ReferenceSums<0>;
    const float pivot = pixels.Pivot(channel);
    const auto sums = pixels.template SumReference<0>(channel, pivot).values;
    weight = sums[Sums::kWeight];
    const float shift = sums[Sums::kValue] / weight;
    if (sums[Sums::kSquare] - shift * sums[Sums::kValue] > energy) {
      energy = sums[Sums::kSquare] - shift * sums[Sums::kValue];
      out = {channel, {pivot + shift, pivot + shift}};
    }
  }
  using Sums = MatchSums<2>;
  const auto sums = pixels.template SumMatch<2>(out.channel, warp, out.means, 1, false).values;
  const float shift = sums[Sums::kError] / weight;
  out.means[1] += shift;
  out.gain = std::sqrt(energy / (sums[Sums::kSquare] - shift * sums[Sums::kError]));
  return out;
}

// A line in a reference, as it lies in frame 0.
FLECK_HD Split InFrameZero(const Line& line, const Warp& base) {
  const float cosine = std::cos(line.angle);
  const float sine = std::sin(line.angle);
  const float x = (1 + base.u[1]) * cosine + base.v[1] * sine;
  const float y = base.u[2] * cosine + (1 + base.v[2]) * sine;
  const float scale = line.distance / (x * x + y * y);
  return {scale * x, scale * y};
}

// A collective.
template <class Team>
FLECK_HD void Perform(const Team& team, const Scratch& scratch, const SplitSearch& search, int place) {
  constexpr float kHintOfStep = 2;
  constexpr float kPlainStep = 7;
  const RefineTask& task = search.task;
  const int index = task.list[place];
  PointResult trial = task.trials[index];
  const Track& track = task.tracks[index];
  const LevelView& reference = task.references.Of(track);
  const Warp warp = LocalWarp<2>(trial.warp, track, reference, task.deformed);
  const Point centre = CentreIn(reference, task.points[index], track);
  SubsetPixels<Team> pixels(team, scratch, reference, task.deformed);

  // The lighting is that of the near side alone, once there is a line.
  float step = 0;
  Line line;
  const int rounds = trial.split.exists() ? 1 : 2;
  for (int round = 0; round < rounds && trial.ok(); ++round) {
    ChannelLighting lighting;
    for (int part = 0; part < 2 && trial.ok(); ++part) {
      if (part == 0 || trial.split.exists()) {
        pixels.SelectSquare(centre, task.radius,
                            Material(task.region, index, task.points[index], track, reference.scale,
                                     part == 0 ? trial.split : Split{}));
        if (!pixels.CentreInView(warp) || pixels.template KeepInView<2>(warp).kept == 0) {
          trial.status = Status::kOutside;
        }
      }
      if (part == 0 && trial.ok()) lighting = MeasureLighting(pixels, warp);
    }
    if (!trial.ok()) break;
    static_cast<void>(pixels.template SumMatch<2>(lighting.channel, warp, lighting.means, lighting.gain, true));
    const MisfitMap<Team> map(team, pixels.patch(), scratch.residuals);
    line = map.FindLine(static_cast<float>(task.radius));
    step = StepAt(map, line);
    trial.split = InFrameZero({line.angle, Max(line.distance, 1.5F)}, track.base.warp);
    if (!(step > kHintOfStep)) trial.status = Status::kLowCorrelation;
  }

  const bool is_near = line.distance < kLeastSplitPx;
  if (trial.ok() && (search.strict || is_near) && !(step > kPlainStep)) {
    trial.status = Status::kLowCorrelation;
  }
  if (trial.ok() && is_near) trial.status = Status::kDiscontinuity;
  if (!trial.ok()) trial.split = {};
  team.Sync();
  if (team.rank() == 0) task.trials[index] = trial;
}

}  // namespace fleck

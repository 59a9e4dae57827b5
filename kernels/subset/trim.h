// Robust matching by trimmed least squares (Rousseeuw 1984): a pixel has the weight 1 if the
// squared residual around it is within a few times the subset's usual level, and 0 if not.
// What is left out may have any shape: dust, glare, a wire, a
// cover, or the far side of a crooked crack. The tests that accept the rest are Fleck's own.
#pragma once

#include <cstdint>

#include "kernels/backend/team_work.h"
#include "kernels/subset/kept_pixels.h"
#include "kernels/subset/lighting.h"
#include "kernels/subset/material.h"
#include "kernels/subset/pixels.h"
#include "kernels/subset/scratch.h"

namespace fleck::kernels {

// A collective.
template <class Team>
FLECK_HD void Perform(const Team& team, const Scratch& scratch, const Trimming& trimming,
                      int entry) {
  using Round = Trimming::Round;
  constexpr float kOutlierLevel = 5;  // Noise alone passes it at one pixel in 10,000.
  constexpr float kLeastKept = 0.33F;

  const RefineTask& task = trimming.task;
  const int index = task.list[entry];
  const PointResult& trial = task.trials[index];
  if (!task.Takes(trial)) return;
  const Track& track = task.tracks[index];
  const LevelView& reference = task.references.Of(track);
  const Warp warp = LocalWarp<2>(trial.warp, track, reference, task.deformed);
  const Point centre = CentreIn(reference, task.points[index], track);
  const Material material(task.region, index, task.points[index], track, reference.scale);
  const int radius = task.RadiusOf(trial);
  std::uint32_t* const keep = task.MaskOf(entry);
  SubsetPixels<Team> pixels(team, scratch, reference, task.deformed);

  // The lighting is that of the kept pixels alone, and at first that of the middle.
  Status status = Status::kOk;
  const bool is_first = trimming.round == Round::kFirst;
  for (int round = is_first ? 0 : 1; round < 2 && status == Status::kOk; ++round) {
    pixels.SelectSquare(centre, radius, material);
    if (round == 0) KeepCore(team, pixels.patch(), static_cast<float>(radius) / 2, keep);
    pixels.KeepOnly(keep);
    if (!pixels.CentreInView(warp) || pixels.template KeepInView<2>(warp).kept == 0) {
      status = Status::kOutside;
      break;
    }
    const ChannelLighting lighting = MeasureLighting(pixels, warp);
    pixels.SelectSquare(centre, radius, material);
    const auto seen = static_cast<float>(pixels.template KeepInView<2>(warp).kept);
    static_cast<void>(
        pixels.template SumMatch<2>(lighting.channel, warp, lighting.means, lighting.gain, true));
    const ResidualMap<Team> map(team, pixels.patch(), scratch.residuals);
    const float limit = Max(kOutlierLevel * map.UsualLevel(), kLeastOutlier * lighting.variance);
    const auto kept = static_cast<float>(map.Keep(limit, 1, keep));
    if (round == 0) continue;
    if (!map.Judge(limit, lighting.variance).are_gross ||
        !(kept > (is_first ? 0.6F : 1) * kLeastKept * seen)) {
      status = Status::kLowCorrelation;
    } else if (trimming.round == Round::kLast && !HoldsCentre(team, pixels.patch(), keep, 2.5F)) {
      status = Status::kObscured;
    }
  }
  team.Sync();
  if (team.rank() == 0) task.trials[index].status = status;
}

}  // namespace fleck::kernels

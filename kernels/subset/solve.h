// One point from its start to its result: the code that both engines run.
#pragma once

#include "kernels/backend/refine_task.h"
#include "kernels/subset/assess.h"
#include "kernels/subset/pixels.h"

namespace fleck::kernels {

// Where a subset's normal equations are kept.
template <class M>
struct NormalStore {
  Normal<M>* spare = nullptr;   // For a subset that has lost pixels in this frame.
  Normal<M>* cached = nullptr;  // For the whole subset; optional.
  int* stamp = nullptr;         // Says which reference `cached` is from.
  int wanted = 0;

  // A collective.
  template <class Pixels>
  FLECK_HD const Normal<M>& For(const Pixels& pixels, bool whole) const {
    const bool caches = whole && cached != nullptr;
    Normal<M>& normal = caches ? *cached : *spare;
    if (!caches || *stamp != wanted) {
      BuildNormal(pixels, normal);
      if (caches && pixels.team().rank() == 0) *stamp = wanted;
      pixels.team().Sync();
    }
    return normal;
  }
};

// A collective. The result of a solve that has ended with `status`. `normal` is null if it never
// began.
template <class M, class Pixels>
FLECK_HD PointResult Conclude(const Pixels& pixels, const Normal<M>* normal,
                              const SolveLimits& limits, const Progress& progress, Status status) {
  PointResult result{.warp = progress.warp,
                     .zncc = 1 - progress.cost / 2,
                     .iterations = static_cast<std::uint16_t>(progress.iterations),
                     .status = status};
  if (normal == nullptr || std::isnan(progress.cost)) return result;
  result.residual = std::sqrt(progress.cost * normal->energy /
                              (normal->weight * static_cast<float>(pixels.channels())));
  if (result.zncc < limits.min_zncc) {
    result.status = Status::kLowCorrelation;
    result.is_starved = IsOnlyNoise(*normal, limits);
  }
  const bool may_be_starved = limits.may_grow && result.status == Status::kNotConverged;
  if ((result.ok() || may_be_starved) && limits.max_sigma < kInfinity) {
    const Assessment assessment = Assess(pixels, *normal, limits, progress);
    if (result.ok()) result.status = assessment.status;
    result.sigma_u = assessment.sigma_u;
    result.sigma_v = assessment.sigma_v;
    result.is_starved = assessment.is_starved;
    result.is_lumpy = assessment.is_lumpy;
  }
  return result;
}

// A collective. The warps are local: between the two levels' own coordinates. A solve whose
// `progress` has a cost has converged already, and is only assessed.
template <class M, class Pixels>
FLECK_HD PointResult SolveSubset(Pixels& pixels, const NormalStore<M>& store,
                                 const SolveLimits& limits, Progress progress, Iteration* trace) {
  const bool has_converged = !std::isnan(progress.cost);
  const Normal<M>* normal = nullptr;
  Status status = IsSane(progress.warp) ? Status::kOk : Status::kNotConverged;
  for (int round = 0; status == Status::kOk; ++round) {
    const Coverage coverage = pixels.CentreInView(progress.warp)
                                  ? pixels.template KeepInView<M::kOrder>(progress.warp)
                                  : Coverage{};
    if (coverage.kept == 0 || 2 * coverage.kept < coverage.total) {
      status = Status::kOutside;
    } else if (round > 0 && (!coverage.changed || round == kMostViewRounds)) {
      break;
    } else {
      normal = &store.For(pixels, coverage.kept == coverage.total);
      if (round == 0 && !has_converged) progress.lighting.means = normal->means;
      if (has_converged && coverage.kept == coverage.total && normal->energy > 0) break;
      status = normal->energy > 0 ? Iterate(pixels, *normal, limits, progress, trace)
                                  : Status::kNoTexture;
    }
  }

  return Conclude(pixels, normal, limits, progress, status);
}

// A collective: solves one entry of the task's list. Rank 0 writes the result.
template <class M, class Team>
FLECK_HD void RefinePoint(const Team& team, const Scratch& scratch, const RefineTask& task,
                          int entry) {
  static_assert(sizeof(Normal<M>) <= Scratch::kNormalFloats * sizeof(float));
  const int index = task.list[entry];
  if (!task.Takes(task.trials[index])) return;
  const Track& track = task.tracks[index];
  const Point point = task.points[index];
  const LevelView& reference = task.references.Of(track);

  const Split split = task.trials[index].split;
  const Material material(task.region, index, point, track, reference.scale, split);
  const Point centre = CentreIn(reference, point, track);
  SubsetPixels<Team> pixels(team, scratch, reference, task.deformed);
  if (material.is_sector()) {
    if (material.SectorReach() > kTeamReachPx) return;
    pixels.SelectBox(material.SectorBox(centre, task.radius), centre, material.SectorReach(),
                     material);
  } else {
    const int radius = task.RadiusOf(task.trials[index]);
    pixels.SelectSquare(centre, radius, material);
    if (task.masks != nullptr) pixels.KeepOnly(task.MaskOf(entry));
    pixels.SetFalloff(task.FalloffAt(radius));
  }
  NormalStore<M> store{.spare = static_cast<Normal<M>*>(scratch.normal)};
  if (task.normals != nullptr && !split.exists()) {
    store.cached = static_cast<Normal<M>*>(task.normals) + index;
    store.stamp = task.normal_stamps + index;
    // Teams of another size round otherwise, and no result may depend on what was cached.
    store.wanted = (1 + track.reference_frame) * (Team::kSize > 32 ? -1 : 1);
  }
  Progress start{.warp = M::Constrain(LocalWarp<M::kOrder>(task.trials[index].warp, track,
                                                           reference, task.deformed))};
  if (task.converged != nullptr && !std::isnan(task.converged[index].cost))
    start = task.converged[index];
  PointResult result = Total<M::kOrder>(SolveSubset(pixels, store, task.limits, start, task.trace),
                                        track, reference, task.deformed);
  result.split = split;
  result.choice = task.trials[index].choice;
  result.treatment = task.masks != nullptr ? kTrimmed : 0;
  team.Sync();
  if (team.rank() == 0) task.trials[index] = result;
}

}  // namespace fleck::kernels

#include "kernels/match/refiner.h"

#include <algorithm>
#include <bit>

#include "kernels/match/needed_rows.h"
#include "kernels/match/rivals.h"
#include "kernels/subset/normal.h"
#include "kernels/subset/scratch.h"
#include "models/deformation/models.h"
#include "models/math/subset_blur.h"

namespace fleck::kernels {
namespace {

// Templates and subsets on the coarse levels have this radius, in their own pixels.
constexpr int kCoarseRadius = 10;
constexpr int kCheckRadius = 15;
// A wave of more points than this keeps a GPU busy with small teams.
constexpr int kMostUrgent = 3000;

SolveLimits LimitsOf(MatchOptions options, bool is_quadratic) {
  if (is_quadratic) options.model = Model::kQuadratic;
  SolveLimits limits{.max_iterations = options.max_iterations,
                     .tolerance = static_cast<float>(options.tolerance),
                     .min_zncc = static_cast<float>(options.min_zncc),
                     .max_sigma = static_cast<float>(options.max_sigma),
                     .gradient_noise_gain = NoiseGain(SplineGradient(options.interp)),
                     .nearest = options.interp == Interpolant::kNearest,
                     .falloff = FalloffOf(options.subset_options()),
                     .may_grow = options.adapt};
  if (limits.falloff > 0) {
    const SubsetBlur blur(options.subset_options());
    limits.window_gain = static_cast<float>(blur.VarianceGain());
    limits.window_share = static_cast<float>(blur.PixelShare());
  }
  return limits;
}

}  // namespace

Refiner::Refiner(Backend& backend, ImageSet& images, const MatchOptions& options,
                 const Layout& layout, const RegionView& region)
    : backend_(backend),
      images_(images),
      options_(options),
      ladder_(options.ladder()),
      limits_{LimitsOf(options, false), LimitsOf(options, options.adapt)},
      count_(layout.points->size()),
      sectors_(layout.sectors),
      farthest_(layout.LargestReach()),
      correlator_(backend),
      large_sectors_({&backend, &images, region}) {
  const std::size_t each = VisitModel(options.model, []<class M>(M) { return sizeof(Normal<M>); });
  normals_.Reserve(backend, count_ * each);
  normal_stamps_.Reserve(backend, count_);
}

void Refiner::ForgetNormals() { backend_.Zero(normal_stamps_.data(), count_ * sizeof(int)); }

RefineTask Refiner::RoughTask(const PointList& points, int level, int radius) {
  const Interpolant interpolant = images_.current().InterpolantAt(level);
  return {.model = OrderOf(options_.model) > 1 ? Model::kAffine : options_.model,
          .interpolant = interpolant,
          .limits = {.max_iterations = 30,
                     .tolerance = 0.03F,
                     .min_zncc = std::min(static_cast<float>(options_.min_zncc), 0.6F),
                     .max_sigma = kInfinity,
                     .gradient_noise_gain = NoiseGain(SplineGradient(interpolant)),
                     .nearest = interpolant == Interpolant::kNearest},
          .radius = radius,
          .is_urgent = points.in_wave <= kMostUrgent,
          .references = images_.References(level),
          .deformed = images_.current().AsDeformed(level),
          .region = points.region,
          .list = points.list,
          .count = points.count,
          .points = points.points,
          .tracks = points.tracks,
          .trials = points.trials};
}

template <class Note, class Job>
Job Refiner::Supplied(Job job, int count) {
  if (job.deformed.scale > 1 || !images_.has_bands()) return job;
  images_.Supply(count, [&](const RowCheck& check) { return Note{job, check}; });
  job.references = images_.References(0);
  job.deformed = images_.current().AsDeformed(0);
  return job;
}

template <class TeamTask, class Detail>
void Refiner::RunTeams(const RefineTask& task, Detail detail) {
  backend_.RunTeams({TeamTask{Supplied<NoteRefinedRows>(task, task.count), detail},
                     task.interpolant, task.side()},
                    task.count);
}

void Refiner::Run(RefineTask task) {
  const float team_reach = kTeamReachPx * static_cast<float>(task.deformed.scale);
  if (task.region.sectors != nullptr) {
    // With room for a sector that has stretched by half in a later reference.
    task.radius =
        2 + static_cast<int>(1.5F * std::min(farthest_, team_reach)) / task.deformed.scale;
  }
  backend_.Refine(Supplied<NoteRefinedRows>(task, task.count));
  if (task.region.sectors == nullptr || farthest_ <= team_reach) return;
  std::vector<int> listed(task.count);
  backend_.Download(listed.data(), task.list, listed.size() * sizeof(int));
  for (const int i : listed) {
    if (sectors_[i].reach > team_reach) large_sectors_.Refine(task, i, sectors_[i]);
  }
}

SearchBatch Refiner::BatchAt(const PointList& points, int level, int reach) {
  constexpr int kMostRadius = 64;
  int radius = level > 0 ? kCoarseRadius : kCheckRadius;
  if (!sectors_.empty()) radius = std::min(1 + (static_cast<int>(farthest_) >> level), kMostRadius);
  return {.references = images_.References(level),
          .deformed = images_.current().Pixels(level),
          .region = points.region,
          .points = points.points,
          .tracks = points.tracks,
          .trials = points.trials,
          .list = points.list,
          .radius = radius,
          .reach = reach};
}

void Refiner::Search(const PointList& points, int level, int reach) {
  correlator_.Search(Supplied<NoteSearchedRows>(BatchAt(points, level, reach), points.count),
                     points.count, std::min(static_cast<float>(options_.min_zncc), 0.7F) / 2,
                     points.in_wave);
}

void Refiner::RejectRepeats(const PointList& points) {
  constexpr int kLongestPeriod = 48;
  PointList rivals = points;
  rivals.trials = rivals_.Reserve(backend_, count_);
  backend_.Run(CopyTrials{points.list, points.trials, rivals.trials}, points.count, 1);
  // What lies beyond the user's search radius is no rival.
  const int reach = std::min(kLongestPeriod, 2 * options_.search.value_or(kLongestPeriod));
  const int level = !sectors_.empty() && farthest_ < kCheckRadius ? 0 : 1;
  SearchBatch batch = BatchAt(rivals, level, reach >> level);
  batch.blind = 2.5F;
  correlator_.Search(Supplied<NoteSearchedRows>(batch, points.count), points.count, 0.7F,
                     points.in_wave);
  Descend(rivals, level);
  Finish(rivals, true);
  backend_.Run(RejectRivalled{points.list, rivals.trials, points.trials}, points.count, 1);
}

void Refiner::Descend(const PointList& points, int level) {
  for (; level > 0; --level) Run(RoughTask(points, level, kCoarseRadius));
}

void Refiner::Check(const PointList& points) { Run(RoughTask(points, 0, kCheckRadius)); }

void Refiner::FitQuadratic(const PointList& points) {
  RefineTask task = RoughTask(points, 0, options_.subset / 2);
  task.model = Model::kQuadratic;
  task.limits.falloff = limits_[0].falloff;
  Run(task);
}

SolveLimits Refiner::WithNoise(SolveLimits limits) const {
  limits.gradient_noise_gain *= images_.noise().gradient_share;
  limits.filter_gain = images_.noise().variance_gain;
  limits.least_variance = images_.noise().least_variance;
  return limits;
}

RefineTask Refiner::FinalTask(const PointList& points, bool is_quadratic) {
  RefineTask task = RoughTask(points, 0, options_.subset / 2);
  task.model = is_quadratic ? Model::kQuadratic : options_.model;
  task.limits = WithNoise(limits_.at(is_quadratic ? 1 : 0));
  return task;
}

RefineTask Refiner::Roughly(const RefineTask& task) {
  RefineTask rough = task;
  rough.limits = RoughTask({}, 0, task.radius).limits;
  return rough;
}

void Refiner::Finish(const PointList& points, bool cached, Iteration* trace) {
  const auto run = [&](RefineTask task) {
    task.trace = trace;
    Run(task);
  };
  run(UsualTask(points, cached));
  ForChosenGroups(points, run);
}

void Refiner::FinishLeniently(const PointList& points) {
  ForEachGroup(points, [&](RefineTask task) {
    task.limits.min_zncc = Min(task.limits.min_zncc, 0.35F);
    Run(task);
  });
}

// The first line comes from a borrowed warp. Solving beside it gives the warp to judge it by.
void Refiner::Split(const PointList& points, bool known) {
  ForEachGroup(points, [&](const RefineTask& task) {
    if (!known) RunTeams<SplitSearch>(task, false);
    Run(Roughly(task));
    RunTeams<SplitSearch>(task, true);
    Run(task);
  });
}

// In powers of two: waves differ in size, and each allocation stalls a GPU.
std::uint32_t* Refiner::ReserveMasks(const RefineTask& task, int each) {
  return masks_.Reserve(backend_, std::bit_ceil(std::size_t{1} * each * task.count *
                                                Scratch::MaskWords(task.side())));
}

// Each round finds the pixels anew, so one that a poor start made look bad comes back.
void Refiner::Trim(const PointList& points) {
  using enum Trimming::Round;
  ForEachGroup(points, [&](RefineTask task) {
    task.masks = ReserveMasks(task, 1);
    for (const Trimming::Round round : {kFirst, kMiddle, kLast}) {
      RunTeams<Trimming>(task, round);
      Run(round == kLast ? task : Roughly(task));
    }
  });
}

void Refiner::Shade(const PointList& points) {
  ForEachGroupEnlarging(points, true, [&](RefineTask task) {
    task.masks = ReserveMasks(task, 2);
    // Pixels that were chosen because they fit prove less than others.
    task.limits.window_share *= 0.75F;
    RunTeams<Shading>(task, Roughly(task).limits);
  });
}

}  // namespace fleck::kernels

#include "kernels/engine.h"

#include <algorithm>

#include "kernels/subset/normal.h"
#include "models/deformation/models.h"

namespace fleck {
namespace {

// Templates and subsets on the coarse levels have this radius, in their own pixels.
constexpr int kCoarseRadius = 10;

// A find is checked with a subset of at least this radius: a small one matches in many places.
constexpr int kCheckRadius = 15;

std::size_t NormalBytes(Model model) {
  return VisitModel(model, []<class M>(M) { return sizeof(Normal<M>); });
}

}  // namespace

Engine::Engine(std::unique_ptr<Backend> backend, const Settings& settings, const Layout& layout,
               int first, int end)
    : backend_(std::move(backend)),
      settings_(settings),
      reference_(*backend_, settings.interp, settings.color),
      deformed_(*backend_, settings.interp, settings.color),
      correlator_(*backend_) {
  Backend& device = *backend_;
  const std::size_t count = layout.points->size();
  const int radius = settings.subset / 2;
  region_ = {clearance_.Upload(device, layout.clearance.pixels), layout.clearance.width,
             layout.clearance.height};
  state_ = {.count = static_cast<int>(count),
            .first_owned = first,
            .end_owned = end,
            .radius = static_cast<float>(radius),
            .order = OrderOf(settings.model),
            .region = region_,
            .points = points_.Upload(device, *layout.points),
            .neighbours = neighbours_.Upload(device, layout.neighbours),
            .on_specimen = on_specimen_.Upload(device, layout.on_specimen),
            .tracks = tracks_.Reserve(device, count),
            .results = results_.Reserve(device, count),
            .trials = trials_.Reserve(device, count),
            .starts = starts_.Reserve(device, count),
            .waves = waves_.Reserve(device, count),
            .marks = marks_.Reserve(device, count),
            .flags = flags_.Reserve(device, count)};
  seed_order_.Upload(device, layout.seed_order);
  list_.Reserve(device, count);
  has_normal_.Reserve(device, count);
  normals_.Reserve(device, count * NormalBytes(settings.model));
}

void Engine::SetReference(const Tile& tile, const Warp& motion, const Point& centre) {
  reference_.Load(tile);
  reference_.AsReference(0);
  backend_->Zero(has_normal_.data(), state_.count);
  RunOnAll(StartTracks{state_, motion, centre});
}

void Engine::BeginFrame(const Tile* tile) {
  if (tile != nullptr) {
    deformed_.Load(*tile);
    deformed_.AsDeformed(0);
  }
  wave_ = 0;
  RunOnAll(OpenFrame{state_});
}

ReferenceViews Engine::References(int level) {
  ReferenceViews views;
  views.levels[0] = reference_.AsReference(level);
  return views;
}

// A task whose results are guesses for a finer one.
RefineTask Engine::TaskAt(int level, int radius) {
  const Interpolant interpolant = deformed_.InterpolantAt(level);
  return {.model = OrderOf(settings_.model) > 1 ? Model::kAffine : settings_.model,
          .interpolant = interpolant,
          .limits = {.max_iterations = 30,
                     .tolerance = 0.03F,
                     .min_zncc = std::min(static_cast<float>(settings_.min_zncc), 0.6F),
                     .max_sigma = kInfinity,
                     .slope_noise_gain = NoiseGain(SplineSlope(interpolant)),
                     .nearest = interpolant == Interpolant::kNearest},
          .radius = radius,
          .references = References(level),
          .deformed = deformed_.AsDeformed(level),
          .region = region_,
          .list = list_.data(),
          .count = listed_,
          .points = state_.points,
          .tracks = state_.tracks,
          .trials = state_.trials};
}

RefineTask Engine::FinalTask() {
  RefineTask task = TaskAt(0, settings_.subset / 2);
  task.model = settings_.model;
  task.limits.max_iterations = settings_.max_iterations;
  task.limits.tolerance = static_cast<float>(settings_.tolerance);
  task.limits.min_zncc = static_cast<float>(settings_.min_zncc);
  task.limits.max_sigma = static_cast<float>(settings_.max_sigma);
  task.normals = normals_.data();
  task.has_normal = has_normal_.data();
  return task;
}

int Engine::SelectFlagged(const int* order) {
  listed_ = backend_->Select(state_.flags, order, state_.count, list_.data());
  return listed_;
}

int Engine::SolveListed(bool from_neighbours, bool keeps_failures) {
  if (listed_ > 0) {
    backend_->Refine(FinalTask());
    backend_->Run(AcceptTrials{state_, list_.data(), wave_, from_neighbours, keeps_failures},
                  listed_, 1);
  }
  return listed_;
}

int Engine::TryTracks(bool at_rest) {
  ++wave_;
  RunOnAll(ProposeFromTrack{state_, at_rest});
  SelectFlagged();
  return SolveListed(false, true);
}

int Engine::TryNeighbours() {
  RunOnAll(ProposeFromNeighbours{state_, ++wave_});
  SelectFlagged();
  return SolveListed(true, true);
}

std::vector<int> Engine::ChooseSeeds(int level, int most) {
  RunOnAll(FlagForSearch{state_, level});
  std::vector<int> seeds;
  list_.Download(*backend_, std::min(SelectFlagged(seed_order_.data()), most), seeds);
  return seeds;
}

int Engine::TrySearch(const SearchPlan& plan, std::span<const int> seeds) {
  ++wave_;
  // Every worker marks all the seeds as searched, and keeps its own at the head of the list.
  std::vector<int> own_first(seeds.begin(), seeds.end());
  const auto others = std::ranges::stable_partition(own_first, [&](int i) { return state_.Owns(i); });
  listed_ = static_cast<int>(own_first.size() - others.size());
  list_.Upload(*backend_, own_first);
  backend_->Run(BeginSearch{state_, list_.data(), plan.level}, static_cast<int>(seeds.size()), 1);
  if (listed_ == 0) return 0;

  if (plan.reach > 0) {
    correlator_.Search({.references = References(plan.level),
                        .deformed = deformed_.Pixels(plan.level),
                        .region = region_,
                        .points = state_.points,
                        .tracks = state_.tracks,
                        .trials = state_.trials,
                        .list = list_.data(),
                        .radius = plan.level > 0 ? kCoarseRadius : kCheckRadius,
                        .reach = plan.reach},
                       listed_, std::min(static_cast<float>(settings_.min_zncc), 0.7F) / 2);
  }
  for (int level = plan.level; level > 0; --level) backend_->Refine(TaskAt(level, kCoarseRadius));
  if (settings_.subset / 2 < kCheckRadius) backend_->Refine(TaskAt(0, kCheckRadius));
  return SolveListed(false, false);
}

int Engine::CountSolvedInWave() {
  RunOnAll(FlagSolvedInWave{state_, wave_});
  return SelectFlagged();
}

std::vector<Change> Engine::ExportChanges() {
  backend_->Run(GatherChanges{state_, list_.data(), changes_.Reserve(*backend_, listed_)}, listed_,
                1);
  std::vector<Change> changes;
  changes_.Download(*backend_, listed_, changes);
  return changes;
}

void Engine::ImportChanges(std::span<const Change> changes) {
  backend_->Run(ApplyChanges{state_, changes_.Upload(*backend_, changes)},
                static_cast<int>(changes.size()), 1);
}

void Engine::EndFrame(bool first_motion) {
  RunOnAll(FlagOutliers{state_});
  RunOnAll(CloseFrame{state_, first_motion});
}

void Engine::Download(Field& field) {
  results_.Download(*backend_, state_.count, field.results);
  tracks_.Download(*backend_, state_.count, field.tracks);
}

void Engine::RefineFromStarts() {
  RunOnAll(ProposeStarts{state_, list_.data()});
  listed_ = state_.count;
  backend_->Zero(has_normal_.data(), state_.count);
  backend_->Refine(FinalTask());
}

std::vector<PointResult> Engine::Trials() {
  std::vector<PointResult> trials;
  trials_.Download(*backend_, state_.count, trials);
  return trials;
}

std::vector<Iteration> Engine::Trace(int point, const Warp& start) {
  PointResult trial{.warp = start, .status = Status::kOk};
  backend_->Upload(state_.trials + point, &trial, sizeof(trial));
  list_.Upload(*backend_, std::span(&point, 1));
  listed_ = 1;
  Buffer<Iteration> trace;
  RefineTask task = FinalTask();
  task.trace = trace.Reserve(*backend_, settings_.max_iterations);
  backend_->Refine(task);
  backend_->Download(&trial, state_.trials + point, sizeof(trial));
  std::vector<Iteration> steps;
  trace.Download(*backend_, trial.iterations, steps);
  return steps;
}

}  // namespace fleck

// One worker: prepared pictures, per-reference caches and the points' state across frames, all on
// its device. The solver orders the rungs; each runs here, and only counts come back.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernels/correlator.h"
#include "kernels/layout.h"
#include "kernels/picture.h"
#include "models/settings.h"

namespace fleck {

// A search by correlation at one pyramid level, whose finds are then solved coarse to fine.
struct SearchPlan {
  int level = 0;
  int reach = 0;  // In pixels of that level. With 0 the prediction itself is taken down.
};

class Engine {
 public:
  // Of the layout's points, this worker solves those from `first` to before `end`.
  Engine(std::unique_ptr<Backend> backend, const Settings& settings, const Layout& layout,
         int first, int end);

  [[nodiscard]] Backend& backend() { return *backend_; }

  // Begins a series. `motion`, about `centre`, is where the points are first expected.
  void SetReference(const Tile& tile, const Warp& motion, const Point& centre);

  // Begins a frame, with every point open. Without a tile, no point can be solved in it.
  void BeginFrame(const Tile* tile);

  // The rungs. Each is one wave, and returns how many points it tried.
  int TryTracks(bool at_rest);
  int TryNeighbours();
  int TrySearch(const SearchPlan& plan, std::span<const int> seeds);

  // Up to `most` open points, spread out, that have had no search at this level.
  std::vector<int> ChooseSeeds(int level, int most);

  [[nodiscard]] int CountSolvedInWave();

  // What the last wave changed here, and what it changed on other workers.
  std::vector<Change> ExportChanges();
  void ImportChanges(std::span<const Change> changes);

  // Rejects outliers and carries the tracks forward.
  void EndFrame(bool first_motion);
  void Download(Field& field);

  // Refinement alone, with no ladder and no cached matrix: every point from a start of its own.
  void SetStarts(std::span<const Warp> starts) { starts_.Upload(*backend_, starts); }
  void RefineFromStarts();
  std::vector<PointResult> Trials();

  // The steps that one point takes in the current frame from `start`, a total warp.
  std::vector<Iteration> Trace(int point, const Warp& start);

 private:
  RefineTask TaskAt(int level, int radius);
  RefineTask FinalTask();
  ReferenceViews References(int level);
  int SelectFlagged(const int* order = nullptr);
  int SolveListed(bool from_neighbours, bool keeps_failures);
  void RunOnAll(const Stage& stage) { backend_->Run(stage, state_.count, 1); }

  std::unique_ptr<Backend> backend_;  // First, so that it outlives its memory.
  Settings settings_;
  RegionView region_;
  StateView state_;
  int wave_ = 0;
  int listed_ = 0;  // Entries of list_ that the last wave tried.

  Picture reference_;
  Picture deformed_;
  Correlator correlator_;

  Buffer<std::uint8_t> clearance_, on_specimen_, flags_, has_normal_;
  Buffer<Point> points_;
  Buffer<Neighbours> neighbours_;
  Buffer<int> seed_order_, waves_, list_;
  Buffer<Track> tracks_;
  Buffer<PointResult> results_, trials_;
  Buffer<Warp> starts_;
  Buffer<Marks> marks_;
  Buffer<std::byte> normals_;
  Buffer<Change> changes_;
};

}  // namespace fleck

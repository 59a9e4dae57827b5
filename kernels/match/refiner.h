// Coarse-to-fine matching on an image pyramid (Bergen et al. 1992): each level's warp is the
// initial guess of the next finer one. It takes a list of points from their initial guesses to
// their results, down the pyramid or split.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "kernels/backend/layout.h"
#include "kernels/image/image_set.h"
#include "kernels/match/large_sector.h"
#include "kernels/match/matcher.h"
#include "kernels/search/correlator.h"

namespace fleck::kernels {

class Refiner {
 public:
  Refiner(Backend& backend, ImageSet& images, const MatchOptions& options, const Layout& layout,
          const RegionView& region);

  LargeSectors& large_sectors() { return large_sectors_; }

  void ForgetNormals();
  // Those that the settings and the noise give.
  [[nodiscard]] SolveLimits UsualLimits() const { return WithNoise(limits_[0]); }

  // Moves each trial to the best position within `reach` pixels of a level.
  void Search(const PointList& points, int level, int reach);

  // Solves roughly on each level from `level` down to the last but one.
  void Descend(const PointList& points, int level);

  // Solves with a subset large enough to be sure of a match: a small one matches in many places.
  void Check(const PointList& points);

  // Solves roughly with the usual subset and the quadratic shape function.
  void FitQuadratic(const PointList& points);
  // Solves as the settings say. Only the layout's own points may use `cached` normal equations.
  void Finish(const PointList& points, bool cached, Iteration* trace = nullptr);

  // The same with cached equations. With --adapt, a subset that lacks texture is enlarged.
  void FinishOrEnlarge(const PointList& points);
  // Solves however weakly the images correlate, and gives each trial its uncertainty.
  void FinishLeniently(const PointList& points);
  // Fails the solved trials whose pattern repeats nearby.
  void RejectRepeats(const PointList& points);

  // Finds each trial's split, and solves its own side. A `known` one is only checked and moved.
  void Split(const PointList& points, bool known);
  // Solves each trial without the pixels that do not move with it.
  void Trim(const PointList& points);
  // The same under light that has changed unevenly. With --adapt, a subset may grow along a strip.
  void Shade(const PointList& points);

 private:
  [[nodiscard]] SolveLimits WithNoise(SolveLimits limits) const;
  RefineTask RoughTask(const PointList& points, int level, int radius);
  RefineTask FinalTask(const PointList& points, bool is_quadratic);
  // The same work, once the images have the rows that it may read.
  template <class Note, class Job>
  Job Supplied(Job job, int count);
  void Run(RefineTask task);
  template <class TeamTask, class Detail>
  void RunTeams(const RefineTask& task, Detail detail);
  // Calls `work` with a final task for the trials that have no choice of subset, and then with one
  // for each group of those that have.
  using Work = std::function<void(const RefineTask&)>;
  void ForEachGroup(const PointList& points, const Work& work);
  void ForChosenGroups(const PointList& points, const Work& work);
  // The same, and with --adapt again with a larger subset for the trials that lack texture.
  // A cure uses no cached equations.
  void ForEachGroupEnlarging(const PointList& points, bool is_cure, const Work& work);
  std::uint32_t* ReserveMasks(const RefineTask& task, int each);
  RefineTask UsualTask(const PointList& points, bool cached);
  // Of the listed points, those that a stage has flagged.
  PointList Flagged(const PointList& points, Buffer<int>& list);
  // The same task, as far as a guess needs it.
  RefineTask Roughly(const RefineTask& task);
  SearchBatch BatchAt(const PointList& points, int level, int reach);

  Backend& backend_;
  ImageSet& images_;
  MatchOptions options_;
  SubsetLadder ladder_;
  // Those that the settings give, and the same for the quadratic shape function.
  std::array<SolveLimits, 2> limits_;
  std::size_t count_;
  std::vector<Sector> sectors_;
  float farthest_ = 0;  // Of any sector.
  Correlator correlator_;
  LargeSectors large_sectors_;
  Buffer<std::byte> normals_;
  Buffer<int> normal_stamps_;
  Buffer<PointResult> rivals_, starts_;
  Buffer<std::uint8_t> flags_;
  Buffer<int> chosen_, group_, still_starved_;
  Buffer<std::uint32_t> masks_;
};

}  // namespace fleck::kernels

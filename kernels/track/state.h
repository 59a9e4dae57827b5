// The points' state on the device, as the stages see it.
#pragma once

#include "kernels/backend/layout.h"
#include "kernels/backend/subset_ladder.h"
#include "kernels/backend/views.h"
#include "models/data/grid_index.h"

namespace fleck::kernels {

// Which open points a search is for. One that stays lost while others are solved is searched for
// ever more rarely; its track and its neighbours are still tried in every frame.
enum class Due : std::uint8_t { kNewlyLost, kScheduled, kAll };

// Which points are counted.
enum class PointState : std::uint8_t { kOpen, kSolved, kSolvedInWave, kBesideJump };

// What one worker tells the others of a point after a wave.
struct Change {
  PointResult result;
  int index = 0;  // In the whole layout.
  int wave = 0;
};

// How far a point has come in the current frame.
struct Marks {
  std::uint16_t asked = 0;       // One bit for each neighbour, near then far, that was considered.
  std::uint16_t searched = 0;    // One bit for each kind of search that it has had.
  std::uint16_t split_from = 0;  // One bit for each neighbour that a split began from, then itself.
  bool tried = false;            // `starts` holds a start.
  bool borrowed = false;         // It has tried a neighbour's warp.
  std::uint16_t trimmed_from = 0;  // As `split_from`, for trimming.
  std::uint16_t shaded_from = 0;   // Likewise, for a match under uneven light.
  SubsetChoice probed;             // The last richer subset that it has tried.
  bool is_enriching = false;       // That one was taken, so the next is tried too.
  std::uint8_t climbs = 0;         // How often it has begun to try richer subsets.
};

// Of the points that a worker holds. It solves those from `first_owned` to before `end_owned`.
struct StateView {
  int count = 0;
  int first_owned = 0;
  int end_owned = 0;
  float radius = 0;  // Of a subset.
  int order = 0;     // Of the shape function.
  SubsetLadder ladder;
  RegionView region;
  GridView grid;   // It has cells only if the points have a skeleton.
  int stride = 0;  // Of the skeleton, in steps.

  const Point* points = nullptr;
  const Neighbours* neighbours = nullptr;
  const Neighbours* far_neighbours = nullptr;
  const std::uint8_t* on_specimen = nullptr;
  Track* tracks = nullptr;
  // For a point that is trying a newer reference, its track as it was; or the other way round.
  Track* other_tracks = nullptr;
  std::uint8_t* on_trial = nullptr;  // `tracks` has the newer one.
  PointResult* results = nullptr;    // The best so far.
  PointResult* trials = nullptr;
  Warp* starts = nullptr;  // The last start that was tried.
  // The wave in which the point's warp became one to pass on, or 0: it is ok, or it has been
  // carried out of the image. A wave reads only what earlier waves wrote.
  int* waves = nullptr;
  Marks* marks = nullptr;
  std::uint8_t* flags = nullptr;  // A stage's answer, for Backend::Select.

  [[nodiscard]] FLECK_HD bool Owns(int i) const { return i >= first_owned && i < end_owned; }
  [[nodiscard]] FLECK_HD bool IsOpen(int i) const { return on_specimen[i] != 0 && waves[i] == 0; }

  // It has failed for want of texture, though larger subsets were tried: now, or when it was first
  // lost. No search, cure or other reference would give it more.
  [[nodiscard]] FLECK_HD bool IsBarren(int i) const {
    const bool has_never_matched = tracks[i].best_zncc == 0 && tracks[i].frames_missed > 0;
    return !results[i].ok() && results[i].is_starved &&
           (ladder.IsEnlarged(results[i].choice) || has_never_matched);
  }

  [[nodiscard]] FLECK_HD bool has_sectors() const { return region.sectors != nullptr; }

  [[nodiscard]] FLECK_HD bool IsOnSkeleton(int i) const {
    const int spacing = stride * grid.step;
    return static_cast<int>(points[i].x) % spacing == 0 &&
           static_cast<int>(points[i].y) % spacing == 0;
  }

  // Near ones first.
  [[nodiscard]] FLECK_HD int Neighbour(int i, int k) const {
    return k < kNeighbours ? neighbours[i][k] : far_neighbours[i][k - kNeighbours];
  }

  // Of the subset with which a point is solved now.
  [[nodiscard]] FLECK_HD float RadiusOf(int i) const {
    const int half = results[i].choice.subset / 2;
    return half > 0 ? static_cast<float>(half) : radius;
  }

  // Whether two points are so near that their subsets share many pixels. Sectors share none.
  [[nodiscard]] FLECK_HD bool AreWithin(int i, int j, float radii) const {
    const auto [dx, dy] = Offset(i, j);
    return !has_sectors() && Max(std::abs(dx), std::abs(dy)) <= radii * radius;
  }

  // From point `from` to point `to`, in frame 0.
  [[nodiscard]] FLECK_HD std::array<float, 2> Offset(int from, int to) const {
    return {static_cast<float>(points[to].x - points[from].x),
            static_cast<float>(points[to].y - points[from].y)};
  }

  [[nodiscard]] FLECK_HD bool IsNewStart(int i, const Warp& start) const {
    constexpr float kSameStartPx = 0.5F;
    return !marks[i].tried ||
           !(LargestMove<1>(Difference(start, starts[i]), radius, radius) < kSameStartPx);
  }

  // Takes back what was found for a point in this frame, so that every strategy may try it anew.
  FLECK_HD void Reopen(int i, Status status) const {
    results[i].status = status;
    waves[i] = 0;
    marks[i] = {};
    tracks[i].unsplit_zncc = tracks[i].uncured_zncc = 1;
  }

  FLECK_HD void Try(int i, const Warp& start) const {
    trials[i] = {.warp = start, .status = Status::kOk, .choice = tracks[i].choice};
    starts[i] = start;
    marks[i].tried = true;
  }
};

}  // namespace fleck::kernels

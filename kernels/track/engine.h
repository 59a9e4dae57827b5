// One worker's points: their state across frames and their caches, all on its device. The solver
// orders the strategies; each runs here, and only counts come back. Callers number the points as
// the whole layout does, and the device numbers them from the first that it holds.
#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kernels/match/refiner.h"
#include "kernels/track/assignment.h"
#include "kernels/track/state.h"
#include "kernels/track/station.h"

namespace fleck::kernels {

class Census;
class Sharpener;
struct Previous;

// A search by correlation at one pyramid level, whose finds are then solved coarse to fine.
struct SearchPlan {
  int level = 0;
  int reach = 0;      // In pixels of that level. With 0 the prediction itself is taken down.
  unsigned kind = 0;  // One bit of 16; a point has each kind of search once a frame. Or none.
  float degrees = 0;  // The template is rotated by this.
};

// A position in a reference that need not be one of the layout's points, and a guess at its motion.
struct Anchor {
  Point point;  // In frame 0.
  Track track;
  Warp start;
};

// The points' state between two waves, on the host.
struct Snapshot {
  std::vector<PointResult> results;
  std::vector<Track> tracks;
  std::vector<Neighbours> neighbours;
};

class Engine {
 public:
  // `held` has the points that the assignment says it holds.
  Engine(std::shared_ptr<Station> station, const EngineOptions& options, const Layout& held,
         const Assignment& assignment);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // The others sum their share of each large sector's pixels for this one.
  void ShareSectorsWith(std::span<const std::unique_ptr<Engine>> others, Balance& balance);

  // For the length of a wave in which other workers take part; otherwise null.
  void SetCensus(Census* census) { census_ = census; }

  // The time that it has spent waiting for other workers since the last call.
  double TakeIdleSeconds() { return std::exchange(idle_seconds_, 0); }

  [[nodiscard]] const Assignment& assignment() const { return assignment_; }
  [[nodiscard]] Backend& backend() { return *backend_; }
  [[nodiscard]] ImageSet& images() { return images_; }
  [[nodiscard]] bool has_skeleton() const { return state_.stride > 0; }

  // Begins a series. `motion`, about `centre`, is where the points are first expected.
  void SetReference(const HostImage& host_image, const Warp& motion, const Point& centre);

  // Goes on from the tracks of an earlier run, whose `kept` references have been loaded.
  void Restore(std::span<const Track> tracks, int frame,
               const std::array<int, kMaxReferences>& kept);

  // These fill in the entries of its own points. The spans begin at point `first`, or at 0.
  void ReadTracks(std::span<Track> tracks, int first = 0);
  void ReadResults(std::span<PointResult> results);
  void ReadTrials(std::span<PointResult> trials);
  void ReadNeighbours(std::span<Neighbours> neighbours);
  // Takes the tracks of the points that it holds.
  void WriteTracks(std::span<const Track> tracks, int first = 0);

  // Begins a frame, with every point open. Without an image, no point can be solved in it.
  void BeginFrame(int frame, const HostImage* host_image);

  // Leaves only the `kept` references; the points of others move to the previous image.
  void MoveReferences(const std::array<int, kMaxReferences>& kept);

  // Gives open points the previous image as their reference, on trial. Returns how many it holds.
  // If any worker has one, all must call ImageSet::UsePrevious. So they must before they try the
  // other reference, if any counts a point that has one.
  int OfferPrevious();
  int CountOtherReferences();

  // The strategies. Each is one wave, and returns how many points it tried.
  int TryTracks(bool at_rest);
  int TryNeighbours();
  // These three are for an engine that has a skeleton. The last gives the shared matcher a crowd.
  int TrySkeletonTracks();
  int TrySkeletonNeighbours(bool from_seeds);
  int TryBetween(bool has_predictions);
  int TrySearch(const SearchPlan& plan, std::span<const int> seeds);
  int TryStarts(std::span<const int> seeds, std::span<const Warp> starts,
                bool rejects_repeats = true);
  int TrySplits(bool known_only);
  int TryLoneLines();  // Takes back the splits that nothing bears out.
  int TryRicher();
  int TryLarger();           // For the points that are only just precise enough.
  int SpareCurvedSubsets();  // From trimming. It changes no result.
  int TryTrimming();
  int TryShading();
  int TryOtherReference();
  int TryFirstImage();
  int BarUnearned();  // Points whose later reference is not borne out go back to the first image.

  // Every worker must make this call alike. It calls points ambiguous; unless they are `closed`,
  // they are open again.
  void RevokeMatches(std::span<const int> points, bool closed);

  // Up to `most` of its own open points, spread out, that have had no search of this kind.
  std::vector<int> ChooseSeeds(unsigned kind, Due due, int most);

  [[nodiscard]] int Count(PointState kind);  // Of its own.

  // Solves anchors from a level down. They change no point.
  std::vector<PointResult> Verify(std::span<const Anchor> anchors, int level);

  // What the last wave changed in the borders that other workers hold, and in its own borders.
  void ExportChanges();
  [[nodiscard]] bool NeedsChanges(const Engine& other) const;
  void ImportChanges(const Engine& other);

  // These end a frame. The second carries the tracks forward and sharpens, if the settings say so.
  void RejectDoubtful();
  void CloseTracks(bool first_motion, bool any_solved);

  // Refinement alone, with no initial-guess strategies and no cached matrix: every point from a
  // start of its own.
  void SetStarts(std::span<const Warp> starts);
  void RefineFromStarts();

  // The steps that one point takes in the current frame from `start`, a total warp.
  std::vector<Iteration> Trace(int point, const Warp& start);

 private:
  [[nodiscard]] PointList Listed() const;
  [[nodiscard]] Previous PreviousFrame() const;
  int SelectFlagged(const int* order = nullptr);
  int SelectWave();  // The same, and learns how many all workers have.
  [[nodiscard]] int CountOnAll(int count);
  // Those of the points that lie in `range`, as the device numbers them.
  [[nodiscard]] std::vector<int> Within(const Range& range, std::span<const int> points) const;
  void ListOwn(std::span<const int> seeds);
  template <class T>
  void ReadOwn(const T* device, std::span<T> host, int first);
  void ForgetCaches();
  void Measure(bool has_crowd);
  int SolveListed(bool from_neighbours, bool has_crowd = false);
  int SolveFinds(bool searched);
  void RunOnAll(const Stage& stage) { backend_->Run(stage, state_.count, 1); }

  std::shared_ptr<Station> station_;  // First, so that it outlives its memory.
  Backend* backend_;
  ImageSet& images_;
  Assignment assignment_;
  EngineOptions options_;
  StateView state_;
  int frame_ = 0;
  int wave_ = 0;
  int spread_wave_ = 0;     // The last in which neighbours were asked.
  int enriching_wave_ = 0;  // The last in which richer subsets were tried.
  int listed_ = 0;          // Entries of list_ that the last wave tried.
  int in_wave_ = 0;         // Those of all workers.
  Census* census_ = nullptr;
  double idle_seconds_ = 0;
  bool changed_tracks_ = false;  // Since the last export.

  Buffer<std::uint8_t> on_specimen_, on_trial_, flags_, crowd_;
  Refiner refiner_;
  std::vector<std::unique_ptr<Matcher>> matchers_;
  std::unique_ptr<Sharpener> sharpener_;

  Buffer<Point> points_;
  Buffer<Neighbours> neighbours_, far_neighbours_;
  Buffer<int> seed_order_, waves_, list_, cells_, in_borders_;
  Buffer<Track> tracks_, other_tracks_, first_tracks_, passed_tracks_;
  Buffer<PointResult> results_, trials_;
  Buffer<Warp> starts_;
  Buffer<Marks> marks_;
  Buffer<Change> changes_;
  std::pmr::vector<Change> exported_{backend_->HostMemory()};
  std::pmr::vector<Track> exported_tracks_{backend_->HostMemory()};
};

}  // namespace fleck::kernels

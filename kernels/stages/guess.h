// The stages that give points a start, and the one that accepts what became of it.
#pragma once

#include "kernels/stages/agreement.h"

namespace fleck {

// One more frame of the same movement in space: exact for a steady shift, turn or stretch.
FLECK_HD Warp Advance(const Warp& last, const Warp& velocity) {
  return Chain(last, Recentre<1>(velocity, velocity.u[0], velocity.v[0]));
}

// Where a point is expected. A velocity is trusted over a gap of two frames at most.
FLECK_HD Warp Predict(const Track& track) {
  Warp warp = track.last;
  Warp velocity = track.velocity;
  for (int frame = 0; track.frames_lost <= 2 && frame <= track.frames_lost; ++frame) {
    warp = Advance(warp, velocity);
    velocity = Recentre<1>(velocity, velocity.u[0], velocity.v[0]);
  }
  return warp;
}

// Sets every track to one motion, given about `centre`.
struct StartTracks {
  StateView state;
  Warp motion;
  Point centre;

  FLECK_HD void operator()(int i) const {
    const Warp warp = Recentre(motion, static_cast<float>(state.points[i].x - centre.x),
                               static_cast<float>(state.points[i].y - centre.y));
    state.tracks[i] = {.last = warp, .rotation_deg = RotationDegrees(warp)};
  }
};

struct OpenFrame {
  StateView state;

  FLECK_HD void operator()(int i) const {
    const auto [x, y] = state.points[i];
    const bool in_picture = state.region.Covers(NearestPixel(x), NearestPixel(y));
    const Status if_idle = in_picture ? Status::kNoTexture : Status::kOutside;
    state.results[i] = {.status = state.on_specimen[i] != 0 ? Status::kLowCorrelation : if_idle};
    state.waves[i] = 0;
    state.marks[i] = {};
  }
};

// Lists every point, with the start that is stored for it.
struct ProposeStarts {
  StateView state;
  int* list = nullptr;

  FLECK_HD void operator()(int i) const {
    state.Try(i, state.starts[i]);
    list[i] = i;
  }
};

// Flags the open points that have a new start in their own history.
struct ProposeFromTrack {
  StateView state;
  bool at_rest = false;  // The last good warp, rather than its prediction.

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    if (!state.Owns(i) || !state.IsOpen(i)) return;
    const Warp start = at_rest ? state.tracks[i].last : Predict(state.tracks[i]);
    if (!state.IsNewStart(i, start)) return;
    state.Try(i, start);
    state.flags[i] = 1;
  }
};

// Flags the points that have a new start from a neighbour: those that are not solved, and those
// that a better neighbour contradicts. The surest neighbour goes first, and of equals the first.
struct ProposeFromNeighbours {
  StateView state;
  int wave = 0;

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    if (!state.Owns(i) || state.on_specimen[i] == 0) return;
    unsigned asked = state.marks[i].asked;
    int best = -1;
    float best_doubt = kInfinity;
    for (int k = 0; k < kNeighbours; ++k) {
      const int j = state.neighbours[i][k];
      if (j < 0 || state.waves[j] == 0) continue;
      if (state.waves[j] == wave - 1) asked &= ~(1U << k);
      if ((asked >> k & 1U) != 0) continue;
      if (!IsWorthTrying(i, j)) {
        asked |= 1U << k;
        continue;
      }
      const PointResult& other = state.results[j];
      const float doubt = other.ok() ? other.sigma_u + other.sigma_v : 1e9F;
      if (doubt < best_doubt) {
        best = k;
        best_doubt = doubt;
      }
    }
    if (best >= 0) {
      asked |= 1U << best;
      state.Try(i, Extrapolate(state, state.neighbours[i][best], i));
      state.flags[i] = 1;
    }
    state.marks[i].asked = static_cast<std::uint8_t>(asked);
  }

  [[nodiscard]] FLECK_HD bool IsWorthTrying(int i, int j) const {
    const PointResult& own = state.results[i];
    const PointResult& other = state.results[j];
    if (own.ok() && !(other.ok() && other.zncc > own.zncc && !Agree(state, i, j))) return false;
    if (!other.ok() && state.waves[i] != 0) return false;
    const bool unconfirmed = own.status == Status::kOutside && state.waves[i] == 0;
    return unconfirmed || state.IsNewStart(i, Extrapolate(state, j, i));
  }
};

// Flags the points that a search might help: open, not yet searched in this way, and not at the
// fringe of a solved area, where the neighbours' starts were as good as any.
struct FlagForSearch {
  StateView state;
  int kind = 0;

  FLECK_HD void operator()(int i) const {
    bool wanted = state.IsOpen(i) && (state.marks[i].searched >> kind & 1U) == 0;
    for (int k = 0; k < kNeighbours && wanted; ++k) {
      const int j = state.neighbours[i][k];
      if (j < 0 || state.waves[j] == 0) continue;
      const auto [dx, dy] = state.Offset(i, j);
      wanted = Max(std::abs(dx), std::abs(dy)) > state.radius;
    }
    state.flags[i] = wanted ? 1 : 0;
  }
};

// Gives the listed points their predictions, as the starts of a search.
struct BeginSearch {
  StateView state;
  const int* list = nullptr;
  int kind = 0;

  FLECK_HD void operator()(int place) const {
    const int i = list[place];
    state.marks[i].searched |= 1U << kind;
    state.trials[i] = {.warp = Predict(state.tracks[i]), .status = Status::kOk};
  }
};

// Keeps the better of each listed point's trial and its result so far.
struct AcceptTrials {
  StateView state;
  const int* list = nullptr;
  int wave = 0;
  // The starts came from solved neighbours, so a point that they put outside the picture is.
  bool from_neighbours = false;
  bool keeps_failures = false;  // A failed search says nothing about its point.

  FLECK_HD void operator()(int place) const {
    constexpr float kBetter = 1e-4F;
    const int i = list[place];
    const PointResult& trial = state.trials[i];
    PointResult& result = state.results[i];
    if (result.ok() && !(trial.ok() && trial.zncc > result.zncc + kBetter)) return;
    const bool leaves = from_neighbours && trial.status == Status::kOutside && state.waves[i] == 0;
    if (trial.ok() || leaves) {
      result = trial;
      state.waves[i] = wave;
    } else if (keeps_failures && state.waves[i] == 0 && !(result.zncc > trial.zncc)) {
      result = trial;
    }
  }
};

struct FlagSolvedInWave {
  StateView state;
  int wave = 0;

  FLECK_HD void operator()(int i) const { state.flags[i] = state.waves[i] == wave ? 1 : 0; }
};

}  // namespace fleck

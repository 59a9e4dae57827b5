// The stages that give points a start, and the one that accepts what became of it.
#pragma once

#include "kernels/track/agreement.h"

namespace fleck::kernels {

// One more frame of the same movement in space: exact for a steady translation, rotation or
// stretch.
FLECK_HD Warp Advance(const Warp& last, const Warp& velocity) {
  return Chain(last, Recentre<1>(velocity, velocity.u[0], velocity.v[0]));
}

// Where a point is expected. A velocity is trusted over a gap of two frames at most.
FLECK_HD Warp Predict(const Track& track) {
  Warp warp = track.last.warp;
  Warp velocity = track.velocity;
  for (int frame = 0; track.frames_lost <= 2 && frame <= track.frames_lost; ++frame) {
    warp = Advance(warp, velocity);
    velocity = Recentre<1>(velocity, velocity.u[0], velocity.v[0]);
  }
  return warp;
}

// A point that has long been lost, or keeps coming and going, as at the edge of a cover. In most
// frames it gets only its likeliest starts: each further wave would cost as much as a full one.
FLECK_HD bool IsChronic(const Track& track) {
  return (track.frames_missed > 2 && track.frames_missed % 32 != 0) || track.unrest > 2;
}

// Sets every track to one motion, given about `centre`.
struct StartTracks {
  StateView state;
  Warp motion;
  Point centre;

  FLECK_HD void operator()(int i) const {
    const Warp warp = Recentre(motion, static_cast<float>(state.points[i].x - centre.x),
                               static_cast<float>(state.points[i].y - centre.y));
    state.tracks[i] = {.last = {warp}, .rotation_deg = RotationDegrees(warp)};
  }
};

struct OpenFrame {
  StateView state;

  FLECK_HD void operator()(int i) const {
    const auto [x, y] = state.points[i];
    const bool in_image = state.region.Covers(NearestPixel(x), NearestPixel(y));
    const Status if_idle = in_image ? Status::kNoTexture : Status::kOutside;
    state.results[i] = {.status = state.on_specimen[i] != 0 ? Status::kLowCorrelation : if_idle};
    state.waves[i] = 0;
    state.marks[i] = {};
    state.on_trial[i] = 0;
  }
};

// Gives each listed point the start that is stored for it.
struct ProposeStarts {
  StateView state;
  const int* list = nullptr;  // Or null, for all.

  FLECK_HD void operator()(int entry) const {
    const int i = list != nullptr ? list[entry] : entry;
    state.Try(i, state.starts[i]);
  }
};

// Flags the open points that have a new start in their own history.
struct ProposeFromTrack {
  StateView state;
  bool at_rest = false;  // The last good warp, rather than its prediction.
  bool on_skeleton = false;

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    if (!state.Owns(i) || !state.IsOpen(i) || (on_skeleton && !state.IsOnSkeleton(i))) return;
    if (!at_rest && state.tracks[i].last.split.exists()) return;  // Its split is tried first.
    const Warp start = at_rest ? state.tracks[i].last.warp : Predict(state.tracks[i]);
    if (!state.IsNewStart(i, start)) return;
    if (at_rest && IsChronic(state.tracks[i]) && state.marks[i].asked != 0) return;
    state.Try(i, start);
    state.flags[i] = 1;
  }
};

// Flags the points that have a new start from a neighbour: those that are not solved, and those
// that a better neighbour contradicts. The surest neighbour goes first, and of equals the first.
struct ProposeFromNeighbours {
  StateView state;
  int since = 0;  // Results of this wave and later are new.

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    if (!state.Owns(i) || state.on_specimen[i] == 0) return;
    unsigned asked = state.marks[i].asked;
    int best = -1;
    float best_doubt = kInfinity;
    for (int k = 0; k < (state.waves[i] == 0 ? 2 : 1) * kNeighbours; ++k) {
      if (k == kNeighbours && (best >= 0 || asked >> kNeighbours != 0)) break;  // One far try.
      const int j = state.Neighbour(i, k);
      if (j < 0 || state.waves[j] == 0) continue;
      if (k >= kNeighbours && !state.results[j].ok()) continue;
      if (state.waves[j] >= since) asked &= ~(1U << k);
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
      state.marks[i].borrowed = true;
      state.Try(i, Extrapolate(state, state.Neighbour(i, best), i));
      state.flags[i] = 1;
    }
    state.marks[i].asked = static_cast<std::uint16_t>(asked);
  }

  [[nodiscard]] FLECK_HD bool IsWorthTrying(int i, int j) const {
    const PointResult& own = state.results[i];
    const PointResult& other = state.results[j];
    if (own.ok() && !(other.ok() && other.zncc > own.zncc && !Agree(state, i, j))) return false;
    if (!other.ok() && (state.waves[i] != 0 || other.status != Status::kOutside)) return false;
    if (own.status == Status::kDiscontinuity ||
        (!own.ok() && state.waves[i] != 0 && own.status == Status::kAmbiguous))
      return false;
    const bool unconfirmed = own.status == Status::kOutside && state.waves[i] == 0;
    // After one neighbour, only one that has itself come back brings news.
    const bool has_news = state.tracks[j].frames_missed > 0 && state.tracks[j].unrest <= 2;
    if (!unconfirmed && !has_news && state.marks[i].borrowed && IsChronic(state.tracks[i]))
      return false;
    return unconfirmed || state.IsNewStart(i, Extrapolate(state, j, i));
  }
};

// Keeps the better of each listed point's trial and its result so far.
struct AcceptTrials {
  StateView state;
  const int* list = nullptr;
  int wave = 0;
  // The starts came from solved neighbours, so a point that they put outside the image is.
  bool from_neighbours = false;
  bool keeps_failures = false;  // A failed search says nothing about its point.

  FLECK_HD void operator()(int entry) const {
    const int i = list[entry];
    const PointResult& trial = state.trials[i];
    PointResult& result = state.results[i];
    if (result.ok() && !(trial.ok() && IsBetter(trial, result))) return;
    const bool leaves = from_neighbours && !state.has_sectors() &&
                        trial.status == Status::kOutside && state.waves[i] == 0;
    if (trial.ok() || leaves) {
      result = trial;
      state.waves[i] = wave;
    } else if ((keeps_failures || trial.status == Status::kAmbiguous) && state.waves[i] == 0 &&
               !(result.zncc > trial.zncc)) {
      result = trial;
    }
  }

  static FLECK_HD bool IsBetter(const PointResult& trial, const PointResult& result) {
    constexpr float kBetter = 1e-4F;
    // Dust raises the correlation of a subset that holds on to it, but not its fit.
    if (result.treatment != 0 && !(trial.residual < result.residual)) return false;
    // Between look-alikes, noise must not decide.
    const bool is_elsewhere = Square(trial.u() - result.u()) + Square(trial.v() - result.v()) > 4;
    return trial.zncc >
           result.zncc + (is_elsewhere ? Max(kBetter, (1 - result.zncc) / 5) : kBetter);
  }
};

// Takes back the results of the listed points. Closed ones are not tried again in this frame.
struct Revoke {
  StateView state;
  const int* list = nullptr;
  int closing_wave = 0;  // Or 0, to leave them open.

  FLECK_HD void operator()(int entry) const {
    state.Reopen(list[entry], Status::kAmbiguous);
    state.results[list[entry]].zncc = kNan;
    state.waves[list[entry]] = closing_wave;
  }
};

// Flags the points that are in a state.
struct FlagByState {
  StateView state;
  PointState kind = PointState::kOpen;
  int wave = 0;

  FLECK_HD void operator()(int i) const { state.flags[i] = state.Owns(i) && Holds(i) ? 1 : 0; }

  [[nodiscard]] FLECK_HD bool Holds(int i) const {
    if (kind == PointState::kOpen) return state.IsOpen(i);
    if (!state.results[i].ok()) return false;
    if (kind == PointState::kBesideJump) return IsBesideJump(i);
    return kind == PointState::kSolved || state.waves[i] == wave;
  }

  // Whether a solved point near it has moved far more than any strain would explain.
  [[nodiscard]] FLECK_HD bool IsBesideJump(int i) const {
    constexpr float kJumpPx = 8;
    for (const int j : state.far_neighbours[i]) {
      if (j >= 0 && state.results[j].ok() && PutsElsewhere(state, j, i, kJumpPx)) return true;
    }
    return false;
  }
};

}  // namespace fleck::kernels

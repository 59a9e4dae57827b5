// The stages that end a frame.
#pragma once

#include "kernels/stages/agreement.h"

namespace fleck {

// Flags, with the status that they deserve, the solved points that those around do not bear out.
struct FlagOutliers {
  StateView state;

  FLECK_HD void operator()(int i) const {
    Status verdict = Status::kOk;
    if (state.results[i].ok() && (IsAlone(i) || IsStray(i))) verdict = Status::kOutlier;
    if (state.results[i].ok() && IsBlend(i)) verdict = Status::kDiscontinuity;
    state.flags[i] = static_cast<std::uint8_t>(verdict);
  }

  // A point that has company is kept, whatever the others say: that is a true jump.
  [[nodiscard]] FLECK_HD bool IsAlone(int i) const {
    int agreeing = 0;
    int against = 0;  // Only a subset that shares pixels with this one has a say.
    for (const int j : state.neighbours[i]) {
      if (j < 0) continue;
      const PointResult& other = state.results[j];
      const auto [dx, dy] = state.Offset(i, j);
      if (state.results[i].split.Hides(dx, dy, 3)) continue;
      if (other.ok() && Agree(state, i, j)) {
        if (++agreeing == 2) return false;
      } else if (other.status != Status::kOutside && state.AreWithin(i, j, 1.5F)) {
        ++against;
      }
    }
    return against >= 2 + 2 * agreeing;
  }

  // Overlapping subsets share their errors, so in an area that fails a few may pass together. A
  // subset away from them, nothing bears them out.
  [[nodiscard]] FLECK_HD bool IsStray(int i) const {
    const PointResult& own = state.results[i];
    if (own.sigma_u + own.sigma_v < 0.05F) return false;
    int failed = 0;
    for (const int j : state.far_neighbours[i]) {
      if (j < 0) continue;
      const PointResult& other = state.results[j];
      if (other.ok() && Agree(state, i, j)) return false;
      if (!other.ok() && other.status != Status::kOutside) ++failed;
    }
    return failed >= 3;
  }

  // It was matched whole, though a neighbour that fits far better found a line well within it.
  [[nodiscard]] FLECK_HD bool IsBlend(int i) const {
    const PointResult& own = state.results[i];
    if (own.split.exists()) return false;
    int witnesses = 0;
    for (const int j : state.neighbours[i]) {
      if (j < 0 || !state.results[j].split.exists() || !state.results[j].ok()) continue;
      const Split line = SplitFrom(state, j, i);
      if (state.AreWithin(i, j, 1.5F) && own.residual > 2.5F * state.results[j].residual &&
          Square(line.x) + Square(line.y) < Square(0.7F * state.radius)) {
        ++witnesses;
      }
    }
    return witnesses > 0;
  }
};

struct RejectFlagged {
  StateView state;

  FLECK_HD void operator()(int i) const {
    if (state.flags[i] != 0) state.results[i].status = static_cast<Status>(state.flags[i]);
  }
};

// Carries the tracks forward and blanks what was not measured.
struct CloseFrame {
  StateView state;
  bool first_motion = false;  // The tracks hold a guess, not a measurement.
  bool any_solved = false;
  bool fixed = false;  // Results are frame-to-frame, so nothing builds up.

  FLECK_HD void operator()(int i) const {
    PointResult& result = state.results[i];
    Track& track = state.tracks[i];
    if (!result.ok()) {
      if (state.on_trial[i] != 0) track = state.other_tracks[i];
      ++track.frames_lost;
      track.frames_missed += any_solved ? 1 : 0;
      for (int k = 0; k < 6; ++k) result.warp.u[k] = result.warp.v[k] = kNan;
      result.sigma_u = result.sigma_v = kNan;
      result.split = {};
      return;
    }
    if (!result.split.exists()) result.split = track.base.split;
    result.rotation_deg = Unwrap(RotationDegrees(result.warp), fixed ? 0 : Expected(track));
    if (track.frames_lost == 0 && !fixed) {
      track.velocity =
          Truncate<1>(Remainder<1>(first_motion ? Warp{} : track.last.warp, result.warp));
    }
    track.last = {result.warp, result.sigma_u, result.sigma_v, result.split};
    track.rotation_deg = result.rotation_deg;
    track.best_zncc = Max(track.best_zncc, result.zncc);
    track.frames_lost = track.frames_missed = 0;
  }

  // A steady turn is taken to have gone on while the point was lost.
  static FLECK_HD float Expected(const Track& track) {
    return track.rotation_deg +
           static_cast<float>(track.frames_lost) * RotationDegrees(track.velocity);
  }
};

}  // namespace fleck

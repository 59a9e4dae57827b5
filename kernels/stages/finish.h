// The stages that end a frame.
#pragma once

#include "kernels/stages/agreement.h"

namespace fleck {

// Flags the solved points that the field around them does not bear out. One that has company is
// kept, whatever the others say: that is a true jump.
struct FlagOutliers {
  StateView state;

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    if (!state.results[i].ok()) return;
    int agreeing = 0;
    int against = 0;  // Only a subset that shares pixels with this one has a say.
    for (const int j : state.neighbours[i]) {
      if (j < 0 || state.on_specimen[j] == 0) continue;
      const PointResult& other = state.results[j];
      const auto [dx, dy] = state.Offset(i, j);
      if (other.ok() && Agree(state, i, j)) {
        if (++agreeing == 2) return;
      } else if (other.status != Status::kOutside &&
                 Max(std::abs(dx), std::abs(dy)) <= 1.5F * state.radius) {
        ++against;
      }
    }
    state.flags[i] = against >= 2 + 2 * agreeing ? 1 : 0;
  }
};

// Rejects the flagged points, carries the tracks forward and blanks what was not measured.
struct CloseFrame {
  StateView state;
  bool first_motion = false;  // The tracks hold a guess, not a measurement.

  FLECK_HD void operator()(int i) const {
    PointResult& result = state.results[i];
    Track& track = state.tracks[i];
    if (state.flags[i] != 0) result.status = Status::kOutlier;
    if (!result.ok()) {
      ++track.frames_lost;
      for (int k = 0; k < 6; ++k) result.warp.u[k] = result.warp.v[k] = kNan;
      result.sigma_u = result.sigma_v = kNan;
      return;
    }
    result.rotation_deg = Unwrap(RotationDegrees(result.warp), track.rotation_deg);
    if (track.frames_lost == 0) {
      track.velocity = Truncate<1>(Remainder<1>(first_motion ? Warp{} : track.last, result.warp));
    }
    track.last = result.warp;
    track.rotation_deg = result.rotation_deg;
    track.frames_lost = 0;
  }
};

}  // namespace fleck

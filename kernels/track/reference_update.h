// The stages that move points on to a newer reference.
#pragma once

#include <cmath>

#include "kernels/subset/material.h"
#include "kernels/track/guess.h"

namespace fleck::kernels {

// The largest principal strain of a warp, in size.
FLECK_HD float LargestStrain(const Warp& warp) {
  const float conformal = std::hypot(2 + warp.u[1] + warp.v[2], warp.v[1] - warp.u[2]) / 2;
  return std::abs(conformal - 1) + std::hypot(warp.u[1] - warp.v[2], warp.v[1] + warp.u[2]) / 2;
}

// Paint cracks as it stretches, and catches the light otherwise as it turns. A pattern that fades
// with neither may have been covered.
FLECK_HD bool ExplainsFading(const Track& track) {
  constexpr float kLeastStrain = 0.02F;
  constexpr float kLeastDegrees = 5;
  const Warp since = Remainder<1>(track.base.warp, track.last.warp);
  return LargestStrain(since) > kLeastStrain || std::abs(RotationDegrees(since)) > kLeastDegrees;
}

// The last pose, as the base of a new leg after paint has changed. Such a change goes on in the
// same way from leg to leg, so the legs' errors add, and not their squares.
FLECK_HD Pose WithDrift(const Track& track) {
  const auto drifted = [](float total, float inherited) {
    return std::sqrt(inherited) + std::sqrt(Max(Square(total) - inherited, 0.0F));
  };
  const auto [of_u, of_v] =
      InheritedVariances(track.base, Remainder<1>(track.base.warp, track.last.warp));
  Pose pose = track.last;
  pose.sigma_u = drifted(pose.sigma_u, of_u);
  pose.sigma_v = drifted(pose.sigma_v, of_v);
  return pose;
}

// The last frame in which any point was solved, whose image is still on the device.
struct Previous {
  int frame = 0;
  int gap = 0;  // Frames between it and the current one.

  [[nodiscard]] FLECK_HD bool CanServe(const Track& track) const {
    return track.frames_lost == gap && track.reference_frame != frame;
  }
  [[nodiscard]] FLECK_HD Track Serving(Track track, const Pose& base) const {
    track.base = base;
    track.reference_frame = frame;
    track.best_zncc = 0;
    track.unsplit_zncc = track.uncured_zncc = 1;
    return track;
  }

  // The same for a point whose match has faded. A barred one needs a reason.
  [[nodiscard]] FLECK_HD bool CanRenew(const Track& track) const {
    return CanServe(track) && (track.standing != Standing::kBarred || ExplainsFading(track));
  }

  [[nodiscard]] FLECK_HD Track Renewing(const Track& track) const {
    Track renewed = Serving(track, WithDrift(track));
    const bool is_proven = track.standing != Standing::kUnproven && ExplainsFading(track);
    renewed.standing = is_proven ? Standing::kProven : Standing::kUnproven;
    return renewed;
  }
};

// The same track, with the first image as its reference again.
FLECK_HD Track WithFirstImage(Track track, Standing standing = Standing::kProven) {
  track.base = {};
  track.reference_frame = 0;
  track.best_zncc = 0;
  track.unsplit_zncc = track.uncured_zncc = 1;
  track.standing = standing;
  return track;
}

// An image's noise enters the leg that ends on it and the leg that begins on it with opposite
// signs. What stays of a leg's variance is the noise of the gradients, and whatever has truly
// changed.
FLECK_HD Pose WithoutSharedNoise(const Track& track) {
  const float stays = Min(0.04F + 20 * (1 - track.best_zncc), 1.0F);
  const auto left = [&](float total, float before) {
    return std::sqrt(Square(before) + stays * Max(Square(total) - Square(before), 0.0F));
  };
  Pose pose = track.last;
  pose.sigma_u = left(pose.sigma_u, track.base.sigma_u);
  pose.sigma_v = left(pose.sigma_v, track.base.sigma_v);
  return pose;
}

// A match that is poor and was once better. One that noise always kept poor gains nothing from a
// newer reference, and would drift.
FLECK_HD bool HasFaded(float zncc, float best_zncc) {
  return zncc < 0.9F && 1 - zncc > 1.5F * (1 - best_zncc);
}

// Begins a frame by moving points to the previous image: all that can, or those whose reference
// is not kept. Those that were not solved there go back to frame 0, which is always kept.
struct Rebase {
  StateView state;
  Previous previous;
  std::array<int, kMaxReferences> kept{};
  ReferenceRule rule = ReferenceRule::kAuto;
  bool fixed = false;

  FLECK_HD void operator()(int i) const {
    Track& track = state.tracks[i];
    bool is_kept = false;
    for (const int frame : kept) is_kept = is_kept || frame == track.reference_frame;
    if (fixed) {
      track.reference_frame = previous.frame;
    } else if (previous.CanServe(track) && (!is_kept || rule == ReferenceRule::kPrevious)) {
      track = previous.Serving(
          track, rule == ReferenceRule::kPrevious ? WithoutSharedNoise(track) : WithDrift(track));
    } else if (!is_kept) {
      track = WithFirstImage(track);
    }
  }
};

// Flags the open points that can try the previous image, and has them begin again with it. One
// that comes and goes may have been half covered there.
struct TryNewerReference {
  StateView state;
  Previous previous;

  FLECK_HD void operator()(int i) const {
    const bool tries = state.IsOpen(i) && previous.CanRenew(state.tracks[i]) &&
                       state.results[i].status != Status::kObscured &&
                       !IsChronic(state.tracks[i]) &&
                       !(state.IsBarren(i) && state.tracks[i].best_zncc == 0);
    state.flags[i] = tries ? 1 : 0;
    if (!tries) return;
    state.other_tracks[i] = state.tracks[i];
    state.tracks[i] = previous.Renewing(state.tracks[i]);
    state.on_trial[i] = 1;
    state.marks[i] = {};
  }
};

// Flags the solved points that have a choice of two references, to be solved with the other.
struct ProposeOtherReference {
  StateView state;
  Previous previous;

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    const PointResult& result = state.results[i];
    const Track& track = state.tracks[i];
    if (!state.Owns(i) || !result.ok()) return;
    if (state.on_trial[i] == 0) {
      if (!previous.CanRenew(track) || !HasFaded(result.zncc, track.best_zncc)) return;
      state.other_tracks[i] = previous.Renewing(track);
    }
    state.trials[i] = {
        .warp = result.warp, .split = result.split, .status = Status::kOk, .choice = result.choice};
    state.flags[i] = 1;
  }
};

// The older reference stays unless it has faded and the newer one is clearly better. So a blurred
// frame, which matches neither, changes nothing.
struct ChooseReference {
  StateView state;
  const int* list = nullptr;

  FLECK_HD void operator()(int entry) const {
    const int i = list[entry];
    const bool has_newer = state.on_trial[i] != 0;
    const PointResult& older = has_newer ? state.trials[i] : state.results[i];
    const PointResult& newer = has_newer ? state.results[i] : state.trials[i];
    const float best = (has_newer ? state.other_tracks[i] : state.tracks[i]).best_zncc;
    const bool renews = !older.ok() || (HasFaded(older.zncc, best) && newer.ok() &&
                                        1 - newer.zncc < 0.6F * (1 - older.zncc));
    if (renews == has_newer) return;
    state.results[i] = state.trials[i];
    state.tracks[i] = state.other_tracks[i];
  }
};

}  // namespace fleck::kernels

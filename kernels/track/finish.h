// The stages that end a frame: outlier rejection, and carrying the tracks forward. The outlier test
// is Fleck's own: a point's neighbours vote on it, by the test of agreement.h.
#pragma once

#include "kernels/track/agreement.h"
#include "kernels/track/bias.h"
#include "kernels/track/consensus.h"
#include "kernels/track/suspects.h"

namespace fleck::kernels {

// Flags the solved points that those around do not bear out.
struct FlagOutliers {
  StateView state;

  FLECK_HD void operator()(int i) const {
    const bool goes = state.results[i].ok() &&
                      (IsAlone(i) || IsStray(i) || IsOutvoted(i) || Consensus(state, i).Rejects());
    state.flags[i] = goes ? 1 : 0;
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

  // A subset that is held by one spot, such as a dot or a speck of dust, can bend or turn about it,
  // and still agree by its gradient. The surer subsets that cover its centre know better.
  [[nodiscard]] FLECK_HD bool IsOutvoted(int i) const {
    const PointResult& own = state.results[i];
    // With a later reference, each point has also drifted on its own.
    if (state.order == 0 || state.tracks[i].reference_frame != 0) return false;
    const float doubt = own.sigma_u + own.sigma_v;
    const float slack = doubt < 0.03F && !own.is_lumpy ? 2 : 0.3F;
    int in_favour = 0;
    int against = 0;
    for (const int j : state.neighbours[i]) {
      if (j < 0 || !state.results[j].ok() || !state.AreWithin(i, j, 1)) continue;
      const PointResult& other = state.results[j];
      const auto [dx, dy] = state.Offset(j, i);
      if (other.split.Hides(dx, dy) || own.split.Hides(-dx, -dy)) continue;
      if (slack < 1 && other.sigma_u + other.sigma_v > doubt) continue;
      ++(PutsElsewhere(state, j, i, slack) ? against : in_favour);
    }
    return against >= 2 && against > 2 * in_favour;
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
};

struct RejectFlagged {
  StateView state;
  Status status = Status::kOutlier;

  FLECK_HD void operator()(int i) const {
    if (state.flags[i] == 0) return;
    state.results[i].status = status;
    if (status == Status::kDiscontinuity) state.tracks[i].blend_zncc = state.results[i].zncc;
  }
};

// Flags the solved points for which a cure was wanted.
struct FlagUncured {
  StateView state;

  FLECK_HD void operator()(int i) const {
    const PointResult& own = state.results[i];
    // One that fits very badly is tried in every frame, since a neighbour may yet show the way.
    state.flags[i] =
        own.ok() && (own.is_lumpy || FitsWorse(state, i, 1.4F)) && !FitsWorse(state, i, 3) ? 1 : 0;
  }
};

// After FlagUncured. Carries the tracks forward and blanks what was not measured.
struct CloseFrame {
  StateView state;
  bool first_motion = false;  // The tracks hold a guess, not a measurement.
  bool any_solved = false;
  bool fixed = false;  // Results are frame-to-frame, so nothing builds up.

  FLECK_HD void operator()(int i) const {
    PointResult& result = state.results[i];
    Track& track = state.tracks[i];
    if (!result.ok()) {
      if (state.on_trial[i] != 0 && track.reference_frame != 0) track = state.other_tracks[i];
      track.unrest = 0.95F * track.unrest + (any_solved && track.frames_missed == 0 ? 1.0F : 0.0F);
      ++track.frames_lost;
      track.frames_missed += any_solved ? 1 : 0;
      for (int k = 0; k < 6; ++k) result.warp.u[k] = result.warp.v[k] = kNan;
      result.sigma_u = result.sigma_v = kNan;
      result.split = {};
      result.choice = track.choice.exists() ? track.choice : Usual();
      result.treatment = 0;
      track.uncured_zncc = 1;
      return;
    }
    KeepChoice(i);
    if (track.standing == Standing::kBarred && result.zncc > 0.92F)
      track.standing = Standing::kProven;
    if (!result.split.exists()) result.split = track.base.split;
    result.rotation_deg = Unwrap(RotationDegrees(result.warp), fixed ? 0 : Expected(track));
    if (track.frames_lost == 0 && !fixed) {
      track.velocity =
          Truncate<1>(Remainder<1>(first_motion ? Warp{} : track.last.warp, result.warp));
    }
    track.last = {result.warp, result.sigma_u, result.sigma_v, result.split};
    track.rotation_deg = result.rotation_deg;
    track.best_zncc = Max(track.best_zncc, result.zncc);
    track.unrest *= 0.95F;
    track.blend_zncc = -1;
    track.frames_lost = track.frames_missed = 0;
  }

  // A sector has no side.
  [[nodiscard]] FLECK_HD SubsetChoice Usual() const {
    return {state.has_sectors() ? std::uint8_t{0} : state.ladder.usual.subset,
            state.ladder.usual.order};
  }

  // A point keeps the subset that its texture or its field needs. One that has only shrunk away
  // from a spoiler, or grown along a strip, begins the next frame as it began this one.
  FLECK_HD void KeepChoice(int i) const {
    PointResult& result = state.results[i];
    Track& track = state.tracks[i];
    const bool is_enriched = state.ladder.IsEnriched(result.choice);
    const bool is_new =
        result.choice.subset != track.choice.subset || result.choice.order != track.choice.order;
    const bool is_cured = result.treatment != 0 || (is_enriched && is_new);
    if (is_cured || result.zncc > track.uncured_zncc || HasWorsened(state, i))
      track.uncured_zncc = is_cured || state.flags[i] == 0 ? 1 : result.zncc;
    if (is_enriched ? IsCurved(result) : !IsShaded(result)) track.choice = result.choice;
    if (is_enriched) result.treatment |= kEnriched;
    if (state.ladder.IsEnlarged(result.choice)) result.treatment |= kEnlarged;
    if (track.reference_frame != 0 && !fixed) result.treatment |= kRenewed;
    if (!result.choice.exists()) result.choice = Usual();
  }

  // A steady rotation is taken to have gone on while the point was lost.
  static FLECK_HD float Expected(const Track& track) {
    return track.rotation_deg +
           static_cast<float>(track.frames_lost) * RotationDegrees(track.velocity);
  }
};

}  // namespace fleck::kernels

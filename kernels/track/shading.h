// The stages that choose the subsets whose light may have changed unevenly, and accept what
// kernels/subset/shade.h makes of them. The rules are Fleck's own.
#pragma once

#include "kernels/subset/bits.h"
#include "kernels/track/trimming.h"

namespace fleck::kernels {

// With so many terms, and its own choice of pixels, a weaker match proves nothing.
inline constexpr float kLeastShadedZncc = 0.95F;

// Flags the points that every other cure has left failed or suspect. They begin from a neighbour's
// warp, or from their own.
struct ProposeShading {
  static constexpr unsigned kFromSelf = 1U << kNeighbours;
  static constexpr int kMostNeighbours = 3;

  StateView state;

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    const PointResult& own = state.results[i];
    const Track& track = state.tracks[i];
    // A later reference may show the glare or the cover itself.
    if (!state.Owns(i) || track.reference_frame != 0) return;
    if (!(own.ok() ? IsSuspect(i) : ProposeTrim{state}.MayBeCovered(i))) return;
    const unsigned done = state.marks[i].shaded_from;
    const int k = CountBits(done % kFromSelf) < kMostNeighbours ? ChooseNeighbour(i, done) : -1;
    if (k >= 0) return Propose(i, 1U << k, Extrapolate(state, state.neighbours[i][k], i));
    if ((done & kFromSelf) != 0 || LeastResidualAround(state, i, true) == kInfinity) return;
    if (!own.ok() && track.best_zncc > 0 && track.frames_lost == 0) {
      Propose(i, kFromSelf, Predict(track));
    } else if (own.zncc > 0.5F) {
      Propose(i, kFromSelf, own.warp);
    }
  }

  [[nodiscard]] FLECK_HD bool IsSuspect(int i) const {
    const PointResult& own = state.results[i];
    if (IsShaded(own) || own.split.exists()) return false;
    return IsDoubted(state, i) || (HasWorsened(state, i) && FitsWorse(state, i, 1.6F));
  }

  // Along a narrow strip, one point that fails would cut off all beyond it. So a close match that
  // is not good enough to stand still gives a start.
  [[nodiscard]] FLECK_HD int ChooseNeighbour(int i, unsigned done) const {
    const PointResult& own = state.results[i];
    const int sound = SoundestNeighbour(state, i, done | SameAsTried(state, i, done),
                                        own.ok() ? own.residual / 1.2F : kInfinity);
    for (int k = 0; k < kNeighbours && sound < 0 && !own.ok(); ++k) {
      const int j = state.neighbours[i][k];
      if (j < 0 || (done >> k & 1U) != 0) continue;
      const PointResult& other = state.results[j];
      const bool is_close = !other.ok() && IsShaded(other) && other.zncc > kLeastShadedZncc;
      if (is_close && (done == 0 || state.IsNewStart(i, Extrapolate(state, j, i)))) return k;
    }
    return sound;
  }

  FLECK_HD void Propose(int i, unsigned source, const Warp& start) const {
    state.marks[i].shaded_from |= source;
    state.Try(i, Truncate<1>(start));
    state.trials[i].choice = WholeChoice(state, i);
    state.trials[i].residual = LeastResidualAround(state, i, true);
    state.flags[i] = 1;
  }
};

// After FlagCures. A failed point also keeps a close match that cannot stand.
struct AcceptShading {
  StateView state;
  const int* list = nullptr;
  int wave = 0;

  FLECK_HD void operator()(int entry) const {
    const int i = list[entry];
    const PointResult& own = state.results[i];
    PointResult trial = state.trials[i];
    if (!(trial.zncc > kLeastShadedZncc) || IsSlightGain(own, trial)) return;
    if (trial.ok() && state.flags[i] == 0) trial.status = Status::kUncertain;
    const bool is_better = own.ok() ? trial.ok() && own.residual > 1.5F * trial.residual
                                    : trial.ok() || !IsShaded(own);
    if (!is_better) return;
    state.results[i] = trial;
    state.waves[i] = trial.ok() ? wave : 0;
  }

  // Where the paint has changed all over, some small part of a subset always fits a little better.
  static FLECK_HD bool IsSlightGain(const PointResult& own, const PointResult& trial) {
    const bool is_same_match = Square(trial.u() - own.u()) + Square(trial.v() - own.v()) < 4;
    return own.treatment == 0 && is_same_match && trial.zncc < 0.99F &&
           1 - own.zncc < 8 * (1 - trial.zncc);
  }
};

}  // namespace fleck::kernels

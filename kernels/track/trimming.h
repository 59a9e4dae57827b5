// The stages that choose the subsets which may hold pixels that do not move with the specimen, and
// accept what trimming makes of them. The rules are Fleck's own; kernels/subset/trim.h trims.
#pragma once

#include "kernels/subset/bits.h"
#include "kernels/track/bias.h"
#include "kernels/track/suspects.h"

namespace fleck::kernels {

// A subset that has shrunk though its own field is even has only got away from something.
FLECK_HD bool HasFled(const StateView& state, const PointResult& result) {
  return state.ladder.IsEnriched(result.choice) && !IsCurved(result);
}

FLECK_HD bool IsDoubted(const StateView& state, int i) {
  return CountContradictions(state, i) >= 2;
}

// The neighbours that would only give the start of the last try again. `done` has a bit for each
// that was tried.
FLECK_HD unsigned SameAsTried(const StateView& state, int i, unsigned done) {
  unsigned same = 0;
  for (int k = 0; k < kNeighbours && done % (1U << kNeighbours) != 0; ++k) {
    const int j = state.neighbours[i][k];
    if (j >= 0 && state.results[j].ok() && !state.IsNewStart(i, Extrapolate(state, j, i)))
      same |= 1U << k;
  }
  return same;
}

// Flags failed and suspect points, with a warp that the spoiler has not pulled: a sound
// neighbour's, their own from the last frame, or at last the one that they have.
struct ProposeTrim {
  static constexpr unsigned kFromSelf = 1U << kNeighbours;
  static constexpr unsigned kWithLarger = 2 * kFromSelf;
  static constexpr int kMostNeighbours = 3;

  StateView state;

  FLECK_HD void operator()(int i) const {
    state.flags[i] = 0;
    const PointResult& own = state.results[i];
    if (!state.Owns(i) || !(own.ok() ? MayBeSpoilt(i) : MayBeCovered(i))) return;
    const unsigned done = state.marks[i].trimmed_from;
    if (MayReachRound(i)) {
      Propose(i, kWithLarger, own.warp);
      state.trials[i].choice = state.ladder.Larger({});
      return;
    }
    const bool has_fled =
        own.ok() && HasFled(state, own) && !FitsWorse(state, i, 1.4F) && !IsDoubted(state, i);
    const int k = has_fled || CountBits(done % kFromSelf) >= kMostNeighbours
                      ? -1
                      : SoundestNeighbour(state, i, done | SameAsTried(state, i, done),
                                          own.ok() ? own.residual / 1.2F : kInfinity);
    const Track& track = state.tracks[i];
    if (k >= 0) {
      Propose(i, 1U << k, Extrapolate(state, state.neighbours[i][k], i));
    } else if ((done & kFromSelf) == 0 && (own.ok() || own.zncc > 0.5F)) {
      Propose(i, kFromSelf, own.ok() || track.best_zncc == 0 ? own.warp : Predict(track));
    }
  }

  // A speck that hides one side of a subset may lie wholly inside a larger one.
  [[nodiscard]] FLECK_HD bool MayReachRound(int i) const {
    const PointResult& own = state.results[i];
    return own.status == Status::kObscured && state.ladder.enriches &&
           !state.ladder.IsEnlarged(own.choice) && !IsChronic(state.tracks[i]) &&
           (state.marks[i].trimmed_from & kWithLarger) == 0;
  }

  [[nodiscard]] FLECK_HD bool MayBeSpoilt(int i) const {
    const PointResult& own = state.results[i];
    if (own.treatment != 0) return false;
    if (IsDoubted(state, i)) return true;
    if (HasFled(state, own)) return !state.tracks[i].choice.exists();
    const bool is_plain = !own.split.exists() && !state.ladder.IsEnriched(own.choice);
    return HasWorsened(state, i) && (own.is_lumpy || FitsWorse(state, i, is_plain ? 1.6F : 2));
  }

  [[nodiscard]] FLECK_HD bool MayBeCovered(int i) const {
    return state.IsOpen(i) && !state.IsBarren(i) && state.results[i].status != Status::kOutside &&
           (!IsChronic(state.tracks[i]) || state.results[i].zncc > 0.5F);
  }

  FLECK_HD void Propose(int i, unsigned source, const Warp& start) const {
    state.marks[i].trimmed_from |= source;
    state.Try(i, Truncate<1>(start));
    state.trials[i].choice = WholeChoice(state, i);
    state.flags[i] = 1;
  }
};

// Where subsets keep their shape function, a sharp field also leaves a misfit. This flags the
// solved points that would be trimmed, to try a quadratic first.
struct ProposeCurved {
  StateView state;

  FLECK_HD void operator()(int i) const {
    const PointResult& own = state.results[i];
    const bool tries = state.Owns(i) && own.ok() && !own.split.exists() &&
                       state.marks[i].trimmed_from == 0 && ProposeTrim{state}.MayBeSpoilt(i);
    state.flags[i] = tries ? 1 : 0;
    if (tries) state.trials[i] = {.warp = own.warp, .status = Status::kOk};
  }
};

// A misfit that a quadratic lessens is the field's own, and is not to be trimmed.
struct SpareCurved {
  StateView state;
  const int* list = nullptr;

  FLECK_HD void operator()(int entry) const {
    const int i = list[entry];
    const PointResult& trial = state.trials[i];
    if (trial.ok() && state.results[i].residual > 1.1F * trial.residual)
      state.marks[i].trimmed_from = 2 * ProposeTrim::kFromSelf - 1;
  }
};

// After FlagCures. A trial that fits has shown that the subset holds two things. Whatever the whole
// subset gave is then a blend, and goes even if the centre is not on the trial's side.
struct AcceptTrims {
  StateView state;
  const int* list = nullptr;
  int wave = 0;

  FLECK_HD void operator()(int entry) const {
    const int i = list[entry];
    const PointResult& own = state.results[i];
    PointResult trial = state.trials[i];
    if (state.flags[i] == 0) return;
    if (own.ok()) {
      const bool is_surer = trial.ok() && HasFled(state, own) && !Differs(trial, own) &&
                            trial.sigma_u + trial.sigma_v < own.sigma_u + own.sigma_v;
      const bool corrects =
          trial.ok() && own.residual > 1.1F * trial.residual && Differs(own, trial);
      if (!is_surer && !corrects && !(own.residual > (trial.ok() ? 1.3F : 2) * trial.residual))
        return;
      if (trial.ok() && Square(trial.u() - own.u()) + Square(trial.v() - own.v()) < 0.25F)
        trial.split = own.split;
    }
    state.results[i] = trial;
    state.waves[i] = trial.ok() ? wave : 0;
  }
};

}  // namespace fleck::kernels

// Which solved points are worth a second look. A subset's residual should be the camera's noise,
// and the best of the points around it shows how large that is.
#pragma once

#include "kernels/track/agreement.h"
#include "kernels/track/guess.h"
#include "kernels/track/state.h"

namespace fleck::kernels {

FLECK_HD bool IsShaded(const PointResult& result) { return (result.treatment & kShaded) != 0; }

// Whether point j is solved, with a residual that point i's can be held against. A later reference
// shows less of any change in the paint.
FLECK_HD bool IsPeer(const StateView& state, int i, int j) {
  return j >= 0 && state.results[j].ok() &&
         state.tracks[j].reference_frame == state.tracks[i].reference_frame;
}

// Of the peers around; infinite if there are none. A match under uneven light has more terms and
// chooses its pixels, so only another such match can be held against it.
FLECK_HD float LeastResidualAround(const StateView& state, int i, bool is_shaded) {
  float least = kInfinity;
  for (int k = 0; k < 2 * kNeighbours; ++k) {
    const int j = state.Neighbour(i, k);
    if (IsPeer(state, i, j) && (is_shaded || !IsShaded(state.results[j])))
      least = Min(least, state.results[j].residual);
  }
  return least;
}

FLECK_HD float LeastResidualAround(const StateView& state, int i) {
  return LeastResidualAround(state, i, IsShaded(state.results[i]));
}

// Whether a solved point's residual is over `times` that of the best around it. With none around,
// there is no telling.
FLECK_HD bool FitsWorse(const StateView& state, int i, float times) {
  const PointResult& own = state.results[i];
  if (own.zncc > 0.998F) return false;
  const float least = LeastResidualAround(state, i);
  return least == kInfinity || own.residual > times * least;
}

// How many of the near neighbours fit clearly better than a solved point, and would put it
// elsewhere. A strong spoiler on a faint pattern correlates very well, and shows only so.
FLECK_HD int CountContradictions(const StateView& state, int i) {
  const PointResult& own = state.results[i];
  int count = 0;
  for (const int j : state.neighbours[i]) {
    if (!IsPeer(state, i, j)) continue;
    const PointResult& other = state.results[j];
    if (!(1.2F * other.residual < own.residual)) continue;
    const auto [dx, dy] = state.Offset(j, i);
    if (other.split.Hides(dx, dy, -2) || own.split.Hides(-dx, -dy)) continue;
    if (PutsElsewhere(state, j, i, 0.15F)) ++count;
  }
  return count;
}

// Whether a solved point lies just where all its near neighbours put it. Whatever spoils its
// subset, such as a saturated spot, has then not moved it.
FLECK_HD bool IsConfirmed(const StateView& state, int i) {
  int witnesses = 0;
  for (const int j : state.neighbours[i]) {
    if (j < 0 || !state.results[j].ok()) continue;
    if (PutsElsewhere(state, j, i, 0.07F)) return false;
    ++witnesses;
  }
  return witnesses >= 6;
}

// What no cure has helped before is tried again only when its match has become worse.
FLECK_HD bool HasWorsened(const StateView& state, int i) {
  return 1 - state.results[i].zncc > 1.3F * (1 - state.tracks[i].uncured_zncc);
}

// The subset from which a part is to be cut away. It is never a shrunken one.
FLECK_HD SubsetChoice WholeChoice(const StateView& state, int i) {
  const SubsetChoice& found = state.results[i].choice;
  const SubsetChoice& choice = state.results[i].ok() ? found : state.tracks[i].choice;
  return state.ladder.IsEnlarged(choice) ? SubsetChoice{choice.subset, state.ladder.usual.order}
                                         : SubsetChoice{};
}

// Of the near neighbours that are not in `done` and whose residual is under `most`, the best.
FLECK_HD int SoundestNeighbour(const StateView& state, int i, unsigned done, float most) {
  int best = -1;
  for (int k = 0; k < kNeighbours; ++k) {
    const int j = state.neighbours[i][k];
    if (j < 0 || (done >> k & 1U) != 0) continue;
    const PointResult& other = state.results[j];
    const auto [dx, dy] = state.Offset(j, i);
    if (other.ok() && other.residual < most && !other.split.Hides(dx, dy, -2)) {
      best = k;
      most = other.residual;
    }
  }
  return best;
}

// Flags the listed points whose trial is solved, and fits about as well as the points around. A
// richer or trimmed subset that does not still has a crack or a spoiler in it.
struct FlagCures {
  StateView state;
  const int* list = nullptr;

  FLECK_HD void operator()(int entry) const {
    const int i = list[entry];
    const PointResult& trial = state.trials[i];
    const bool has_fit = trial.ok() || trial.status == Status::kObscured;
    const float least = LeastResidualAround(state, i, IsShaded(trial));
    const bool has_witness = least < kInfinity || state.results[i].ok();
    const bool is_needless = !trial.ok() && state.results[i].ok() && IsConfirmed(state, i);
    state.flags[i] = has_fit && !is_needless &&
                             (trial.zncc > 0.995F || (has_witness && trial.residual < 2 * least))
                         ? 1
                         : 0;
  }
};

}  // namespace fleck::kernels

// The stages that sort a list's trials by their choice of subset, and enlarge the subsets that hold
// too little texture.
#pragma once

#include <cstdint>

#include "kernels/backend/subset_ladder.h"
#include "models/data/field.h"

namespace fleck::kernels {

// Trials that one launch can solve together.
struct ChoiceGroup {
  int size = 0;  // The sign of its subset less that of the settings.
  bool is_of_higher_order = false;
};

// Flags the trials that have a choice: all of them, or those of one group.
struct FlagChoices {
  const int* list = nullptr;
  const PointResult* trials = nullptr;
  std::uint8_t* flags = nullptr;
  SubsetLadder ladder;
  bool takes_all = false;
  ChoiceGroup group;

  FLECK_HD void operator()(int entry) const {
    const PointResult& trial = trials[list[entry]];
    const bool is_of_group =
        Clamp(trial.choice.subset - ladder.usual.subset, -1, 1) == group.size &&
        (trial.choice.order > ladder.usual.order) == group.is_of_higher_order;
    flags[list[entry]] = trial.ok() && trial.choice.exists() && (takes_all || is_of_group) ? 1 : 0;
  }
};

// Flags the starved trials, which begin again with the next larger subset, and those whose choice
// is still to be solved.
struct EnlargeStarved {
  const int* list = nullptr;
  const Track* tracks = nullptr;
  const PointResult* starts = nullptr;
  PointResult* trials = nullptr;
  std::uint8_t* flags = nullptr;
  SubsetLadder ladder;
  bool choices_wait = false;
  bool is_cure = false;  // Its points were chosen sparingly already.

  FLECK_HD void operator()(int entry) const {
    const int i = list[entry];
    PointResult& trial = trials[i];
    const SubsetChoice larger = ladder.Larger(trial.choice);
    // One that no size has helped for some frames tries them all only now and then.
    const int missed = tracks[i].frames_missed;
    const bool is_due =
        is_cure || missed % 32 == 0 || (tracks[i].best_zncc > 0 ? missed <= 2 : missed == 4);
    const bool grows = !trial.ok() && trial.is_starved && larger.exists() && is_due;
    flags[i] = grows || (choices_wait && trial.ok() && trial.choice.exists()) ? 1 : 0;
    if (!grows) return;
    trial = starts[i];
    trial.choice = larger;
  }
};

}  // namespace fleck::kernels

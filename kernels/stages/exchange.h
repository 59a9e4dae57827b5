// The stages by which workers tell each other what a wave has changed.
#pragma once

#include "kernels/stages/state.h"

namespace fleck {

struct Change {
  PointResult result;
  Track track;
  int index = 0;
  int wave = 0;
};

struct GatherChanges {
  StateView state;
  const int* list = nullptr;
  Change* changes = nullptr;

  FLECK_HD void operator()(int place) const {
    const int i = list[place];
    changes[place] = {
        .result = state.results[i], .track = state.tracks[i], .index = i, .wave = state.waves[i]};
  }
};

struct ApplyChanges {
  StateView state;
  const Change* changes = nullptr;

  FLECK_HD void operator()(int place) const {
    const Change& change = changes[place];
    state.results[change.index] = change.result;
    state.tracks[change.index] = change.track;
    state.waves[change.index] = change.wave;
  }
};

}  // namespace fleck

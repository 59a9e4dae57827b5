// The waves that strategies are made of. In a wave, all workers try their open points at once, and
// read only what earlier waves wrote. Spreading from solved neighbours follows reliability-guided
// DIC (Pan 2009), with a whole front of points at a time in place of a queue.
#pragma once

#include "solver/devices/workers.h"

namespace fleck::solver {

// Tries neighbours' warps, wave after wave, until no point has a new one to try.
void Spread(Workers& workers);

// Spreads only if the last wave solved a point. Returns whether it did. Finds that `are_first`
// in their frame spread over the skeleton, which leaves the rest to the shared matcher.
bool SpreadFinds(Workers& workers, bool are_first = false);

// Begins a frame: TryTracks, with the skeleton first. If most of that fails, as after a jump,
// `if_lost` is called before the other points fail too.
void TryPredictions(Workers& workers, const std::function<void()>& if_lost);

// Tries each point where it is heading or, `at_rest`, where it was, and then spreads.
void TryTracks(Workers& workers, bool at_rest);

// Tries to split the subsets of points that lie on a crack.
void TrySplits(Workers& workers);

// Tries richer subsets where the field is too sharp for the usual one.
void TryRicher(Workers& workers);

// Tries subsets without the pixels that do not move with them, and then under uneven light.
void TryTrimming(Workers& workers);

// Gives open points the previous image as their reference, on trial. Returns false if none can
// take it.
bool OfferPrevious(Workers& workers);

// Solves the points that have a choice of two references with the other one, and keeps the better.
void TryOtherReference(Workers& workers);

}  // namespace fleck::solver

#include "solver/guess/waves.h"

namespace fleck::solver {

void Spread(Workers& workers) {
  while (workers.Wave(&kernels::Engine::TryNeighbours) > 0) {
  }
}

bool SpreadFinds(Workers& workers, bool are_first) {
  if (workers.Count(kernels::PointState::kSolvedInWave) == 0) return false;
  if (are_first && workers.first().has_skeleton()) {
    bool from_seeds = true;
    while (workers.Wave([&](kernels::Engine& engine) {
      return engine.TrySkeletonNeighbours(from_seeds);
    }) > 0) {
      from_seeds = false;
    }
    workers.Wave([](kernels::Engine& engine) { return engine.TryBetween(false); });
  }
  Spread(workers);
  return true;
}

namespace {

// Every worker takes the previous image as a reference, if any has a point for it.
bool UsePreviousIf(Workers& workers, int (kernels::Engine::*count)()) {
  if (workers.Sum(count) == 0) return false;
  workers.ForEach([](kernels::Engine& engine) { engine.images().UsePrevious(); });
  return true;
}

// After `tried` points have had a start from their tracks in other waves.
void GoOnWithTracks(Workers& workers, bool at_rest, int tried) {
  tried += workers.Wave([&](kernels::Engine& engine) { return engine.TryTracks(at_rest); });
  if (!at_rest)
    tried += workers.Wave([](kernels::Engine& engine) { return engine.TrySplits(true); });
  if (tried > 0) Spread(workers);
}

}  // namespace

void TryPredictions(Workers& workers, const std::function<void()>& if_lost) {
  int tried = 0;
  if (workers.first().has_skeleton()) {
    tried += workers.Wave(&kernels::Engine::TrySkeletonTracks);
    if (4 * workers.Count(kernels::PointState::kSolved) < tried) if_lost();
    tried += workers.Wave([](kernels::Engine& engine) { return engine.TryBetween(true); });
  }
  GoOnWithTracks(workers, false, tried);
}

void TryTracks(Workers& workers, bool at_rest) { GoOnWithTracks(workers, at_rest, 0); }

void TrySplits(Workers& workers) {
  bool has_tried = false;
  while (workers.Wave([](kernels::Engine& engine) { return engine.TrySplits(false); }) > 0)
    has_tried = true;
  if (has_tried) workers.Wave(&kernels::Engine::TryLoneLines);
}

void TryRicher(Workers& workers) {
  while (workers.Wave(&kernels::Engine::TryRicher) > 0) {
  }
}

void TryTrimming(Workers& workers) {
  workers.Wave(&kernels::Engine::SpareCurvedSubsets);
  while (workers.Wave(&kernels::Engine::TryTrimming) > 0) {
  }
  while (workers.Wave(&kernels::Engine::TryShading) > 0) {
  }
}

bool OfferPrevious(Workers& workers) {
  return UsePreviousIf(workers, &kernels::Engine::OfferPrevious);
}

void TryOtherReference(Workers& workers) {
  if (UsePreviousIf(workers, &kernels::Engine::CountOtherReferences))
    workers.Wave(&kernels::Engine::TryOtherReference);
}

}  // namespace fleck::solver

#include "solver/guess/initial_guess.h"

#include "solver/guess/waves.h"

namespace fleck::solver {
namespace {

void Predict(Attempt& attempt) {
  if (attempt.needs_search) return attempt.search.RunCoarsest(attempt.images);
  TryPredictions(attempt.workers, [&] {
    // Among look-alikes, where a point was is better evidence than what a search finds.
    if (!attempt.images.repeats && !attempt.has_guess) attempt.search.RunCoarsest(attempt.images);
  });
}

void AssumeRest(Attempt& attempt) { TryTracks(attempt.workers, true); }

// For subsets that one plain warp does not fit. A smooth field is the likeliest cause, so a richer
// subset goes before a split.
void Cure(Attempt& attempt) {
  if (attempt.options.adapt) TryRicher(attempt.workers);
  TrySplits(attempt.workers);
  if (attempt.options.robust) TryTrimming(attempt.workers);
}

// A cure would make a look-alike fit, so those are judged first.
void CureUnlessAlike(Attempt& attempt) {
  attempt.has_retried = attempt.images.repeats;
  if (!attempt.images.repeats) Cure(attempt);
}

void TakePreviousImage(Attempt& attempt) {
  attempt.open = attempt.workers.Count(kernels::PointState::kOpen);
  if (attempt.open == 0 || !attempt.may_update || !OfferPrevious(attempt.workers)) return;
  TryTracks(attempt.workers, false);
  TryTracks(attempt.workers, true);
  attempt.has_retried = true;
}

void SearchForSeeds(Attempt& attempt) {
  if (attempt.open > 0 && attempt.search.RunAll(attempt.has_guess, attempt.open, attempt.images))
    attempt.has_retried = attempt.has_searched = true;
}

void JudgeLookAlikes(Attempt& attempt) {
  // The first search often solves all, and then only a jump shows that there are several pieces.
  const bool has_doubts =
      attempt.images.repeats || attempt.has_searched ||
      (attempt.needs_search && attempt.workers.Count(kernels::PointState::kBesideJump) > 0);
  if (has_doubts && attempt.look_alikes.Judge(attempt.images)) attempt.has_retried = true;
}

void CureAgain(Attempt& attempt) {
  if (!attempt.has_retried) return;
  Cure(attempt);
  if (attempt.images.repeats) attempt.look_alikes.DropStrays();
}

// Points go back to the first image if they can, and must if their later one is not borne out.
void EarnReferences(Attempt& attempt) {
  Workers& workers = attempt.workers;
  if (!attempt.may_update || workers.first().images().CountReferences() == 1) return;
  if (workers.Wave(&kernels::Engine::TryFirstImage) == 0) return;
  if (workers.Wave(&kernels::Engine::BarUnearned) == 0) return;
  while (workers.Wave(&kernels::Engine::BarUnearned) > 0) {
  }
  Spread(workers);
  if (attempt.options.robust) TryTrimming(workers);
}

void EnlargeImprecise(Attempt& attempt) {
  if (attempt.options.adapt && attempt.is_first_motion)
    attempt.workers.Wave(&kernels::Engine::TryLarger);
}

void ChooseBetterReference(Attempt& attempt) {
  if (attempt.may_update) TryOtherReference(attempt.workers);
}

// A control point is looked for where it is heading, then where it was. It asks no neighbour.
void LookNearby(Attempt& attempt) {
  for (const bool at_rest : {false, true})
    attempt.workers.Wave([&](kernels::Engine& engine) { return engine.TryTracks(at_rest); });
}

void LookWithPreviousImage(Attempt& attempt) {
  if (attempt.may_update && OfferPrevious(attempt.workers)) LookNearby(attempt);
}

std::vector<Strategy> ListStrategies(const GuessOptions& options) {
  if (options.method == Method::kNcc) return {LookNearby, LookWithPreviousImage};
  if (options.has_sectors)
    return {Predict, AssumeRest, TakePreviousImage, SearchForSeeds, ChooseBetterReference};
  return {Predict,         AssumeRest, CureUnlessAlike,  TakePreviousImage,     SearchForSeeds,
          JudgeLookAlikes, CureAgain,  EnlargeImprecise, ChooseBetterReference, EarnReferences};
}

}  // namespace

InitialGuess::InitialGuess(Workers& workers, const GuessOptions& options,
                           const kernels::Layout& layout)
    : workers_(workers),
      options_(options),
      search_(workers, options, layout),
      look_alikes_(workers, options, layout),
      strategies_(ListStrategies(options)) {}

void InitialGuess::Run(const FrameImages& images, bool first_motion) {
  Attempt attempt{.workers = workers_,
                  .options = options_,
                  .search = search_,
                  .look_alikes = look_alikes_,
                  .images = images,
                  .is_first_motion = first_motion,
                  .needs_search = first_motion && !options_.guess,
                  .has_guess = first_motion && options_.guess,
                  .may_update = options_.updates_reference && images.has_previous};
  for (const Strategy strategy : strategies_) strategy(attempt);
}

}  // namespace fleck::solver

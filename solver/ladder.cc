#include "solver/ladder.h"

namespace fleck {

Ladder::Ladder(Workers& workers, const Settings& settings, int width, int height, int points)
    : workers_(workers),
      has_guess_(settings.guess.has_value()),
      searches_(PlanSearches(settings, width, height, points, false)),
      descents_(PlanSearches(settings, width, height, points, true)) {}

void Ladder::Spread() {
  while (workers_.Wave(&Engine::TryNeighbours) > 0) {
  }
}

void Ladder::TryTracks(bool at_rest) {
  if (workers_.Wave([&](Engine& engine) { return engine.TryTracks(at_rest); }) > 0) Spread();
}

// One round. Returns whether it solved a point.
bool Ladder::Search(const SearchRung& rung) {
  const std::vector<int> seeds = workers_.first().ChooseSeeds(rung.plan.level, rung.seeds);
  if (seeds.empty()) return false;
  workers_.Wave([&](Engine& engine) { return engine.TrySearch(rung.plan, seeds); });
  if (workers_.first().CountSolvedInWave() == 0) return false;
  Spread();
  return true;
}

void Ladder::Climb(bool first_motion) {
  if (first_motion && !has_guess_) {
    Search(searches_.front());
  } else {
    TryTracks(false);
  }
  TryTracks(true);
  for (const SearchRung& rung : first_motion && has_guess_ ? descents_ : searches_) {
    while (Search(rung)) {
    }
  }
}

}  // namespace fleck

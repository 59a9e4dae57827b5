// The order in which first guesses are tried. Each rung is only for the points that still fail.
#pragma once

#include "solver/search_plan.h"
#include "solver/workers.h"

namespace fleck {

class Ladder {
 public:
  Ladder(Workers& workers, const Settings& settings, int width, int height, int points);

  // Solves the workers' current frame. `first_motion`: no point has been solved in any frame yet.
  void Climb(bool first_motion);

 private:
  void TryTracks(bool at_rest);
  void Spread();
  bool Search(const SearchRung& rung);

  Workers& workers_;
  bool has_guess_;
  std::vector<SearchRung> searches_;
  std::vector<SearchRung> descents_;  // From the user's guess.
};

}  // namespace fleck

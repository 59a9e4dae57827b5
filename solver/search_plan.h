// At which pyramid levels, and how far, points are looked for.
#pragma once

#include "kernels/engine.h"

namespace fleck {

struct SearchRung {
  SearchPlan plan;
  int seeds = 0;  // In one round.
};

// Coarsest first. With `guessed`, nothing is searched: the guess is only taken down the pyramid.
std::vector<SearchRung> PlanSearches(const Settings& settings, int width, int height, int points,
                                     bool guessed);

}  // namespace fleck

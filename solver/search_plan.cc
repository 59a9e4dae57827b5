#include "solver/search_plan.h"

#include <algorithm>

namespace fleck {

std::vector<SearchRung> PlanSearches(const Settings& settings, int width, int height, int points,
                                     bool guessed) {
  constexpr int kSmallEnough = 160;  // For a search of the whole level.
  constexpr int kLeastSide = 32;     // That still holds a template.
  constexpr int kMostReach = 500;
  const int longer = std::max(width, height);
  int top = 0;
  while (std::min(width, height) >> (top + 1) >= kLeastSide &&
         (settings.pyramid ? top + 1 < *settings.pyramid : longer >> top > kSmallEnough)) {
    ++top;
  }

  std::vector<SearchRung> rungs;
  for (int level = top; level >= 0; --level) {
    const int size = DivideUp(longer, 1 << level);
    // Finer levels are for patterns that the coarse ones blur away, and for narrow parts.
    int reach = level == top ? size : std::min(3 * size / 10, kMostReach);
    if (settings.search) reach = DivideUp(*settings.search, 1 << level);
    if (guessed && !settings.search) reach = 0;
    const double places = 1.0 * std::min(2 * reach + 1, DivideUp(width, 1 << level)) *
                          std::min(2 * reach + 1, DivideUp(height, 1 << level));
    const int affordable = static_cast<int>(std::clamp(1.5e6 / places, 4.0, 64.0));
    rungs.push_back({{level, reach}, std::min(affordable, std::max(points / 256, 16))});
  }
  return rungs;
}

}  // namespace fleck

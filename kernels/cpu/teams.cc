#include "kernels/cpu/refine.h"
#include "kernels/subset/accumulate.h"
#include "kernels/subset/find_split.h"

namespace fleck::cpu {

void Perform(const Team& team, void* scratch, const TeamWork& work, int place) {
  std::visit(
      [&](const auto& task) { fleck::Perform(team, Scratch::At(scratch, work.side), task, place); },
      work.task);
}

}  // namespace fleck::cpu

#include "kernels/cpu/refine.h"
#include "kernels/subset/accumulate.h"
#include "kernels/subset/find_split.h"
#include "kernels/subset/shade.h"
#include "kernels/subset/trim.h"

namespace fleck::kernels::cpu {

void Perform(const Team& team, void* scratch, const TeamWork& work, int entry) {
  std::visit(
      [&](const auto& task) {
        kernels::Perform(team, Scratch::At(scratch, work.side), task, entry);
      },
      work.task);
}

}  // namespace fleck::kernels::cpu

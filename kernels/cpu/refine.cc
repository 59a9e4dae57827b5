#include "kernels/cpu/refine.h"

#include "kernels/subset/solve.h"
#include "models/deformation/models.h"

namespace fleck::cpu {

template <class M>
void Refine(const Team& team, void* scratch, const RefineTask& task, int place) {
  RefinePoint<M>(team, Scratch::At(scratch, task.side()), task, place);
}

template void Refine<FLECK_MODEL>(const Team&, void*, const RefineTask&, int);

}  // namespace fleck::cpu

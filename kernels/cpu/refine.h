#pragma once

#include "kernels/cpu/team.h"
#include "kernels/refine_task.h"

namespace fleck::cpu {

// Solves one entry of the task's list. refine.cc is compiled once for each model.
template <class M>
void Refine(const Team& team, void* scratch, const RefineTask& task, int place);

}  // namespace fleck::cpu

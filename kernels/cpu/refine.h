#pragma once

#include "kernels/cpu/team.h"
#include "kernels/team_work.h"

namespace fleck::cpu {

// Solves one entry of the task's list. refine.cc is compiled once for each model.
template <class M>
void Refine(const Team& team, void* scratch, const RefineTask& task, int place);

// One entry of any other work for teams.
void Perform(const Team& team, void* scratch, const TeamWork& work, int place);

}  // namespace fleck::cpu

#include "kernels/cuda/team.cuh"
#include "kernels/cuda/team_launches.h"
#include "kernels/subset/accumulate.h"
#include "kernels/subset/find_split.h"
#include "kernels/subset/shade.h"
#include "kernels/subset/trim.h"

namespace fleck::kernels::cuda {
namespace {

template <class Task, int kTaps, int kLanes>
__global__ void __launch_bounds__(kBlockThreads)
    TeamKernel(const __grid_constant__ Task task, int first, int end, int side,
               std::byte* scratch) {
  const int team = TeamIndex<kLanes>();
  if (first + team >= end) return;
  Perform(Team<kTaps, kLanes>{}, Scratch::At(scratch + team * Scratch::Bytes(side), side), task,
          first + team);
}

template <class Task>
void Launch(cudaStream_t stream, const Task& task, const TeamWork& work, int first, int end,
            std::byte* scratch) {
  bool is_urgent = false;
  if constexpr (!std::is_same_v<Task, Accumulation>) is_urgent = task.task.is_urgent;
  VisitTeam(work.interpolant, is_urgent, [&](auto taps, auto lanes) {
    constexpr int kLanes = decltype(lanes)::value;
    TeamKernel<Task, decltype(taps)::value, kLanes>
        <<<DivideUp(end - first, kBlockThreads / kLanes), kBlockThreads, 0, stream>>>(
            task, first, end, work.side, scratch);
  });
}

// Its waves are small, so it has wide teams alone.
void Launch(cudaStream_t stream, const Shading& task, const TeamWork& work, int first, int end,
            std::byte* scratch) {
  VisitTaps(work.interpolant, [&](auto taps) {
    if constexpr (decltype(taps)::value >= Shading::kLeastTaps) {
      TeamKernel<Shading, decltype(taps)::value, kBlockThreads>
          <<<end - first, kBlockThreads, 0, stream>>>(task, first, end, work.side, scratch);
    }
  });
}

}  // namespace

void LaunchTeams(cudaStream_t stream, const TeamWork& work, int first, int end,
                 std::byte* scratch) {
  std::visit([&](const auto& task) { Launch(stream, task, work, first, end, scratch); }, work.task);
  Check(cudaGetLastError(), "starting a pass");
}

}  // namespace fleck::kernels::cuda

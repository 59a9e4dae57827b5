#include "kernels/cuda/launches.h"

namespace fleck::cuda {
namespace {

constexpr int kBlock = 128;

template <class Function>
__global__ void __launch_bounds__(kBlock)
    StageKernel(const __grid_constant__ Function stage, int columns, int rows) {
  const std::int64_t index = std::int64_t{blockIdx.x} * kBlock + threadIdx.x;
  const auto row = static_cast<int>(index / columns);
  if (row < rows) Apply(stage, static_cast<int>(index - std::int64_t{row} * columns), row);
}

}  // namespace

void LaunchStage(cudaStream_t stream, const Stage& stage, int columns, int rows) {
  const auto blocks = static_cast<unsigned>((std::int64_t{columns} * rows + kBlock - 1) / kBlock);
  if (blocks == 0) return;
  std::visit(
      [&](const auto& function) {
        StageKernel<<<blocks, kBlock, 0, stream>>>(function, columns, rows);
      },
      stage);
  Check(cudaGetLastError(), "starting a stage");
}

cudaError_t ProbeKernels() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(&StageKernel<OpenFrame>));
}

}  // namespace fleck::cuda

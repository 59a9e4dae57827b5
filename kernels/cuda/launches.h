// The kernels, as host functions. Each only queues its work on `stream`.
#pragma once

#include "kernels/backend.h"
#include "kernels/cuda/runtime.h"

namespace fleck::cuda {

void LaunchStage(cudaStream_t stream, const Stage& stage, int columns, int rows);

// `in` is a texture over a plane of `size` and its apron.
void LaunchConvolve(cudaStream_t stream, cudaTextureObject_t in, const PlaneView& size,
                    const PlaneView& out, const Filter& filter, Axis axis, int stride);

// As Backend::Select. With a null `scratch` it only sets `scratch_bytes`.
void LaunchSelect(cudaStream_t stream, void* scratch, std::size_t& scratch_bytes,
                  const std::uint8_t* flags, const int* order, int count, int* list, int* selected);

// `scratch` has Scratch::Bytes for each listed point. refine.cu is compiled once for each model.
template <class M>
void LaunchRefine(cudaStream_t stream, const RefineTask& task, std::byte* scratch);

// Whether this build has code for the current card.
cudaError_t ProbeKernels();

}  // namespace fleck::cuda

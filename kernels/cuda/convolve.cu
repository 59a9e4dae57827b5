// Separable convolution through a texture. A thread makes several outputs along the axis, so that
// they share their fetches.
#include "kernels/cuda/launches.h"

namespace fleck::cuda {
namespace {

constexpr int kOutputs = 4;
constexpr int kPadding = 2 * (kOutputs - 1);

struct Convolution {
  cudaTextureObject_t in = 0;
  PlaneView out;
  int length = 0;  // Of the input, along the axis.
  int radius = 0;
  int stride = 1;
  std::array<float, 2 * Filter::kMaxRadius + 1 + 2 * kPadding> taps{};  // With zeros at each end.
};

template <Axis kAxis>
__global__ void ConvolveKernel(const __grid_constant__ Convolution job) {
  constexpr bool kAlongX = kAxis == Axis::kX;
  const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) * (kAlongX ? kOutputs : 1);
  const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y) * (kAlongX ? 1 : kOutputs);
  if (x >= job.out.width || y >= job.out.height) return;
  const int first = job.stride * (kAlongX ? x : y) - job.radius;
  std::array<float, kOutputs> sums{};
#pragma unroll 4
  for (int k = 0; k <= 2 * job.radius + job.stride * (kOutputs - 1); ++k) {
    // The texture's own mirror mode repeats the edge pixel; Fleck's border rule does not.
    const int along = Mirror(first + k, job.length);
    const auto value = tex2D<float>(job.in, static_cast<float>(kApron + (kAlongX ? along : x)),
                                    static_cast<float>(kApron + (kAlongX ? y : along)));
    FLECK_UNROLL
    for (int n = 0; n < kOutputs; ++n) sums[n] += job.taps[kPadding + k - n * job.stride] * value;
  }
  FLECK_UNROLL
  for (int n = 0; n < kOutputs; ++n) {  // What runs over lands in the apron.
    job.out.Row(kAlongX ? y : y + n)[kAlongX ? x + n : x] = sums[n];
  }
}

}  // namespace

void LaunchConvolve(cudaStream_t stream, cudaTextureObject_t in, const PlaneView& size,
                    const PlaneView& out, const Filter& filter, Axis axis, int stride) {
  const bool along_x = axis == Axis::kX;
  Convolution job{in, out, along_x ? size.width : size.height, filter.radius, stride};
  std::copy_n(filter.taps.begin(), 2 * filter.radius + 1, job.taps.begin() + kPadding);
  const int width = along_x ? 8 : 32;
  const int height = 256 / width;
  const dim3 block(width, height);
  const dim3 grid(DivideUp(out.width, width * (along_x ? kOutputs : 1)),
                  DivideUp(out.height, height * (along_x ? 1 : kOutputs)));
  const auto kernel = along_x ? ConvolveKernel<Axis::kX> : ConvolveKernel<Axis::kY>;
  kernel<<<grid, block, 0, stream>>>(job);
  Check(cudaGetLastError(), "starting a convolution");
}

}  // namespace fleck::cuda

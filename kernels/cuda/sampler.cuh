// Spline samples down one column of a subset.
#pragma once

#include "kernels/subset/sums.h"

namespace fleck::cuda {

// A load that stays where it is written. The compiler would move a plain one down to its first
// use, and the wait for it would then not overlap the pixel before.
__device__ __forceinline__ float LoadEarly(const float* at) {
  float value = 0;
  asm volatile("ld.global.nc.f32 %0, [%1];" : "=f"(value) : "l"(at));
  return value;
}

// While the whole part of the displacement stands, each pixel shares all but one row of its taps
// with the pixel above. They are kept in a ring of registers, with one more row on its way in.
template <int kTaps>
class TapWindow {
 public:
  static constexpr int kRing = kTaps + 1;

  // For patch pixel (i, j), and the whole part of its displacement.
  __device__ __forceinline__ TapWindow(const DeformedSource& source, int i, int j, float whole_u,
                                       float whole_v)
      : pitch_(source.pitch) {
    const int x = source.x0 + i + static_cast<int>(Clamp(whole_u, -1e6F, 1e6F));
    const int y = source.y0 + j + static_cast<int>(Clamp(whole_v, -1e6F, 1e6F));
    const int lowest = source.height - 1 + kSampleReach;
    const int left = Clamp(x, -kSampleReach, source.width - 1 + kSampleReach) - kTapsBefore<kTaps>;
    const int top = Clamp(y, -kSampleReach, lowest) - kTapsBefore<kTaps>;
    next_ = source.spline + left + static_cast<std::ptrdiff_t>(top) * pitch_;
    room_ = y < -kSampleReach ? 0 : Max(lowest - y, 0);
    FLECK_UNROLL
    for (int row = 0; row < kTaps; ++row) Load(row);
  }

  // How many rows it may slide down without leaving the apron.
  [[nodiscard]] __device__ __forceinline__ int room() const { return room_; }

  // The sample, divided by Square(kSplineUnit). `turn` counts the calls, modulo kRing, and must be
  // known at compile time.
  __device__ __forceinline__ float Next(int turn, float tx, float ty) {
    Load((turn + kTaps) % kRing);
    const auto wx = SplineWeights<kTaps>(tx);
    const auto wy = SplineWeights<kTaps>(ty);
    float sample = 0;
    FLECK_UNROLL
    for (int row = 0; row < kTaps; ++row) {
      const std::array<float, kTaps>& taps = taps_[(turn + row) % kRing];
      float sum = wx[0] * taps[0];
      FLECK_UNROLL
      for (int i = 1; i < kTaps; ++i) sum += wx[i] * taps[i];
      sample = row == 0 ? wy[0] * sum : sample + wy[row] * sum;
    }
    return sample;
  }

 private:
  __device__ __forceinline__ void Load(int slot) {
    FLECK_UNROLL
    for (int i = 0; i < kTaps; ++i) taps_[slot][i] = LoadEarly(next_ + i);
    next_ += pitch_;
  }

  std::array<std::array<float, kTaps>, kRing> taps_{};
  const float* next_ = nullptr;
  int pitch_;
  int room_ = 0;
};

}  // namespace fleck::cuda

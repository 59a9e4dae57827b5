// A team of part of a warp. See subset/pixels.h for the contract.
//
// A lane walks down a column of the subset. Its x is then fixed, so it sums powers of y alone, and
// from one pixel to the next it keeps all but one row of its spline taps in registers.
#pragma once

#include "kernels/subset/sums.h"

namespace fleck::cuda {

// Every lane repeats the work between passes, so several small teams to a warp waste less of it.
#ifndef FLECK_LANES
#define FLECK_LANES 16
#endif
inline constexpr int kLanes = FLECK_LANES;

// The teams of a block take neighbours in a list, whose subsets share cache lines.
inline constexpr int kBlockThreads = 128;
inline constexpr int kTeamsPerBlock = kBlockThreads / kLanes;

__device__ __forceinline__ int TeamIndex() {
  return static_cast<int>(blockIdx.x * kTeamsPerBlock + threadIdx.x / kLanes);
}

// Rows `first` to before `end` of a column.
struct ColumnRun {
  int column = 0;
  int first = 0;
  int end = 0;
};

// This lane's share of up to kLanes columns from `left`. Few columns are each cut into several
// runs.
__device__ __forceinline__ ColumnRun RunOf(const Patch& patch, int left, int lane) {
  const int columns = Min(patch.width - left, kLanes);
  if (columns > kLanes / 2) return {left + lane, 0, lane < columns ? patch.height : 0};
  const int rows = DivideUp(patch.height, kLanes / columns);
  const int first = lane / columns * rows;
  return {left + lane % columns, first, Min(first + rows, patch.height)};
}

// Sums of a value times 1, y, y^2, ...
template <int kOrder>
struct ColumnMoments {
  std::array<float, kOrder + 1> sums{};

  __device__ __forceinline__ void Add(float value, float y) {
    FLECK_UNROLL
    for (int b = 0; b <= kOrder; ++b, value *= y) sums[b] += value;
  }
  // y was in pixels; x and the moments are scaled.
  template <class Values>
  __device__ __forceinline__ void AddTo(Values& values, int first, float x, float scale) const {
    float power = 1;
    FLECK_UNROLL
    for (int b = 0; b <= kOrder; ++b, power *= scale) {
      float value = sums[b] * power;
      FLECK_UNROLL
      for (int a = 0; a + b <= kOrder; ++a, value *= x) values[first + Term(a, b)] += value;
    }
  }
};

template <int kTaps>
class ColumnSampler {
 public:
  __device__ __forceinline__ ColumnSampler(const DeformedSource& source, int column)
      : source_(source), x_(source.x0 + column) {}

  // The sample of patch row j. With kFollows, the last call was for row j - 1, if there was one.
  template <bool kFollows>
  __device__ __forceinline__ float At(int j, float u, float v) {
    const float whole_u = floorf(kTaps == 1 ? u + kRoundingShift<kTaps> : u);
    const float whole_v = floorf(kTaps == 1 ? v + kRoundingShift<kTaps> : v);
    FLECK_UNROLL
    for (int row = 0; row < kTaps; ++row) taps_[row] = taps_[row + 1];
    if (!kFollows || whole_u != whole_u_ || whole_v != whole_v_ || j > last_row_) {
      const int x = Clamp(x_ + static_cast<int>(Clamp(whole_u, -1e6F, 1e6F)), -kSampleReach,
                          source_.width - 1 + kSampleReach);
      const int y = source_.y0 + j + static_cast<int>(Clamp(whole_v, -1e6F, 1e6F));
      const int lowest = source_.height - 1 + kSampleReach;
      next_ = source_.spline + (x - kTapsBefore<kTaps>)+static_cast<std::ptrdiff_t>(source_.pitch) *
                                   (Clamp(y, -kSampleReach, lowest) - kTapsBefore<kTaps>);
      last_row_ = y < -kSampleReach ? j : j + lowest - y;
      whole_u_ = whole_u;
      whole_v_ = whole_v;
      FLECK_UNROLL
      for (int row = 0; row < kTaps; ++row) LoadRow(row);
    }
    if (kFollows) LoadRow(kTaps);  // For the next pixel, so that it has arrived by then.

    const auto wx = SplineWeights<kTaps>(u - whole_u);
    const auto wy = SplineWeights<kTaps>(v - whole_v);
    float sample = 0;
    FLECK_UNROLL
    for (int row = 0; row < kTaps; ++row) {
      float sum = wx[0] * taps_[row][0];
      FLECK_UNROLL
      for (int i = 1; i < kTaps; ++i) sum += wx[i] * taps_[row][i];
      sample += wy[row] * sum;
    }
    return sample;
  }

 private:
  __device__ __forceinline__ void LoadRow(int row) {
    FLECK_UNROLL
    for (int i = 0; i < kTaps; ++i) taps_[row][i] = __ldg(next_ + i);
    next_ += source_.pitch;
  }

  const DeformedSource& source_;
  int x_;
  std::array<std::array<float, kTaps>, kTaps + 1> taps_{};
  const float* next_ = nullptr;
  float whole_u_ = 0;
  float whole_v_ = 0;
  int last_row_ = -1;  // Up to which the taps may slide down without leaving the apron.
};

template <int kTaps>
struct Team {
  static constexpr int kSize = kLanes;

  static __device__ __forceinline__ int rank() { return static_cast<int>(threadIdx.x) % kLanes; }
  static __device__ __forceinline__ void Sync() { __syncwarp(Members()); }

  // A butterfly: every lane adds the same pairs, so all hold the same bits.
  template <class T>
  static __device__ __forceinline__ T Sum(T value) {
    FLECK_UNROLL
    for (int gap = kLanes / 2; gap > 0; gap /= 2) value += __shfl_xor_sync(Members(), value, gap);
    return value;
  }

  static __device__ __forceinline__ float Least(float value) {
    FLECK_UNROLL
    for (int gap = kLanes / 2; gap > 0; gap /= 2) {
      value = fminf(value, __shfl_xor_sync(Members(), value, gap));
    }
    return value;
  }

  template <int kOrder>
  static __device__ __forceinline__ ReferenceSums<kOrder> SumReference(
      const Patch& patch, const ReferenceSource& reference) {
    using Sums = ReferenceSums<kOrder>;
    Sums sums;
    const bool plain = patch.mask == nullptr && reference.weights == nullptr;
    for (int left = 0; left < patch.width; left += kLanes) {
      const ColumnRun run = RunOf(patch, left, rank());
      if (plain) {
        AddReference<kOrder, true>(patch, reference, run, sums);
      } else {
        AddReference<kOrder, false>(patch, reference, run, sums);
      }
    }
    FLECK_UNROLL
    for (int k = 0; k < Sums::kSize; ++k) sums.values[k] = Sum(sums.values[k]);
    return sums;
  }

  template <int kOrder>
  static __device__ __forceinline__ MatchSums<kOrder> SumMatch(const Patch& patch,
                                                               const ReferenceSource& reference,
                                                               const DeformedSource& deformed) {
    using Sums = MatchSums<kOrder>;
    Sums sums;
    const bool plain =
        patch.mask == nullptr && reference.weights == nullptr && deformed.residuals == nullptr;
    for (int left = 0; left < patch.width; left += kLanes) {
      const ColumnRun run = RunOf(patch, left, rank());
      if (plain) {
        AddMatch<kOrder, true>(patch, reference, deformed, run, sums);
      } else {
        AddMatch<kOrder, false>(patch, reference, deformed, run, sums);
      }
    }
    FLECK_UNROLL
    for (int k = 0; k < Sums::kSize; ++k) {
      if (k != Sums::kLagged && k != Sums::kPlain) sums.values[k] = Sum(sums.values[k]);
    }
    return sums;
  }

 private:
  static __device__ __forceinline__ unsigned Members() {
    return ~0U >> (32 - kLanes) << (threadIdx.x % 32 / kLanes * kLanes);
  }

  static __device__ __forceinline__ float Weight(const Patch& patch,
                                                 const ReferenceSource& reference, int i, int j) {
    if (!patch.Has(i, j)) return 0;
    return reference.weights != nullptr ? __ldg(reference.weights + (j * reference.pitch + i)) : 1;
  }

  template <int kOrder, bool kPlain>
  static __device__ __forceinline__ void AddReference(const Patch& patch,
                                                      const ReferenceSource& reference,
                                                      const ColumnRun& run,
                                                      ReferenceSums<kOrder>& sums) {
    using Sums = ReferenceSums<kOrder>;
    std::array<ColumnMoments<kOrder>, 4> linear;
    std::array<ColumnMoments<2 * kOrder>, 3> tensor;
#pragma unroll(kPlain ? 4 : 1)
    for (int j = run.first; j < run.end; ++j) {
      const int at = j * reference.pitch + run.column;
      const float y = static_cast<float>(j) - patch.centre_y;
      const float w = kPlain ? 1 : Weight(patch, reference, run.column, j);
      const float f = __ldg(reference.pixels + at) - reference.mean;
      const float gx = __ldg(reference.slope_x + at);
      const float gy = __ldg(reference.slope_y + at);
      sums.values[Sums::kCount] += w > 0 ? 1 : 0;
      sums.values[Sums::kWeight] += w;
      sums.values[Sums::kValue] += w * f;
      sums.values[Sums::kSquare] += w * f * f;
      linear[0].Add(w * gx, y);
      linear[1].Add(w * gy, y);
      linear[2].Add(w * gx * f, y);
      linear[3].Add(w * gy * f, y);
      tensor[0].Add(w * gx * gx, y);
      tensor[1].Add(w * gx * gy, y);
      tensor[2].Add(w * gy * gy, y);
    }
    const float scale = patch.inverse_radius;
    const float x = (static_cast<float>(run.column) - patch.centre_x) * scale;
    FLECK_UNROLL
    for (int k = 0; k < 4; ++k) {
      linear[k].AddTo(sums.values, Sums::kSlope + k * Terms(kOrder), x, scale);
    }
    FLECK_UNROLL
    for (int k = 0; k < 3; ++k) {
      tensor[k].AddTo(sums.values, Sums::kTensor + k * Terms(2 * kOrder), x, scale);
    }
  }

  template <int kOrder, bool kPlain>
  static __device__ __forceinline__ void AddMatch(const Patch& patch,
                                                  const ReferenceSource& reference,
                                                  const DeformedSource& deformed,
                                                  const ColumnRun& run, MatchSums<kOrder>& sums) {
    using Sums = MatchSums<kOrder>;
    const float x = static_cast<float>(run.column) - patch.centre_x;
    const Warp warp = Recentre<kOrder>(deformed.warp, x, 0);
    ColumnSampler<kTaps> sampler(deformed, run.column);
    std::array<ColumnMoments<kOrder>, 2> slopes;
    const auto along = [](const Polynomial& p, float y) {
      return kOrder == 0 ? p[0] : p[0] + (kOrder == 1 ? p[2] : p[2] + p[5] * y) * y;
    };
    const auto load = [&](int j) {
      const int at = j * reference.pitch + run.column;
      return std::array{__ldg(reference.pixels + at), __ldg(reference.slope_x + at),
                        __ldg(reference.slope_y + at)};
    };
    if (run.first >= run.end) return;
    auto next = load(run.first);
#pragma unroll(kPlain ? kTaps + 1 : 1)
    for (int j = run.first; j < run.end; ++j) {
      const auto [pixel, gx, gy] = next;
      next = load(j + 1);
      const float w = kPlain ? 1 : Weight(patch, reference, run.column, j);
      if (!kPlain && w == 0) continue;
      const float f = pixel - reference.mean;
      const float y = static_cast<float>(j) - patch.centre_y;
      const float sample = sampler.template At<kPlain>(j, along(warp.u, y), along(warp.v, y));
      const float h = deformed.gain * (sample - deformed.mean);
      const float d = h - f;
      if (!kPlain && deformed.residuals != nullptr) {
        deformed.residuals[j * ResidualPitch(patch.width) + run.column] = d;
      }
      sums.values[Sums::kError] += w * d;
      sums.values[Sums::kErrorSquare] += w * d * d;
      sums.values[Sums::kSquare] += w * h * h;
      slopes[0].Add(w * d * gx, y);
      slopes[1].Add(w * d * gy, y);
    }
    const float scale = patch.inverse_radius;
    slopes[0].AddTo(sums.values, Sums::kSlope, x * scale, scale);
    slopes[1].AddTo(sums.values, Sums::kSlope + Terms(kOrder), x * scale, scale);
  }
};

}  // namespace fleck::cuda

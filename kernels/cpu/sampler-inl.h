// Spline samples for a vector of neighbouring pixels. Highway includes this once per target.
#if defined(FLECK_SAMPLER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FLECK_SAMPLER_INL_H
#undef FLECK_SAMPLER_INL_H
#else
#define FLECK_SAMPLER_INL_H
#endif

#include <hwy/highway.h>

#include "kernels/subset/sums.h"

HWY_BEFORE_NAMESPACE();
namespace fleck::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;
inline constexpr int kLanes = hn::MaxLanes(Tag());

HWY_INLINE Floats All(float value) { return hn::Set(Tag(), value); }

// SplineWeights, for a vector.
template <int kTaps>
HWY_INLINE std::array<Floats, kTaps> Weights(Floats t) {
  constexpr auto kTable = SplineTable<kTaps>();
  std::array<Floats, kTaps> weights;
  for (int tap = 0; tap < kTaps; ++tap) {
    weights[tap] = All(kTable[tap][kTaps - 1]);
    for (int power = kTaps - 2; power >= 0; --power) {
      weights[tap] = hn::MulAdd(weights[tap], t, All(kTable[tap][power]));
    }
  }
  return weights;
}

// The lanes' taps lie side by side, so each tap is one load.
template <int kTaps>
HWY_INLINE Floats SampleInLine(const float* first, std::ptrdiff_t pitch, Floats tx, Floats ty) {
  const auto wx = Weights<kTaps>(tx);
  std::array<Floats, kTaps> rows;
  for (int j = 0; j < kTaps; ++j) {
    rows[j] = wx[0] * hn::LoadU(Tag(), first + j * pitch);
    for (int i = 1; i < kTaps; ++i) {
      rows[j] = hn::MulAdd(wx[i], hn::LoadU(Tag(), first + j * pitch + i), rows[j]);
    }
  }
  const auto wy = Weights<kTaps>(ty);
  Floats sum = wy[0] * rows[0];
  for (int j = 1; j < kTaps; ++j) sum = hn::MulAdd(wy[j], rows[j], sum);
  return sum;
}

// Each lane sums its own columns, four at a time, and a transpose brings them back into lanes.
// That is several times faster than a gather for each tap.
template <int kTaps>
HWY_INLINE Floats SampleApart(const DeformedSource& source, Floats x, Floats y, Floats tx,
                              Floats ty) {
  const hn::CappedTag<float, 4> quad;
  const hn::RebindToSigned<Tag> whole;
  constexpr int kQuads = DivideUp(kTaps, 4);
  const auto hold = [&](Floats place, int size) HWY_ATTR {
    const auto held = hn::Max(hn::ConvertTo(whole, place), hn::Set(whole, -kSampleReach));
    return hn::Min(held, hn::Set(whole, size - 1 + kSampleReach));
  };
  alignas(32) std::array<std::int32_t, kLanes> columns;
  alignas(32) std::array<std::int32_t, kLanes> rows;
  alignas(32) std::array<std::array<float, kLanes>, kTaps> wy;
  alignas(32) std::array<std::array<float, std::size_t{4} * kLanes>, kQuads> sums;
  hn::Store(hold(x, source.width), whole, columns.data());
  hn::Store(hold(y, source.height), whole, rows.data());
  const auto down = Weights<kTaps>(ty);
  for (int j = 0; j < kTaps; ++j) hn::Store(down[j], Tag(), wy[j].data());

  const std::ptrdiff_t pitch = source.pitch;
  for (int lane = 0; lane < kLanes; ++lane) {
    const float* const first = source.spline + (rows[lane] - kTapsBefore<kTaps>)*pitch +
                               columns[lane] - kTapsBefore<kTaps>;
    for (int i = 0; i < 4 * kQuads; i += hn::MaxLanes(quad)) {
      const int tap = i < 4 ? i : i + kTaps - 8;  // The second four are the last four.
      auto sum = hn::Zero(quad);
      for (int j = 0; j < kTaps; ++j) {
        sum = hn::MulAdd(hn::Set(quad, wy[j][lane]), hn::LoadU(quad, first + j * pitch + tap), sum);
      }
      hn::Store(sum, quad, &sums[i / 4][4 * lane + i % 4]);
    }
  }

  const auto wx = Weights<kTaps>(tx);
  Floats sample = All(0);
  for (int group = 0; group < kQuads; ++group) {
    std::array<Floats, 4> taps;
    hn::LoadInterleaved4(Tag(), sums[group].data(), taps[0], taps[1], taps[2], taps[3]);
    for (int i = 4 * group; i < Min(4 * group + 4, kTaps); ++i) {
      sample = hn::MulAdd(wx[i], taps[group == 0 ? i : i + 4 - kTaps], sample);
    }
  }
  return sample;
}

// Lane k is sampled at (x + k + u, y + v).
template <int kTaps>
HWY_INLINE Floats Sample(const DeformedSource& source, int x, int y, Floats u, Floats v) {
  const Floats whole_u = hn::Floor(kTaps == 1 ? u + All(kRoundingShift<kTaps>) : u);
  const Floats whole_v = hn::Floor(kTaps == 1 ? v + All(kRoundingShift<kTaps>) : v);
  const float first_u = hn::GetLane(whole_u);
  const float first_v = hn::GetLane(whole_v);
  const float left = static_cast<float>(x) + first_u;
  const float top = static_cast<float>(y) + first_v;
  if (HWY_LIKELY(hn::AllTrue(Tag(), hn::And(whole_u == All(first_u), whole_v == All(first_v))) &&
                 left >= 0 && top >= 0 && left <= static_cast<float>(source.width - kLanes) &&
                 top < static_cast<float>(source.height))) {
    const std::ptrdiff_t row = static_cast<int>(top) - kTapsBefore<kTaps>;
    return SampleInLine<kTaps>(
        source.spline + row * source.pitch + (static_cast<int>(left) - kTapsBefore<kTaps>),
        source.pitch, u - whole_u, v - whole_v);
  }
  return SampleApart<kTaps>(source, hn::Iota(Tag(), static_cast<float>(x)) + whole_u,
                            All(static_cast<float>(y)) + whole_v, u - whole_u, v - whole_v);
}

}  // namespace fleck::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

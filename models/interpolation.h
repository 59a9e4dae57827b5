// Interpolants, as tables of B-spline weights that both engines evaluate.
#pragma once

#include <array>
#include <stdexcept>

#include "models/choices.h"
#include "models/host_device.h"

namespace fleck {

// A B-spline with `kTaps` taps has degree kTaps - 1. Row k of its table is the weight of tap k, as
// coefficients of 1, t, t^2, ..., where t is the position past the whole pixel.
template <int kTaps>
FLECK_HD constexpr std::array<std::array<float, kTaps>, kTaps> SplineTable() {
  if constexpr (kTaps == 1) {
    return {{{1}}};
  } else if constexpr (kTaps == 2) {
    return {{{1, -1}, {0, 1}}};
  } else if constexpr (kTaps == 4) {
    constexpr float k = 1.0F / 6;
    return {{{k, -3 * k, 3 * k, -k},
             {4 * k, 0, -6 * k, 3 * k},
             {k, 3 * k, 3 * k, -3 * k},
             {0, 0, 0, k}}};
  } else {
    static_assert(kTaps == 6);
    constexpr float k = 1.0F / 120;
    return {{{k, -5 * k, 10 * k, -10 * k, 5 * k, -k},
             {26 * k, -50 * k, 20 * k, 20 * k, -20 * k, 5 * k},
             {66 * k, 0, -60 * k, 0, 30 * k, -10 * k},
             {26 * k, 50 * k, 20 * k, -20 * k, -20 * k, 10 * k},
             {k, 5 * k, 10 * k, 10 * k, 5 * k, -5 * k},
             {0, 0, 0, 0, 0, k}}};
  }
}

// Tap 0 lies this far before the whole pixel.
template <int kTaps>
inline constexpr int kTapsBefore = (kTaps - 1) / 2;

// Added to a position before it is rounded down to the whole pixel.
template <int kTaps>
inline constexpr float kRoundingShift = kTaps == 1 ? 0.5F : 0.0F;

// SplineWeights are in this unit, which makes the table's entries whole numbers.
template <int kTaps>
inline constexpr float kSplineUnit = SplineTable<kTaps>()[kTaps - 1][kTaps - 1];

// Weights are computed in software: the texture unit's have 8 fractional bits, which can keep a
// step from ever falling under the tolerance. A tap's weight at t is its mirror's at 1 - t, so of
// each pair the row with more zeros serves both.
template <int kTaps>
FLECK_HD std::array<float, kTaps> SplineWeights(float t) {
  constexpr auto kTable = SplineTable<kTaps>();
  std::array<float, kTaps> weights{};
  FLECK_UNROLL
  for (int tap = 0; tap < kTaps; ++tap) {
    const int mirror = kTaps - 1 - tap;
    const bool is_own = kTable[tap][kTaps > 1 ? 1 : 0] == 0 ||
                        (tap > mirror && kTable[mirror][kTaps > 1 ? 1 : 0] != 0);
    const std::array<float, kTaps>& row = kTable[is_own ? tap : mirror];
    const float base = is_own ? t : 1 - t;
    float power = 1;
    bool begun = false;
    FLECK_UNROLL
    for (int k = 0; k < kTaps; ++k, power *= base) {
      if (row[k] == 0) continue;
      const auto whole = static_cast<float>(
          static_cast<int>(row[k] / kSplineUnit<kTaps> + (row[k] > 0 ? 0.5F : -0.5F)));
      weights[tap] = begun ? weights[tap] + whole * power : whole * power;
      begun = true;
    }
  }
  return weights;
}

// Calls `visit` with the interpolant's number of taps as a compile-time constant.
template <class Visitor>
auto VisitTaps(Interpolant interpolant, const Visitor& visit) {
  switch (interpolant) {
    case Interpolant::kQuintic:
      return visit(std::integral_constant<int, 6>{});
    case Interpolant::kBicubic:
      return visit(std::integral_constant<int, 4>{});
    case Interpolant::kBilinear:
      return visit(std::integral_constant<int, 2>{});
    case Interpolant::kNearest:
      return visit(std::integral_constant<int, 1>{});
  }
  throw std::invalid_argument("unknown interpolant");
}

// The border rule: the picture is mirrored about its first and last pixel centres.
FLECK_HD int Mirror(int index, int size) {
  if (index >= 0 && index < size) return index;
  if (size == 1) return 0;
  const int period = 2 * size - 2;
  const int folded = (index < 0 ? -index : index) % period;
  return folded < size ? folded : period - folded;
}

}  // namespace fleck

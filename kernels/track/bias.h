// The bias of a shape function that is too simple for its field (Schreier and Sutton 2002). An
// affine subset of radius r gives the mean displacement over it, which is off at the centre by
// r^2 / 6 times the Laplacian. That comes from the change of the gradient between neighbours.
#pragma once

#include <cmath>

#include "kernels/track/agreement.h"
#include "kernels/track/state.h"
#include "kernels/track/suspects.h"

namespace fleck::kernels {

struct Bias {
  float u = 0;
  float v = 0;

  [[nodiscard]] FLECK_HD float size() const { return std::sqrt(u * u + v * v); }
};

// Of a solved point, since its reference. It is zero unless it stands out from what noise would
// give.
FLECK_HD Bias EstimateBias(const StateView& state, int i) {
  const PointResult& own = state.results[i];
  if (state.ladder.Actual(own.choice).order != 1) return {};
  const float radius = state.RadiusOf(i);
  Bias sum;
  float count = 0;
  float distance = 0;
  float sigma = Max(own.sigma_u, own.sigma_v);
  for (const int j : state.neighbours[i]) {
    if (!IsPeer(state, i, j)) continue;
    const PointResult& other = state.results[j];
    const auto [dx, dy] = state.Offset(i, j);
    // The subset is square in the point's reference, which may have stretched.
    const Warp& base = state.tracks[i].base.warp;
    const float squared =
        Square(dx + base.u[1] * dx + base.u[2] * dy) + Square(dy + base.v[1] * dx + base.v[2] * dy);
    if (squared == 0 || own.split.Hides(dx, dy) || other.split.Hides(-dx, -dy)) continue;
    const Warp change =
        Difference(Difference(other.warp, state.tracks[j].base.warp), Difference(own.warp, base));
    sum.u += (change.u[1] * dx + change.u[2] * dy) / squared;
    sum.v += (change.v[1] * dx + change.v[2] * dy) / squared;
    ++count;
    distance = Max(distance, squared);
    sigma = Max(sigma, (other.sigma_u + other.sigma_v) / 2 * Max(radius / state.RadiusOf(j), 1.0F));
  }
  if (count < 3) return {};
  // Under uneven light, a subset keeps about a third of its pixels.
  const float scale = Square(radius) / (3 * count) / (IsShaded(own) ? 3.0F : 1.0F);
  const Bias bias{scale * sum.u, scale * sum.v};
  // Near subsets share most of their noise, so its share grows only with the root of their
  // nearness.
  const float noise = sigma * std::sqrt(2.5F * radius / (count * std::sqrt(distance)));
  return bias.size() > 3.5F * noise ? bias : Bias{};
}

FLECK_HD void AddBias(PointResult& result, float u, float v) {
  result.sigma_u = std::sqrt(Square(result.sigma_u) + Square(u));
  result.sigma_v = std::sqrt(Square(result.sigma_v) + Square(v));
}

// Whether a quadratic warp's own second-order terms stand out from their noise.
FLECK_HD bool IsCurved(const PointResult& result) {
  const float radius = static_cast<float>(result.choice.subset) / 2;
  return LargestMove<2>(Difference(result.warp, Truncate<1>(result.warp)), radius, radius) >
         6 * (result.sigma_u + result.sigma_v);
}

// Whether a smoother result differs from a sharper one, in its displacement or its gradient, by
// more than the sharper one's noise.
FLECK_HD bool Differs(const PointResult& smooth, const PointResult& sharp) {
  constexpr float kLeastPx = 0.025F;
  const float radius = static_cast<float>(sharp.choice.subset) / 2;
  const Warp change = Truncate<1>(Difference(smooth.warp, sharp.warp));
  return std::abs(change.u[0]) > Max(3 * sharp.sigma_u, kLeastPx) ||
         std::abs(change.v[0]) > Max(3 * sharp.sigma_v, kLeastPx) ||
         LargestMove<1>(change, radius, radius) >
             Max(5 * (sharp.sigma_u + sharp.sigma_v), 6 * kLeastPx);
}

}  // namespace fleck::kernels

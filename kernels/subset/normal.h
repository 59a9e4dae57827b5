// The normal equations of inverse-compositional Gauss-Newton (Baker and Matthews 2004), which
// depend on the reference alone: H = sum w J J', with J = grad f dW/dp less its mean and its part
// along the pattern f.
#pragma once

#include "kernels/subset/judgement.h"
#include "kernels/subset/sums.h"
#include "models/math/cholesky.h"

namespace fleck::kernels {

// J is the reference's change with each parameter. The criterion ignores offset and gain, so the
// matrix is that of J less its mean and less its part along the pattern itself.
template <class M>
struct Normal {
  Symmetric<M::kParameters> factor;
  typename M::Vector pattern;                       // sum of w f J
  std::array<typename M::Vector, 3> gradient_sums;  // sum of w J, by channel
  std::array<float, 3> means;
  std::array<float, 3> tensor;  // sums of w gx^2, w gx gy, w gy^2
  float count;                  // Pixels, times channels.
  float weight;                 // Of one channel.
  float energy;                 // sum of w f^2, or 0 if the subset cannot be solved.
};

// Moments of the x gradient, then of the y gradient, from `first` on, as sums by parameter.
template <class M, class Values>
FLECK_HD typename M::Vector ProjectMoments(const Values& values, int first) {
  Warp moments;
  FLECK_UNROLL
  for (int k = 0; k < Terms(M::kOrder); ++k) {
    moments.u[k] = values[first + k];
    moments.v[k] = values[first + Terms(M::kOrder) + k];
  }
  return M::Project(moments);
}

// The term that is the product of terms i and j.
FLECK_HD constexpr int ProductTerm(int i, int j) {
  const int order_i = (i > 0 ? 1 : 0) + (i > 2 ? 1 : 0);
  const int order_j = (j > 0 ? 1 : 0) + (j > 2 ? 1 : 0);
  return Terms(order_i + order_j - 1) + (i - Terms(order_i - 1)) + (j - Terms(order_j - 1));
}

// Adds the sum of w J J' to `matrix`.
template <class M>
FLECK_HD void AddOuterProducts(const ReferenceSums<M::kOrder>& sums,
                               Symmetric<M::kParameters>& matrix) {
  constexpr int kTerms = Terms(M::kOrder);
  constexpr int kGroup = Terms(2 * M::kOrder);
  std::array<typename M::Vector, std::size_t{2} * kTerms> half{};
  FLECK_UNROLL
  for (int row = 0; row < 2 * kTerms; ++row) {
    const int first = ReferenceSums<M::kOrder>::kTensor + row / kTerms * kGroup;
    Warp moments;
    FLECK_UNROLL
    for (int k = 0; k < kTerms; ++k) {
      moments.u[k] = sums.values[first + ProductTerm(row % kTerms, k)];
      moments.v[k] = sums.values[first + kGroup + ProductTerm(row % kTerms, k)];
    }
    half[row] = M::Project(moments);
  }
  FLECK_UNROLL
  for (int row = 0; row < M::kParameters; ++row) {
    std::array<float, std::size_t{2} * kTerms> line{};
    FLECK_UNROLL
    for (int k = 0; k < 2 * kTerms; ++k) line[k] = half[k][row];
    const typename M::Vector whole = ProjectMoments<M>(line, 0);
    FLECK_UNROLL
    for (int column = 0; column <= row; ++column) matrix(row, column) += whole[column];
  }
}

template <int kSize, class Vector>
FLECK_HD void SubtractOuterProduct(const Vector& vector, float scale, Symmetric<kSize>& matrix) {
  FLECK_UNROLL
  for (int row = 0; row < kSize; ++row) {
    FLECK_UNROLL
    for (int column = 0; column <= row; ++column) {
      matrix(row, column) -= scale * vector[row] * vector[column];
    }
  }
}

// A collective; `normal` is memory that the whole team reads.
template <class M, class Pixels>
FLECK_HD void BuildNormal(const Pixels& pixels, Normal<M>& normal) {
  using Sums = ReferenceSums<M::kOrder>;
  const bool writes = pixels.team().rank() == 0;
  Symmetric<M::kParameters> matrix{};
  typename M::Vector pattern{};
  std::array<float, 3> tensor{};
  float energy = 0;
  float brightness = 0;
  pixels.team().Sync();
  for (int channel = 0; channel < pixels.channels(); ++channel) {
    const float pivot = pixels.Pivot(channel);
    const Sums sums = pixels.template SumReference<M::kOrder>(channel, pivot);
    const float weight = sums.values[Sums::kWeight];
    const float shift = sums.values[Sums::kValue] / weight;
    const typename M::Vector gradient_sum = ProjectMoments<M>(sums.values, Sums::kGradient);
    const typename M::Vector along = ProjectMoments<M>(sums.values, Sums::kPattern);
    AddOuterProducts<M>(sums, matrix);
    SubtractOuterProduct(gradient_sum, 1 / weight, matrix);
    FLECK_UNROLL
    for (int k = 0; k < M::kParameters; ++k) pattern[k] += along[k] - shift * gradient_sum[k];
    FLECK_UNROLL
    for (int k = 0; k < 3; ++k) tensor[k] += sums.values[Sums::kTensor + k * Terms(2 * M::kOrder)];
    energy += sums.values[Sums::kSquare] - shift * sums.values[Sums::kValue];
    brightness += weight * Square(pivot);
    if (writes) {
      normal.gradient_sums[channel] = gradient_sum;
      normal.means[channel] = pivot + shift;
      normal.weight = weight;
      normal.count = sums.values[Sums::kCount] * static_cast<float>(pixels.channels());
    }
  }
  if constexpr (requires { Pixels::kShadingTerms; })
    pixels.TakeOutShading(matrix, pattern, tensor, energy);
  SubtractOuterProduct(pattern, 1 / energy, matrix);
  const bool solvable = Factor(matrix) && HasTexture(energy, brightness);
  if (writes) {
    normal.factor = matrix;
    normal.pattern = pattern;
    normal.tensor = tensor;
    normal.energy = solvable ? energy : 0;
  }
  pixels.team().Sync();
}

}  // namespace fleck::kernels

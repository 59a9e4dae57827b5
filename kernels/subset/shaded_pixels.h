// A subset whose offset in grey level is a quadratic in x and y, as under a shadow's edge or glare.
// The offset's terms enter linearly, so they are projected out of every sum (variable projection;
// Golub and Pereyra 1973). The solver then runs on these pixels as on any others.
#pragma once

#include <array>

#include "kernels/subset/normal.h"
#include "kernels/subset/pixels.h"
#include "models/deformation/affine.h"

namespace fleck::kernels {

// Takes a polynomial in the scaled offsets off the residuals that a pass has left. A collective.
template <class Team>
FLECK_HD void SubtractShading(const Team& team, const Patch& patch, const Polynomial& shading,
                              float* residuals) {
  team.Sync();
  for (int j = team.rank(); j < patch.height; j += Team::kSize) {
    const float y = (static_cast<float>(j) - patch.centre_y) * patch.inverse_radius;
    for (int i = 0; i < patch.width; ++i) {
      const float x = (static_cast<float>(i) - patch.centre_x) * patch.inverse_radius;
      if (patch.Has(i, j)) residuals[j * ResidualPitch(patch.width) + i] -= Evaluate(shading, x, y);
    }
  }
  team.Sync();
}

// Of one channel, and for the affine shape function. All but the accessors are collectives.
//
// With G = L L' the sums of the products of the six terms, L^-1 turns the moments of any quantity
// into its parts along six orthonormal polynomials. The first of those is the constant, which the
// criterion takes out itself.
template <class Team>
class ShadedPixels {
 public:
  using Model = ModelAffine;
  static constexpr bool kHasPasses = true;
  static constexpr int kShadingTerms = Terms(2);

  FLECK_HD ShadedPixels(const SubsetPixels<Team>& pixels, int channel, float* residuals)
      : pixels_(pixels),
        reference_(pixels.Reference(channel, pixels.Pivot(channel))),
        channel_(channel),
        residuals_(residuals) {
    const auto weights = SumMoments<4>([](int, int) { return 1.0F; });
    FLECK_UNROLL
    for (int row = 0; row < kShadingTerms; ++row) {
      FLECK_UNROLL
      for (int column = 0; column <= row; ++column)
        factor_(row, column) = weights[ProductTerm(row, column)];
    }
    is_regular_ = Factor(factor_);
    pattern_ = SolveLower(factor_, SumMoments<2>([&](int i, int j) {
                            return reference_.pixels[j * reference_.pitch + i] - reference_.mean;
                          }));
    FLECK_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      const float* const gradient = axis == 0 ? reference_.gradient_x : reference_.gradient_y;
      const auto moments =
          SumMoments<3>([&](int i, int j) { return gradient[j * reference_.pitch + i]; });
      FLECK_UNROLL
      for (int term = 0; term < Terms(1); ++term) {
        Polynomial parts{};
        FLECK_UNROLL
        for (int k = 0; k < kShadingTerms; ++k) parts[k] = moments[ProductTerm(term, k)];
        parts = SolveLower(factor_, parts);
        FLECK_UNROLL
        for (int k = 0; k < kShadingTerms; ++k) jacobian_[k][axis * Terms(1) + term] = parts[k];
      }
    }
  }

  // For BuildNormal, from its sums about the mean. Too few rows or columns leave no energy.
  FLECK_HD void TakeOutShading(Symmetric<Model::kParameters>& matrix, Model::Vector& pattern,
                               Symmetric2& tensor, float& energy) const {
    FLECK_UNROLL
    for (int k = 0; k < kShadingTerms; ++k) {
      const float x = jacobian_[k][0];
      const float y = jacobian_[k][Terms(1)];
      tensor = {tensor[0] - x * x, tensor[1] - x * y, tensor[2] - y * y};
      if (k == 0) continue;
      SubtractOuterProduct(jacobian_[k], 1, matrix);
      FLECK_UNROLL
      for (int p = 0; p < Model::kParameters; ++p) pattern[p] -= pattern_[k] * jacobian_[k][p];
      energy -= Square(pattern_[k]);
    }
    if (!is_regular_) energy = 0;
  }

  template <int kOrder>
  [[nodiscard]] FLECK_HD ReferenceSums<kOrder> SumReference(int /*channel*/, float mean) const {
    return pixels_.template SumReference<kOrder>(channel_, mean);
  }

  template <int kOrder>
  [[nodiscard]] FLECK_HD MatchSums<kOrder> SumMatch(int /*channel*/, const Warp& warp,
                                                    const std::array<float, 2>& means, float gain,
                                                    bool keep_residuals) const {
    using Sums = MatchSums<Model::kOrder>;
    Sums sums = pixels_.template SumMatch<kOrder>(channel_, warp, means, gain, true);
    const Polynomial moments = MomentsOfResiduals();
    const Polynomial parts = SolveLower(factor_, moments);
    FLECK_UNROLL
    for (int k = 1; k < kShadingTerms; ++k) {
      sums.values[Sums::kErrorSquare] -= Square(parts[k]);
      sums.values[Sums::kSquare] -= Square(parts[k] + pattern_[k]);
      FLECK_UNROLL
      for (int p = 0; p < Model::kParameters; ++p)
        sums.values[Sums::kGradient + p] -= parts[k] * jacobian_[k][p];
    }
    if (keep_residuals) {
      SubtractShading(team(), patch(), SolveFactored(factor_, moments), residuals_);
      SumResiduals(team(), patch(), residuals_, sums);
    }
    return sums;
  }

  // The offset that best fits the residuals of the last pass over these pixels, or over more.
  [[nodiscard]] FLECK_HD Polynomial FitShading() const {
    return SolveFactored(factor_, MomentsOfResiduals());
  }

  // The sum of squares that the offset's variation takes out of those residuals.
  [[nodiscard]] FLECK_HD float ShadingSquares() const {
    const Polynomial parts = SolveLower(factor_, MomentsOfResiduals());
    return Dot(parts, parts) - Square(parts[0]);
  }

  [[nodiscard]] FLECK_HD float Pivot(int /*channel*/) const { return reference_.mean; }
  [[nodiscard]] FLECK_HD const Team& team() const { return pixels_.team(); }
  [[nodiscard]] FLECK_HD const Patch& patch() const { return pixels_.patch(); }
  static FLECK_HD int channels() { return 1; }

 private:
  // The weighted sums of value(i, j) times each term up to an order.
  template <int kOrder, class Value>
  [[nodiscard]] FLECK_HD std::array<float, Terms(kOrder)> SumMoments(const Value& value) const {
    const Patch& box = patch();
    std::array<float, Terms(kOrder)> sums{};
    for (int j = team().rank(); j < box.height; j += Team::kSize) {
      const float dy = static_cast<float>(j) - box.centre_y;
      std::array<float, kOrder + 1> row{};
      for (int i = 0; i < box.width; ++i) {
        if (!box.Has(i, j)) continue;
        const float dx = static_cast<float>(i) - box.centre_x;
        float product = WindowWeight(box.falloff, dx, dy) * value(i, j);
        if (reference_.weights != nullptr) product *= reference_.weights[j * reference_.pitch + i];
        FLECK_UNROLL
        for (int a = 0; a <= kOrder; ++a, product *= dx * box.inverse_radius) row[a] += product;
      }
      FLECK_UNROLL
      for (int a = 0; a <= kOrder; ++a) {
        FLECK_UNROLL
        for (int b = 0; a + b <= kOrder; ++b, row[a] *= dy * box.inverse_radius)
          sums[Term(a, b)] += row[a];
      }
    }
    FLECK_UNROLL
    for (int k = 0; k < Terms(kOrder); ++k) sums[k] = team().Sum(sums[k]);
    return sums;
  }

  [[nodiscard]] FLECK_HD Polynomial MomentsOfResiduals() const {
    const int pitch = ResidualPitch(patch().width);
    return SumMoments<2>([&](int i, int j) { return residuals_[j * pitch + i]; });
  }

  SubsetPixels<Team> pixels_;
  ReferenceSource reference_;
  int channel_;
  float* residuals_;
  Symmetric<kShadingTerms> factor_{};
  bool is_regular_ = false;
  // The parts of the reference, and of its change with each parameter.
  Polynomial pattern_{};
  std::array<Model::Vector, kShadingTerms> jacobian_{};
};

}  // namespace fleck::kernels

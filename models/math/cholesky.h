// Cholesky factorisation, A = L L', of small symmetric systems, solved in registers by forward and
// back substitution (Golub and Van Loan, Matrix Computations).
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "models/base/host_device.h"

namespace fleck {

// The lower triangle, row by row.
template <int kSize>
struct Symmetric {
  std::array<float, kSize*(kSize + 1) / 2> values;

  FLECK_HD float& operator()(int row, int column) { return values[row * (row + 1) / 2 + column]; }
  FLECK_HD float operator()(int row, int column) const {
    return values[row * (row + 1) / 2 + column];
  }
};

template <std::size_t kSize>
FLECK_HD float Dot(const std::array<float, kSize>& a, const std::array<float, kSize>& b) {
  float sum = 0;
  FLECK_UNROLL
  for (std::size_t k = 0; k < kSize; ++k) sum += a[k] * b[k];
  return sum;
}

// Replaces `a` by the factor of a + damping * diag(a), with the reciprocals on its diagonal.
// False if a column is, to float precision, a combination of the others.
template <int kSize>
FLECK_HD bool Factor(Symmetric<kSize>& a, float damping = 0) {
  constexpr float kLeastPivot = 1e-5F;
  bool regular = true;
  FLECK_UNROLL
  for (int row = 0; row < kSize; ++row) {
    FLECK_UNROLL
    for (int column = 0; column <= row; ++column) {
      float sum = row == column ? a(row, row) * (1 + damping) : a(row, column);
      FLECK_UNROLL
      for (int k = 0; k < column; ++k) sum -= a(row, k) * a(column, k);
      if (row == column) regular = regular && sum > 0 && sum > kLeastPivot * a(row, row);
      a(row, column) = row == column ? 1 / std::sqrt(sum) : sum * a(column, column);
    }
  }
  return regular;
}

// The matrix that an undamped factor came from.
template <int kSize>
FLECK_HD Symmetric<kSize> Unfactor(Symmetric<kSize> factor) {
  Symmetric<kSize> a{};
  FLECK_UNROLL
  for (int row = 0; row < kSize; ++row) {
    factor(row, row) = 1 / factor(row, row);
    FLECK_UNROLL
    for (int column = 0; column <= row; ++column) {
      FLECK_UNROLL
      for (int k = 0; k <= column; ++k) a(row, column) += factor(row, k) * factor(column, k);
    }
  }
  return a;
}

// x of L x = b.
template <int kSize, class Vector>
FLECK_HD Vector SolveLower(const Symmetric<kSize>& factor, Vector b) {
  FLECK_UNROLL
  for (int row = 0; row < kSize; ++row) {
    FLECK_UNROLL
    for (int k = 0; k < row; ++k) b[row] -= factor(row, k) * b[k];
    b[row] *= factor(row, row);
  }
  return b;
}

// x of a x = b, given the factor of a.
template <int kSize, class Vector>
FLECK_HD Vector SolveFactored(const Symmetric<kSize>& factor, Vector b) {
  b = SolveLower(factor, b);
  FLECK_UNROLL
  for (int row = kSize - 1; row >= 0; --row) {
    FLECK_UNROLL
    for (int k = row + 1; k < kSize; ++k) b[row] -= factor(k, row) * b[k];
    b[row] *= factor(row, row);
  }
  return b;
}

}  // namespace fleck

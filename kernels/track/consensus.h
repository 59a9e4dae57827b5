// Subsets that overlap share their errors, so a speck of dust or a wire can mislead a whole cluster
// of points, which then vouch for each other. The far neighbours share no pixel with them. This is
// a median test on those, after the outlier test of particle image velocimetry (Westerweel and
// Scarano 2005). What tells an error from a true peak of strain is Fleck's own.
#pragma once

#include <array>
#include <cmath>

#include "kernels/track/suspects.h"

namespace fleck::kernels {

// What the far neighbours of a solved point say of it.
class Consensus {
 public:
  FLECK_HD Consensus(const StateView& state, int i) : state_(state), own_(state.results[i]), i_(i) {
    for (const int j : state.far_neighbours[i]) {
      if (j < 0) continue;
      const PointResult& other = state.results[j];
      if (!other.ok() && other.status != Status::kOutside) ++failed_;
      if (!other.ok()) continue;
      witnesses_[count_++] = j;
      if (AreAlike(Extrapolate(state, j, i), own_.warp) && ++in_favour_ == kEnough) return;
    }
  }

  // Whether it is not to be believed.
  [[nodiscard]] FLECK_HD bool Rejects() const {
    constexpr float kLeastErrorPx = 0.3F;
    constexpr float kOtherBodyPx = 3;
    if (in_favour_ >= kEnough || state_.order == 0) return false;
    const Warp expected = MedianWarp();
    int with_median = 0;
    int with_own = 0;
    for (int k = 0; k < count_; ++k) {
      const Warp said = Carried(witnesses_[k], expected);
      // In a curved field, they may agree by chance. Their own gradients then do not.
      const Warp alone = Extrapolate(state_, witnesses_[k], i_);
      with_median += AreAlike(said, expected) && AreAlike(alone, expected, 2 * kSlackPx) ? 1 : 0;
      with_own += AreAlike(said, own_.warp) ? 1 : 0;
    }
    if (with_own >= kEnough) return false;
    // So large a subset, among so many that fail, is held by a few marks.
    if (state_.RadiusOf(i_) > 2 * state_.radius && failed_ >= 3) return true;
    const Warp error = Truncate<1>(Difference(own_.warp, expected));
    const float size = std::hypot(error.u[0], error.v[0]);
    if (with_median < kEnough || 4 * with_median < 3 * count_ || size < kLeastErrorPx ||
        size > kOtherBodyPx) {
      return false;
    }
    const bool is_spoilt = own_.treatment != 0 || own_.is_lumpy;
    return IsHeldBack(error) || IsUnsure() || (is_spoilt && count_ > 3 && with_median == count_);
  }

 private:
  static constexpr int kEnough = 2;
  static constexpr float kSlackPx = 0.25F;

  static FLECK_HD bool AreAlike(const Warp& a, const Warp& b, float slack = kSlackPx) {
    return Square(a.u[0] - b.u[0]) + Square(a.v[0] - b.v[0]) < Square(slack);
  }

  // Of value(j) over the witnesses.
  template <class Value>
  [[nodiscard]] FLECK_HD float Median(const Value& value) const {
    std::array<float, kNeighbours> sorted{};
    for (int k = 0; k < count_; ++k) {
      const float next = value(witnesses_[k]);
      int at = k;
      for (; at > 0 && sorted[at - 1] > next; --at) sorted[at] = sorted[at - 1];
      sorted[at] = next;
    }
    return (sorted[Max(count_ - 1, 0) / 2] + sorted[count_ / 2]) / 2;
  }

  // Point j's displacement, carried here by the gradient of `warp`.
  [[nodiscard]] FLECK_HD Warp Carried(int j, Warp warp) const {
    const auto [dx, dy] = state_.Offset(j, i_);
    warp.u[0] = state_.results[j].u();
    warp.v[0] = state_.results[j].v();
    return Recentre<1>(warp, dx, dy);
  }

  [[nodiscard]] FLECK_HD Warp MedianWarp() const {
    Warp warp;
    for (int k = 1; k < Terms(1); ++k) {
      warp.u[k] = Median([&](int j) { return state_.results[j].warp.u[k]; });
      warp.v[k] = Median([&](int j) { return state_.results[j].warp.v[k]; });
    }
    warp.u[0] = Median([&](int j) { return Carried(j, warp).u[0]; });
    warp.v[0] = Median([&](int j) { return Carried(j, warp).v[0]; });
    return warp;
  }

  // Whether the error takes away most of the motion in its direction, and bends the subset. That is
  // what a thing does that stands still in it. A body that is at rest is not bent.
  [[nodiscard]] FLECK_HD bool IsHeldBack(Warp error) const {
    constexpr float kLeastBendPx = 0.25F;
    const float squared = Square(error.u[0]) + Square(error.v[0]);
    const float left = own_.u() * error.u[0] + own_.v() * error.v[0];
    const bool is_stopped = std::abs(left) < 0.7F * (squared - left);
    error.u[0] = error.v[0] = 0;
    return is_stopped && LargestMove<1>(error, state_.radius, state_.radius) > kLeastBendPx;
  }

  [[nodiscard]] FLECK_HD bool IsUnsure() const {
    constexpr float kSurePx = 0.05F;
    const float usual =
        Median([&](int j) { return Max(state_.results[j].sigma_u, state_.results[j].sigma_v); });
    return Max(own_.sigma_u, own_.sigma_v) > Max(kSurePx, 2 * usual);
  }

  const StateView& state_;
  const PointResult& own_;
  int i_;
  std::array<int, kNeighbours> witnesses_{};  // Those that are solved.
  int count_ = 0;
  int in_favour_ = 0;
  int failed_ = 0;
};

struct FlagAgainstConsensus {
  StateView state;

  FLECK_HD void operator()(int i) const {
    state.flags[i] = state.results[i].ok() && Consensus(state, i).Rejects() ? 1 : 0;
  }
};

}  // namespace fleck::kernels

// Which pixels of a subset move with it, as their residuals show. Their usual level is found by
// sigma clipping.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "kernels/subset/bits.h"
#include "kernels/subset/sums.h"

namespace fleck::kernels {

// Of the pattern's variance. No smaller squared residual makes a pixel an outlier.
inline constexpr float kLeastOutlier = 0.005F;

// The pixels whose squared residual is over a limit.
struct Outliers {
  float share = 0;
  bool are_gross = false;  // They stand clear of the rest, and of any small misfit.
};

// The mean squared residual over the 3 x 3 pixels about each pixel. All members are collectives.
template <class Team>
class ResidualMap {
 public:
  // It takes the place of `residuals`.
  FLECK_HD ResidualMap(const Team& team, const Patch& patch, float* residuals)
      : team_(team), patch_(patch), values_(residuals), pitch_(ResidualPitch(patch.width)) {
    team_.Sync();
    for (int j = team_.rank(); j < patch.height; j += Team::kSize) {
      for (int i = 0; i < patch.width; ++i)
        values_[j * pitch_ + i] = Square(values_[j * pitch_ + i]);
      Smooth(values_ + std::ptrdiff_t{j} * pitch_, patch.width, 1);
    }
    team_.Sync();
    for (int i = team_.rank(); i < patch.width; i += Team::kSize)
      Smooth(values_ + i, patch.height, pitch_);
    team_.Sync();
  }

  // The sum and the count of the values from above `low` up to `high`. The pixels that are not in
  // the patch hold 0.
  [[nodiscard]] FLECK_HD std::array<float, 2> Between(float low, float high) const {
    float sum = 0;
    int count = 0;
    for (int j = team_.rank(); j < patch_.height; j += Team::kSize) {
      for (int i = 0; i < patch_.width; ++i) {
        const float value = values_[j * pitch_ + i];
        const bool counts = value > low && value <= high;
        sum += counts ? value : 0;
        count += counts ? 1 : 0;
      }
    }
    return {team_.Sum(sum), static_cast<float>(team_.Sum(count))};
  }

  // The mean of the lowest cluster of values, as found from `level` down.
  [[nodiscard]] FLECK_HD float UsualLevel(float level = kInfinity) const {
    for (int round = 0; round < 6; ++round) {
      const auto [sum, count] = Between(0, 1.7F * level);
      level = sum / Max(count, 1.0F);
    }
    return level;
  }

  // `variance` is the pattern's.
  [[nodiscard]] FLECK_HD Outliers Judge(float limit, float variance) const {
    constexpr float kLeastGross = 0.08F;  // A misfit of under half a pixel stays below it.
    // Of the outliers' mean level to that of the rest. Paint that changes all over has no such gap.
    constexpr float kLeastGap = 12;
    const auto [squares, outliers] = Between(limit, kInfinity);
    const auto [kept_squares, inliers] = Between(0, limit);
    return {outliers / (outliers + inliers),
            squares > Max(kLeastGross * variance, kLeastGap * kept_squares / inliers) * outliers};
  }

  // Writes the patch's pixels that have no value over `limit` within `margin`, and counts them.
  // The margin is 0 or 1 px.
  FLECK_HD int Keep(float limit, int margin, std::uint32_t* keep) const {
    int kept = 0;
    team_.Sync();
    for (int k = team_.rank(); k < patch_.words() * patch_.height; k += Team::kSize) {
      const int j = k / patch_.words();
      const int first = 32 * (k % patch_.words());
      const float* const row = values_ + std::ptrdiff_t{j} * pitch_;
      const int up = j > 0 ? -margin * pitch_ : 0;
      const int down = j + 1 < patch_.height ? margin * pitch_ : 0;
      std::uint32_t word = 0;
      for (int i = first; i < Min(first + 32, patch_.width); ++i) {
        const float most = Max(Max(Max(row[Max(i - margin, 0)], row[i + margin]), row[i]),
                               Max(row[i + up], row[i + down]));
        word |= (most <= limit && patch_.Has(i, j) ? 1U : 0U) << (i - first);
      }
      keep[k] = word;
      kept += CountBits(word);
    }
    team_.Sync();
    return team_.Sum(kept);
  }

 private:
  // Pixels that are not in the subset hold 0, and keep it.
  static FLECK_HD void Smooth(float* at, int count, int stride) {
    float before = *at;
    for (int k = 0; k < count; ++k, at += stride) {
      const float own = *at;
      if (own > 0) *at = (before + own + (k + 1 < count ? at[stride] : own)) / 3;
      before = own;
    }
  }

  Team team_;
  const Patch& patch_;
  float* values_;
  int pitch_;
};

// A collective. Writes the mask of the patch's pixels whose offset from the centre passes a test.
template <class Team, class Test>
FLECK_HD void KeepWhere(const Team& team, const Patch& patch, std::uint32_t* keep,
                        const Test& test) {
  team.Sync();
  for (int k = team.rank(); k < patch.words() * patch.height; k += Team::kSize) {
    const int row = k / patch.words();
    const int first = 32 * (k % patch.words());
    const float dy = static_cast<float>(row) - patch.centre_y;
    std::uint32_t word = 0;
    for (int i = first; i < Min(first + 32, patch.width); ++i)
      word |= (test(static_cast<float>(i) - patch.centre_x, dy) ? 1U : 0U) << (i - first);
    keep[k] = word & (patch.mask != nullptr ? patch.mask[k] : ~0U);
  }
  team.Sync();
}

// A collective. The same for the pixels within `reach` of the centre, along each axis.
template <class Team>
FLECK_HD void KeepCore(const Team& team, const Patch& patch, float reach, std::uint32_t* keep) {
  KeepWhere(team, patch, keep,
            [&](float dx, float dy) { return Max(std::abs(dx), std::abs(dy)) <= reach; });
}

// A collective. Whether the centre moves with the kept pixels: they cover it to `core_px`, or lie
// all round it.
template <class Team>
FLECK_HD bool HoldsCentre(const Team& team, const Patch& patch, const std::uint32_t* keep,
                          float core_px) {
  constexpr int kCore = 8;  // The parts before it are the octants.
  std::array<int, kCore + 1> pixels{};
  std::array<int, kCore + 1> kept{};
  for (int j = team.rank(); j < patch.height; j += Team::kSize) {
    const float y = static_cast<float>(j) - patch.centre_y;
    for (int i = 0; i < patch.width; ++i) {
      if (!patch.Has(i, j)) continue;
      const float x = static_cast<float>(i) - patch.centre_x;
      const int octant = (x > 0 ? 4 : 0) + (y > 0 ? 2 : 0) + (std::abs(x) > std::abs(y) ? 1 : 0);
      const int part = Max(std::abs(x), std::abs(y)) <= core_px ? kCore : octant;
      ++pixels[part];
      kept[part] += static_cast<int>(keep[j * patch.words() + (i >> 5)] >> (i & 31) & 1U);
    }
  }
  bool is_surrounded = true;
  for (int part = 0; part <= kCore; ++part) {
    pixels[part] = team.Sum(pixels[part]);
    kept[part] = team.Sum(kept[part]);
    if (part < kCore) is_surrounded = is_surrounded && 8 * kept[part] > pixels[part];
  }
  return is_surrounded || 10 * kept[kCore] > 9 * pixels[kCore];
}

}  // namespace fleck::kernels

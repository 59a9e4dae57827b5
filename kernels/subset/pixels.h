// The pixels of one subset, and the passes over them, for one team of threads.
//
// A team is a CPU thread or part of a GPU warp. It has kSize, rank(), Sync(), Sum(value),
// Least(value), and the passes SumReference and SumMatch. Every member must make every call here,
// and all get the result.
#pragma once

#include "kernels/subset/bits.h"
#include "kernels/subset/coverage.h"
#include "kernels/subset/material.h"
#include "kernels/subset/scratch.h"

namespace fleck::kernels {

template <class Team>
class SubsetPixels {
 public:
  static constexpr bool kHasPasses = true;

  FLECK_HD SubsetPixels(const Team& team, const Scratch& scratch, const LevelView& reference,
                        const LevelView& deformed)
      : team_(team), scratch_(scratch), reference_(reference), deformed_(deformed) {}

  // Takes the square about `centre`, less what is not material or not connected to the centre.
  FLECK_HD void SelectSquare(const Point& centre, int radius, const Material& material) {
    const int x = NearestPixel(centre.x);
    const int y = NearestPixel(centre.y);
    SetBox({x - radius, y - radius, x + radius, y + radius}, centre, static_cast<float>(radius));
    const float off_centre =
        static_cast<float>(Max(std::abs(centre.x - x), std::abs(centre.y - y)));
    if (total_ == 0 || material.HasAll(static_cast<float>(radius) + off_centre)) return;

    // A centre on the outline may have material only beside it.
    int beside = 0;
    while (beside < 9 && !material.Has(static_cast<float>(x + Aside(beside % 3) - centre.x),
                                       static_cast<float>(y + Aside(beside / 3) - centre.y))) {
      ++beside;
    }
    const int seed_x = Clamp(x + Aside(beside % 3) - patch_.x0, 0, patch_.width - 1);
    const int seed_y = Clamp(y + Aside(beside / 3) - patch_.y0, 0, patch_.height - 1);
    const int words = patch_.words() * patch_.height;
    const auto seed = [&](int k) {
      return k == seed_y * patch_.words() + (seed_x >> 5) ? 1U << (seed_x & 31) : 0U;
    };
    team_.Sync();
    for (int k = team_.rank(); k < words; k += Team::kSize) {
      scratch_.material[k] = seed(k) | MaterialWord(k, material);
    }
    team_.Sync();
    int pieces = 0;
    for (int row = team_.rank(); row < patch_.height; row += Team::kSize) {
      pieces += CountBeginnings(scratch_.material, patch_.words(), row);
    }
    // Most subsets at an edge are plainly one piece, and a fill is slow.
    if (team_.Sum(pieces) > 1) {
      team_.Sync();
      for (int k = team_.rank(); k < words; k += Team::kSize) {
        scratch_.in_view[k] = scratch_.material[k];
        scratch_.material[k] = seed(k);
      }
      team_.Sync();
      if (team_.rank() == 0)
        FloodFill(scratch_.in_view, scratch_.material, patch_.words(), patch_.height);
    }
    UseMaterialMask();
  }

  // Takes all the material in a box. `radius` scales the offsets.
  FLECK_HD void SelectBox(const PixelBox& box, const Point& centre, float radius,
                          const Material& material) {
    SetBox(box, centre, radius);
    team_.Sync();
    for (int k = team_.rank(); k < patch_.words() * patch_.height; k += Team::kSize) {
      scratch_.material[k] = MaterialWord(k, material);
    }
    UseMaterialMask();
  }

  // After the pixels are selected: leaves out those that are not in `keep`, a mask of the patch.
  FLECK_HD void KeepOnly(const std::uint32_t* keep) {
    team_.Sync();
    for (int k = team_.rank(); k < patch_.words() * patch_.height; k += Team::kSize) {
      scratch_.material[k] =
          keep[k] &
          (material_ != nullptr ? material_[k] : WholeWord(k % patch_.words(), patch_.width));
    }
    UseMaterialMask();
  }

  // A view of those in `keep`, for passes alone. It must hold no pixel that is not in the patch.
  [[nodiscard]] FLECK_HD SubsetPixels Only(const std::uint32_t* keep) const {
    SubsetPixels part = *this;
    part.patch_.mask = keep;
    return part;
  }

  // After the pixels are selected.
  FLECK_HD void SetFalloff(float falloff) { patch_.falloff = falloff; }

  // Leaves out the pixels that `warp` takes off the deformed image, or onto its invalid pixels.
  template <int kOrder>
  FLECK_HD Coverage KeepInView(const Warp& warp) {
    const bool was_clipped = patch_.mask == scratch_.in_view;
    patch_.mask = material_;
    if (deformed_.weights == nullptr && BoxInView<kOrder>(warp)) {
      return {.total = total_, .kept = total_, .changed = was_clipped};
    }
    int kept = 0;
    int changes = 0;
    team_.Sync();
    for (int k = team_.rank(); k < patch_.words() * patch_.height; k += Team::kSize) {
      const std::uint32_t all =
          material_ != nullptr ? material_[k] : WholeWord(k % patch_.words(), patch_.width);
      const std::uint32_t seen =
          all & Word(k, [&](float dx, float dy) { return InView<kOrder>(warp, dx, dy); });
      changes += CountBits(seen ^ (was_clipped ? scratch_.in_view[k] : all));
      kept += CountBits(seen);
      scratch_.in_view[k] = seen;
    }
    team_.Sync();
    kept = team_.Sum(kept);
    if (kept < total_) patch_.mask = scratch_.in_view;
    return {.total = total_, .kept = kept, .changed = team_.Sum(changes) > 0};
  }

  [[nodiscard]] FLECK_HD bool CentreInView(const Warp& warp) const {
    return kernels::CentreInView(patch_, warp, deformed_);
  }

  template <int kOrder>
  [[nodiscard]] FLECK_HD ReferenceSums<kOrder> SumReference(int channel, float mean) const {
    return team_.template SumReference<kOrder>(patch_, Reference(channel, mean));
  }

  // `means` are the reference's and the deformed image's.
  template <int kOrder>
  [[nodiscard]] FLECK_HD MatchSums<kOrder> SumMatch(int channel, const Warp& warp,
                                                    const std::array<float, 2>& means, float gain,
                                                    bool keep_residuals) const {
    const int whole_u = NearestPixel(warp.u[0]);
    const int whole_v = NearestPixel(warp.v[0]);
    DeformedSource source{.spline = deformed_.spline[channel],
                          .width = deformed_.width,
                          .height = deformed_.held_rows(),
                          .pitch = deformed_.pitch,
                          .x0 = patch_.x0 + whole_u,
                          .y0 = patch_.y0 + whole_v - deformed_.rows_above,
                          .warp = warp,
                          .mean = means[1],
                          .gain = gain,
                          .residuals = keep_residuals ? scratch_.residuals : nullptr};
    source.warp.u[0] -= static_cast<float>(whole_u);
    source.warp.v[0] -= static_cast<float>(whole_v);
    if (keep_residuals) ClearResiduals();
    auto sums = team_.template SumMatch<kOrder>(patch_, Reference(channel, means[0]), source);
    if (keep_residuals) SumResiduals(team_, patch_, scratch_.residuals, sums);
    return sums;
  }

  // A grey level near the subset's mean.
  [[nodiscard]] FLECK_HD float Pivot(int channel) const {
    const int x = patch_.x0 + Clamp(NearestPixel(patch_.centre_x), 0, patch_.width - 1);
    const int y = patch_.y0 + Clamp(NearestPixel(patch_.centre_y), 0, patch_.height - 1);
    return reference_.pixels[channel][reference_.Offset(x, y)];
  }

  [[nodiscard]] FLECK_HD ReferenceSource Reference(int channel, float mean) const {
    const std::ptrdiff_t offset = reference_.Offset(patch_.x0, patch_.y0);
    return {.pixels = reference_.pixels[channel] + offset,
            .gradient_x = reference_.gradient_x[channel] + offset,
            .gradient_y = reference_.gradient_y[channel] + offset,
            .weights = reference_.weights != nullptr ? reference_.weights + offset : nullptr,
            .pitch = reference_.pitch,
            .mean = mean};
  }

  [[nodiscard]] FLECK_HD const Team& team() const { return team_; }
  [[nodiscard]] FLECK_HD const Patch& patch() const { return patch_; }
  [[nodiscard]] FLECK_HD int channels() const { return reference_.channels; }

 private:
  // 0, 1, -1 and 0 again.
  static FLECK_HD int Aside(int k) { return (k + 1) % 3 - 1; }

  FLECK_HD void SetBox(const PixelBox& box, const Point& centre, float radius) {
    patch_ = PatchOf(box, centre, radius, reference_);
    material_ = nullptr;
    total_ = patch_.width * patch_.height;
  }

  FLECK_HD void UseMaterialMask() {
    team_.Sync();
    int count = 0;
    for (int k = team_.rank(); k < patch_.words() * patch_.height; k += Team::kSize) {
      count += CountBits(scratch_.material[k]);
    }
    count = team_.Sum(count);
    patch_.mask = material_ = count < patch_.width * patch_.height ? scratch_.material : nullptr;
    total_ = count;
  }

  // Word k of the mask whose bits are test(offset from the centre).
  template <class Test>
  [[nodiscard]] FLECK_HD std::uint32_t Word(int k, const Test& test) const {
    const int row = k / patch_.words();
    const int first = 32 * (k % patch_.words());
    const float dy = static_cast<float>(row) - patch_.centre_y;
    std::uint32_t word = 0;
    for (int bit = 0; bit < Min(32, patch_.width - first); ++bit) {
      word |= (test(static_cast<float>(first + bit) - patch_.centre_x, dy) ? 1U : 0U) << bit;
    }
    return word;
  }

  [[nodiscard]] FLECK_HD std::uint32_t MaterialWord(int k, const Material& material) const {
    return Word(k, [&](float dx, float dy) { return material.Has(dx, dy); });
  }

  template <int kOrder>
  [[nodiscard]] FLECK_HD bool InView(const Warp& warp, float dx, float dy,
                                     float margin = kBorderMarginPx) const {
    const float x =
        static_cast<float>(patch_.x0) + (patch_.centre_x + dx) + Evaluate<kOrder>(warp.u, dx, dy);
    const float y =
        static_cast<float>(patch_.y0) + (patch_.centre_y + dy) + Evaluate<kOrder>(warp.v, dx, dy);
    return InImage(deformed_, x, y, margin) &&
           (deformed_.weights == nullptr ||
            deformed_.weights[deformed_.Offset(NearestPixel(x), NearestPixel(y))] > 0);
  }

  template <int kOrder>
  [[nodiscard]] FLECK_HD bool BoxInView(const Warp& warp) const {
    float margin = kBorderMarginPx;
    if constexpr (kOrder == 2) {  // The sides bulge by at most this.
      const float curvature =
          Max(std::abs(warp.u[3]) + std::abs(warp.u[5]), std::abs(warp.v[3]) + std::abs(warp.v[5]));
      margin += curvature * Square(static_cast<float>(Max(patch_.width, patch_.height))) / 4;
    }
    bool inside = true;
    FLECK_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const auto i = static_cast<float>((corner & 1) * (patch_.width - 1));
      const auto j = static_cast<float>((corner >> 1) * (patch_.height - 1));
      inside = inside && InView<kOrder>(warp, i - patch_.centre_x, j - patch_.centre_y, margin);
    }
    return inside;
  }

  FLECK_HD void ClearResiduals() const {
    team_.Sync();
    for (int k = team_.rank(); k < ResidualPitch(patch_.width) * patch_.height; k += Team::kSize) {
      scratch_.residuals[k] = 0;
    }
    team_.Sync();
  }

  Team team_;
  Scratch scratch_;
  const LevelView& reference_;
  const LevelView& deformed_;
  Patch patch_;
  const std::uint32_t* material_ = nullptr;
  int total_ = 0;
};

}  // namespace fleck::kernels

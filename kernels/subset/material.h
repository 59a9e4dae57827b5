// Which places near a point belong to its piece of the specimen.
#pragma once

#include "kernels/views.h"

namespace fleck {

// The region is known in frame 0 alone. A place in a later reference is taken back there through
// the point's own warp, so edges and cuts move with the material.
class Material {
 public:
  FLECK_HD Material(const RegionView& region, const Point& point, const Track& track, int scale)
      : region_(region),
        back_(Truncate<1>(Invert<1>(track.base))),
        x_(NearestPixel(point.x)),
        y_(NearestPixel(point.y)),
        fraction_x_(static_cast<float>(point.x - x_)),
        fraction_y_(static_cast<float>(point.y - y_)),
        scale_(scale) {
    back_.u[0] = back_.v[0] = 0;
  }

  // (dx, dy) is from the centre, in pixels of the reference's level. A coarse pixel counts only
  // if most of what was blurred into it is specimen.
  [[nodiscard]] FLECK_HD bool Has(float dx, float dy) const {
    const auto scale = static_cast<float>(scale_);
    const float x = scale * (dx + Evaluate<1>(back_.u, dx, dy));
    const float y = scale * (dy + Evaluate<1>(back_.v, dx, dy));
    const int clearance =
        region_.Clearance(x_ + NearestPixel(x + fraction_x_), y_ + NearestPixel(y + fraction_y_));
    return clearance > Min(scale_ / 2, 254);
  }

  // True only if Has() holds for every offset up to `reach` along each axis.
  [[nodiscard]] FLECK_HD bool HasAll(float reach) const {
    const float stretch = Max(std::abs(1 + back_.u[1]) + std::abs(back_.u[2]),
                              std::abs(back_.v[1]) + std::abs(1 + back_.v[2]));
    const float fraction = Max(std::abs(fraction_x_), std::abs(fraction_y_));
    const int needed = NearestPixel(static_cast<float>(scale_) * stretch * reach + fraction);
    return region_.Clearance(x_, y_) > needed + scale_ / 2;
  }

 private:
  RegionView region_;
  Warp back_;
  int x_;
  int y_;
  float fraction_x_;
  float fraction_y_;
  int scale_;
};

// The centre of a point's subset in its reference.
FLECK_HD Point CentreIn(const LevelView& reference, const Point& point, const Track& track) {
  return reference.ToLevel({point.x + track.base.u[0], point.y + track.base.v[0]});
}

// The displacement between two levels' own coordinates, from the total since frame 0.
template <int kOrder>
FLECK_HD Warp LocalWarp(const Warp& total, const Track& track, const LevelView& reference,
                        const LevelView& deformed) {
  Warp local = track.reference_frame == 0 ? total : Remainder<kOrder>(track.base, total);
  local.u[0] -= static_cast<float>(deformed.x0 - reference.x0);
  local.v[0] -= static_cast<float>(deformed.y0 - reference.y0);
  return Truncate<kOrder>(Zoom(local, 1 / static_cast<float>(reference.scale)));
}

// The inverse of LocalWarp.
template <int kOrder>
FLECK_HD Warp TotalWarp(Warp local, const Track& track, const LevelView& reference,
                        const LevelView& deformed) {
  local = Zoom(local, static_cast<float>(reference.scale));
  local.u[0] += static_cast<float>(deformed.x0 - reference.x0);
  local.v[0] += static_cast<float>(deformed.y0 - reference.y0);
  return track.reference_frame == 0 ? local : Chain<kOrder>(track.base, local);
}

}  // namespace fleck

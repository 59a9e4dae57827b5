// What was measured in one frame.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "models/choices.h"
#include "models/status.h"
#include "models/warp.h"

namespace fleck {

// In reference pixels: pixel centres lie on integers, x runs right and y down.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

inline constexpr std::int64_t kMaxPoints = 200'000'000;
inline constexpr int kMaxFrames = 999'999;

// One point in one frame. Unless it is ok, its warp, rotation and sigmas are NaN.
struct PointResult {
  Warp warp;                  // From frame 0 to this frame, about the point.
  float rotation_deg = kNan;  // Unwrapped over the series.
  float zncc = kNan;
  float residual = kNan;  // RMS, in the reference's grey levels.
  float sigma_u = kNan;   // One standard deviation, px.
  float sigma_v = kNan;
  std::uint16_t iterations = 0;
  Status status = Status::kLowCorrelation;

  [[nodiscard]] FLECK_HD bool ok() const { return status == Status::kOk; }
  [[nodiscard]] FLECK_HD float u() const { return warp.u[0]; }
  [[nodiscard]] FLECK_HD float v() const { return warp.v[0]; }
};

// What a point carries to the next frame.
struct Track {
  Warp last;      // The last good warp, from frame 0.
  Warp velocity;  // Its last movement over one frame, about the place where that began.
  Warp base;      // From frame 0 to the point's reference frame.
  float base_sigma_u = 0;
  float base_sigma_v = 0;
  float rotation_deg = 0;            // The last good one.
  std::int32_t reference_frame = 0;  // The frame that its subset is taken from.
  std::int32_t frames_lost = 0;      // Since it was last ok.
};

struct FrameInfo {
  int index = 0;       // The reference is 0.
  std::string source;  // A file, or a name for a picture in memory.
  double time = std::numeric_limits<double>::quiet_NaN();  // Seconds, if the source has it.
  std::string fingerprint;                                 // Of the file's bytes.
  std::string device;
  std::string error;                      // Why the picture could not be used, or empty.
  std::map<std::string, double> seconds;  // By stage.
};

// `points`, `results` and `tracks` have the same length and order, in every frame of a series.
struct Field {
  FrameInfo frame;
  Model model = Model::kAffine;
  std::shared_ptr<const std::vector<Point>> points;
  std::vector<PointResult> results;
  std::vector<Track> tracks;
};

inline StatusCounts CountStatuses(std::span<const PointResult> results) {
  StatusCounts counts{};
  for (const PointResult& result : results) ++counts.at(static_cast<std::size_t>(result.status));
  return counts;
}

struct FrameSummary {
  FrameInfo frame;
  StatusCounts counts{};

  [[nodiscard]] std::int64_t solved() const { return counts.front(); }
};

}  // namespace fleck

// What was measured in one frame.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "models/base/choices.h"
#include "models/data/status.h"
#include "models/deformation/warp.h"

namespace fleck {

// In reference pixels: pixel centres lie on integers, x runs right and y down.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

inline constexpr std::int64_t kMaxPoints = 200'000'000;
inline constexpr int kMaxFrames = 999'999;

// A straight line that a subset was not matched across. (x, y) leads from the point to the nearest
// position on the line, in frame 0; it is zero if there is no line.
struct Split {
  float x = 0;
  float y = 0;

  [[nodiscard]] FLECK_HD bool exists() const { return x != 0 || y != 0; }

  // Whether an offset from the point lies beyond the line, or within `margin` px of it.
  [[nodiscard]] FLECK_HD bool Hides(float dx, float dy, float margin = 0) const {
    const float squared = x * x + y * y;
    return exists() && dx * x + dy * y > squared - margin * std::sqrt(squared);
  }
};

// The subset and the shape function with which one point is solved.
struct SubsetChoice {
  std::uint8_t subset = 0;  // Its side, px.
  std::uint8_t order = 0;   // Of the shape function.

  [[nodiscard]] FLECK_HD bool exists() const { return subset != 0; }
};

// What was done for a point beyond a plain match. The bits are stored in frame files.
enum Treatment : std::uint8_t {
  kEnlarged = 1,  // Its subset is larger than the settings'.
  kEnriched = 2,  // Its subset is smaller, or its shape function is of a higher order.
  kTrimmed = 4,   // Pixels that did not move with it were left out.
  kRenewed = 8,   // Its reference is a later image than the first.
  kShaded = 16,   // The light was taken to have changed unevenly across it.
};

// One point in one frame. Unless it is ok, its warp, rotation and sigmas are NaN.
struct PointResult {
  Warp warp;                  // From frame 0 to this frame, about the point.
  float rotation_deg = kNan;  // Unwrapped over the series.
  float zncc = kNan;
  float residual = kNan;  // RMS, in the reference's grey levels.
  float sigma_u = kNan;   // One standard deviation, px.
  float sigma_v = kNan;
  Split split;
  std::uint16_t iterations = 0;
  Status status = Status::kLowCorrelation;
  SubsetChoice choice;  // While the frame is being solved, none stands for that of the settings.
  std::uint8_t treatment = 0;  // Bits of Treatment.
  // The solver's own hints. They are not stored.
  bool is_starved = false;  // It failed for want of texture, so a larger subset may do.
  bool is_lumpy = false;    // A few pixels hold most of its residual.

  [[nodiscard]] FLECK_HD bool ok() const { return status == Status::kOk; }
  [[nodiscard]] FLECK_HD float u() const { return warp.u[0]; }
  [[nodiscard]] FLECK_HD float v() const { return warp.v[0]; }
};

// What a point's result was in some frame.
struct Pose {
  Warp warp;  // From frame 0.
  float sigma_u = 0;
  float sigma_v = 0;
  Split split;
};

// How far a point's reference can be believed to show the specimen.
enum class Standing : std::uint8_t {
  kProven,    // It is the first image, or deformation explains why a later one was needed.
  kUnproven,  // It is a later image, which must be borne out in every frame.
  kBarred,    // A later image was found to follow something else, so it is the first again.
};

// What a point carries to the next frame.
struct Track {
  Pose last;               // In the last frame in which it was ok.
  Pose base;               // In its reference frame.
  Warp velocity;           // Its last movement over one frame, about the position where that began.
  float rotation_deg = 0;  // The last good one.
  float best_zncc = 0;     // With its present reference.
  float unsplit_zncc = 1;  // When it last looked for a split.
  float blend_zncc = -1;   // When it was last found to blend two motions.
  float unrest = 0;        // Rises by 1 each time that it is lost, and fades.
  std::int32_t reference_frame = 0;  // The frame that its subset is taken from.
  std::int32_t frames_lost = 0;      // Since it was last ok.
  std::int32_t frames_missed = 0;    // Those of them in which other points were ok.
  float uncured_zncc = 1;            // When another subset or trimming was last tried in vain.
  SubsetChoice choice;               // That it keeps; none stands for that of the settings.
  Standing standing = Standing::kProven;
};

struct FrameInfo {
  int index = 0;       // The reference is 0.
  std::string source;  // A file, or a name for an image in memory.
  int page = 0;        // In that file, from 0.
  int place = 0;       // In the whole series, from 0, before any range or skipping.
  double time = std::numeric_limits<double>::quiet_NaN();  // Seconds, if the source has it.
  std::string fingerprint;                                 // Of the image's samples.
  std::string reference;                                   // The name and fingerprint of frame 0.
  std::string reference_fingerprint;
  std::string device;
  std::string error;                      // Why the image could not be used, or empty.
  std::map<std::string, double> seconds;  // By stage.
  int reference_place = 0;                // Those of frame 0.
  double reference_time = std::numeric_limits<double>::quiet_NaN();
  std::string filter_fingerprint;  // Of the kernel and the camera's files; empty if there are none.
  std::string warning;  // What the user should know of a frame that was solved, or empty.
  std::string reference_findings;    // What was found in frame 0, a sentence to a line.
  std::int64_t specimen_points = 0;  // The points that lie on the specimen; 0 if that is unknown.
};

// Such as "stack.tif, page 3".
inline std::string NameOf(const FrameInfo& frame) {
  return frame.page > 0 ? frame.source + ", page " + std::to_string(frame.page) : frame.source;
}

struct Derived;

// `points`, `results` and `tracks` have the same length and order, in every frame of a series.
struct Field {
  FrameInfo frame;
  Model model = Model::kAffine;
  std::shared_ptr<const std::vector<Point>> points;
  // A job keeps these in memory that a GPU can write to. Copies are in ordinary memory.
  std::pmr::vector<PointResult> results;
  std::pmr::vector<Track> tracks;          // Empty in most stored frames: see kStateInterval.
  std::shared_ptr<const Derived> derived;  // Strain and the like; null until it is analysed.
  // In stereo results: the same points, matched from frame 0 of camera 0 into camera 1's image.
  std::shared_ptr<const Field> second_camera;
};

inline StatusCounts CountStatuses(std::span<const PointResult> results) {
  StatusCounts counts{};
  for (const PointResult& result : results) ++counts.at(static_cast<std::size_t>(result.status));
  return counts;
}

struct FrameSummary {
  FrameInfo frame;
  StatusCounts counts{};
  // The solved points that had each Treatment.
  std::int64_t enlarged = 0;
  std::int64_t enriched = 0;
  std::int64_t trimmed = 0;
  std::int64_t renewed = 0;
  std::int64_t shaded = 0;

  [[nodiscard]] std::int64_t solved() const { return counts.front(); }
};

inline FrameSummary Summarise(const Field& field) {
  FrameSummary summary{field.frame};
  for (const PointResult& result : field.results) {
    ++summary.counts.at(static_cast<std::size_t>(result.status));
    if (result.treatment == 0) continue;
    summary.enlarged += (result.treatment & kEnlarged) != 0 ? 1 : 0;
    summary.enriched += (result.treatment & kEnriched) != 0 ? 1 : 0;
    summary.trimmed += (result.treatment & kTrimmed) != 0 ? 1 : 0;
    summary.renewed += (result.treatment & kRenewed) != 0 ? 1 : 0;
    summary.shaded += (result.treatment & kShaded) != 0 ? 1 : 0;
  }
  return summary;
}

}  // namespace fleck

// The points' state on the device, as the stages see it.
#pragma once

#include "kernels/layout.h"
#include "kernels/views.h"

namespace fleck {

// How far a point has come in the current frame.
struct Marks {
  std::uint8_t asked = 0;     // One bit for each neighbour whose warp has been considered.
  std::uint8_t tried = 0;     // Whether `starts` holds a start.
  std::uint16_t searched = 0;  // One bit for each kind of search that it has had.
};

// Every worker holds all points, and solves those from `first_owned` to before `end_owned`.
struct StateView {
  int count = 0;
  int first_owned = 0;
  int end_owned = 0;
  float radius = 0;  // Of a subset.
  int order = 0;     // Of the model.
  RegionView region;

  const Point* points = nullptr;
  const Neighbours* neighbours = nullptr;
  const std::uint8_t* on_specimen = nullptr;
  Track* tracks = nullptr;
  PointResult* results = nullptr;  // The best so far.
  PointResult* trials = nullptr;
  Warp* starts = nullptr;  // The last start that was tried.
  // The wave in which the point's warp became one to pass on, or 0: it is ok, or it has been
  // carried out of the picture. A wave reads only what earlier waves wrote.
  int* waves = nullptr;
  Marks* marks = nullptr;
  std::uint8_t* flags = nullptr;  // A stage's answer, for Backend::Select.

  [[nodiscard]] FLECK_HD bool Owns(int i) const { return i >= first_owned && i < end_owned; }
  [[nodiscard]] FLECK_HD bool IsOpen(int i) const { return on_specimen[i] != 0 && waves[i] == 0; }

  // From point `from` to point `to`, in frame 0.
  [[nodiscard]] FLECK_HD std::array<float, 2> Offset(int from, int to) const {
    return {static_cast<float>(points[to].x - points[from].x),
            static_cast<float>(points[to].y - points[from].y)};
  }

  [[nodiscard]] FLECK_HD bool IsNewStart(int i, const Warp& start) const {
    constexpr float kSameStartPx = 0.5F;
    return marks[i].tried == 0 ||
           !(LargestMove<1>(Difference(start, starts[i]), radius, radius) < kSameStartPx);
  }

  FLECK_HD void Try(int i, const Warp& start) const {
    trials[i] = {.warp = start, .status = Status::kOk};
    starts[i] = start;
    marks[i].tried = 1;
  }
};

}  // namespace fleck

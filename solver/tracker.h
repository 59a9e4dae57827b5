// Follows the points through a series, one frame after another.
#pragma once

#include "solver/clean_picture.h"
#include "solver/ladder.h"

namespace fleck {

class Tracker {
 public:
  Tracker(std::vector<std::unique_ptr<Backend>> backends, const Settings& settings,
          const Layout& layout);

  [[nodiscard]] Workers& workers() { return workers_; }

  // Begins a series, or begins again.
  void SetReference(const CleanPicture& reference);

  // Fills in all of `field` but what only the picture's source knows. Without a picture every
  // point fails, and keeps its track. A field that is used again keeps its memory.
  void Solve(const CleanPicture* picture, Field& field);

 private:
  Settings settings_;
  std::shared_ptr<const std::vector<Point>> points_;
  Workers workers_;
  Ladder ladder_;
  std::string device_;
  bool first_motion_ = true;
};

}  // namespace fleck

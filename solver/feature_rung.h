// The last rung: from feature matches, through the engine's check of each, to starts for points.
#pragma once

#include "solver/features.h"
#include "solver/references.h"
#include "solver/workers.h"

namespace fleck {

struct FramePictures {
  const References& references;
  const Image& current;
};

// One wave, over those of the `open` points that have the commonest reference.
void TryFeatures(Workers& workers, const std::vector<Point>& points, std::vector<int> open,
                 const FramePictures& pictures, const FeatureSearch& search);

}  // namespace fleck

// Finding the specimen by its texture, on a dark or a bright ground.
#pragma once

#include <stop_token>

#include "models/choices.h"
#include "models/image.h"

namespace fleck {

// 255 where there is speckle. No threshold is in grey levels. Every sample must be finite.
Mask FindSpecimen(const Image& image, Color color, int subset, const std::stop_token& stop = {});

}  // namespace fleck

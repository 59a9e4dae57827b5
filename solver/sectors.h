// Cutting a region into the sectors of --sectors.
#pragma once

#include "kernels/layout.h"
#include "models/settings.h"

namespace fleck {

// As in Layout. A sector with no pixel has an empty box, and lies at the middle of its cell.
struct SectorSet {
  std::vector<Point> centroids;
  std::vector<Sector> sectors;
  std::vector<std::uint8_t> bits;
};

// Each --roi in turn; else each blob of --mask, in reading order of their first pixels; else the
// whole specimen. Sectors run along rows, or round each ring from +x toward +y, inner ring first.
SectorSet CutSectors(const Settings& settings, const Mask& specimen);

}  // namespace fleck

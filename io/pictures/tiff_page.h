#pragma once

#include <tiffio.h>

#include <optional>

#include "io/pictures/picture_file.h"

namespace fleck {

PictureSize TiffPageSize(TIFF* tiff);

// Decodes the current directory. Empty if libtiff failed, and has reported why.
std::optional<Image> ReadTiffPage(TIFF* tiff);

}  // namespace fleck

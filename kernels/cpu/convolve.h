#pragma once

#include "kernels/backend.h"

namespace fleck::cpu {

// Rows `first` to before `end` of Backend::Convolve.
void ConvolveRows(const PlaneView& in, const PlaneView& out, const Filter& filter, Axis axis,
                  int stride, int first, int end);

}  // namespace fleck::cpu

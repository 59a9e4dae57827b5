// The engine on CUDA cards. No CUDA type appears here; a build without CUDA has no_cuda.cc.
#pragma once

#include "kernels/devices.h"

namespace fleck {

// Never empty: if there is no card, one entry says why.
std::vector<DeviceInfo> ListCards();

std::unique_ptr<Backend> OpenCard(int card);

}  // namespace fleck

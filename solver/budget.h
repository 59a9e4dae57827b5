// Refusing, before anything is allocated, what would not fit.
#pragma once

#include "kernels/backend.h"
#include "models/settings.h"

namespace fleck {

// Both throw InputError that gives the figures.

// The points against their limit, and what the host needs whatever the device.
void CheckHostBudget(const Settings& settings, const PictureSize& size);

void CheckWorkerBudgets(const Settings& settings, const PictureSize& size, std::size_t points,
                        std::span<const std::unique_ptr<Backend>> backends);

}  // namespace fleck

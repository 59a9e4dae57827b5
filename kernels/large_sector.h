// A sector that is too large for one team. Many teams accumulate partial sums over its tiles; the
// host adds them, in a fixed order, and takes each step with the code that small subsets use.
#pragma once

#include "kernels/backend.h"

namespace fleck {

class LargeSectors {
 public:
  explicit LargeSectors(Backend& backend) : backend_(backend) {}

  // Does for point `index` what Backend::Refine does for the others.
  void Refine(const RefineTask& task, int index, const Sector& sector);

 private:
  Backend& backend_;
  Buffer<float> sums_;
};

}  // namespace fleck

// A job's workers. Each holds every point and solves a share; they exchange results after a wave.
#pragma once

#include <functional>

#include "kernels/engine.h"

namespace fleck {

class Workers {
 public:
  Workers(std::vector<std::unique_ptr<Backend>> backends, const Settings& settings,
          const Layout& layout);

  [[nodiscard]] std::string Describe() const;

  // Between waves all workers hold the same state, so any can answer for all.
  Engine& first() { return *engines_.front(); }

  // Calls `work` for every worker, side by side.
  void ForEach(const std::function<void(Engine&)>& work);

  // Runs one of the engine's rungs everywhere. Returns how many points were tried.
  int Wave(const std::function<int(Engine&)>& rung);

 private:
  void ForEachIndex(const std::function<void(std::size_t)>& work);

  std::vector<std::unique_ptr<Engine>> engines_;
};

}  // namespace fleck

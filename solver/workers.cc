#include "solver/workers.h"

#include <future>
#include <numeric>

namespace fleck {

Workers::Workers(std::vector<std::unique_ptr<Backend>> backends, const Settings& settings,
                 const Layout& layout) {
  const auto border = [&](std::size_t worker) {
    return static_cast<int>(layout.points->size() * worker / backends.size());
  };
  for (std::size_t k = 0; k < backends.size(); ++k) {
    engines_.push_back(std::make_unique<Engine>(std::move(backends[k]), settings, layout, border(k),
                                                border(k + 1)));
  }
}

std::string Workers::Describe() const {
  std::string text;
  for (const auto& engine : engines_)
    text += (text.empty() ? "" : ", ") + engine->backend().Describe();
  return text;
}

void Workers::ForEachIndex(const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> others;
  for (std::size_t k = 1; k < engines_.size(); ++k) {
    others.push_back(std::async(std::launch::async, std::cref(work), k));
  }
  work(0);
  for (std::future<void>& other : others) other.get();
}

void Workers::ForEach(const std::function<void(Engine&)>& work) {
  ForEachIndex([&](std::size_t k) { work(*engines_[k]); });
}

int Workers::Wave(const std::function<int(Engine&)>& rung) {
  if (engines_.size() == 1) return rung(first());
  std::vector<int> tried(engines_.size());
  std::vector<std::vector<Change>> changes(engines_.size());
  ForEachIndex([&](std::size_t k) {
    tried[k] = rung(*engines_[k]);
    changes[k] = engines_[k]->ExportChanges();
  });
  ForEachIndex([&](std::size_t k) {
    for (std::size_t other = 0; other < changes.size(); ++other) {
      if (other != k) engines_[k]->ImportChanges(changes[other]);
    }
  });
  return std::reduce(tried.begin(), tried.end());
}

}  // namespace fleck

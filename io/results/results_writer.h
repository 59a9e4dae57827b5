// The sink that makes a results folder.
#pragma once

#include "io/results/results.h"
#include "models/run.h"

namespace fleck {

class ResultsWriter final : public Sink {
 public:
  enum class IfPresent : std::uint8_t { kRefuse, kOverwrite };

  // Throws InputError if the folder cannot be used. Nothing is written before Begin.
  // `inputs` go into the project file.
  ResultsWriter(const std::filesystem::path& folder, std::vector<std::filesystem::path> inputs,
                IfPresent if_present);

  void Begin(const RunInfo& run) override;
  void Add(const Field& field) override;
  void End(const JobSummary& summary) override;

 private:
  Results results_;
  std::vector<std::filesystem::path> inputs_;
  FrameInfo reference_;
};

}  // namespace fleck

// Times the standard pair on every device, by stage and beside its error.
#include <benchmark/benchmark.h>

#include "benchmarks/standard_pair.h"
#include "kernels/devices.h"
#include "models/stopwatch.h"
#include "solver/tracker.h"

namespace fleck {
namespace {

struct Machine {
  std::string name;
  std::string device;
  std::optional<int> threads;

  [[nodiscard]] Tracker Open(const Settings& settings) const {
    return {OpenBackends(device, threads), settings, StandardPair::Get().layout};
  }
};

void Report(benchmark::State& state, const Field& field, const Motion& truth) {
  const FieldError error = CompareWithTruth(field, truth);
  const auto points = static_cast<double>(field.results.size());
  double steps = 0;
  for (const PointResult& result : field.results) steps += result.iterations;
  state.counters["points/s"] = {points, benchmark::Counter::kIsIterationInvariantRate};
  state.counters["ok_%"] = 100 * static_cast<double>(error.solved) / points;
  state.counters["rms_px"] = error.solved > 0 ? error.rms : 0;
  state.counters["steps"] = steps / points;
  for (const auto& [stage, seconds] : field.frame.seconds) state.counters[stage + "_ms"] = 1e3 * seconds;
}

// Calls `work` once to warm up, then as often as the benchmark wants.
void Time(benchmark::State& state, const std::function<void()>& work) {
  work();
  while (state.KeepRunning()) work();
}

// Normal matrices, iterations and uncertainty, from the truth rounded to whole pixels.
void Refinement(benchmark::State& state, const Machine& machine, Interpolant interpolant) {
  const StandardPair& pair = StandardPair::Get();
  Settings settings = pair.settings;
  settings.interp = interpolant;
  Tracker tracker = machine.Open(settings);
  tracker.SetReference(pair.reference);
  Engine& engine = tracker.workers().first();
  const Tile tile = pair.deformed.tile();
  engine.BeginFrame(&tile);
  std::vector<Warp> starts;
  for (const Point& point : *pair.layout.points) {
    const Point goal = pair.motion.forward(point);
    starts.push_back(Translation(static_cast<float>(std::round(goal.x - point.x)),
                                 static_cast<float>(std::round(goal.y - point.y))));
  }
  engine.SetStarts(starts);
  Time(state, [&] {
    engine.RefineFromStarts();
    engine.backend().Wait();
  });
  Report(state, {.points = pair.layout.points, .results = engine.Trials()}, pair.motion);
}

// From two pictures in host memory to the field in host memory, with no hint.
void SolvePair(benchmark::State& state, const Machine& machine, const CleanPicture& deformed,
               const Motion& truth) {
  const StandardPair& pair = StandardPair::Get();
  Tracker tracker = machine.Open(pair.settings);
  Field field;
  Time(state, [&] {
    const Stopwatch watch;
    tracker.SetReference(pair.reference);
    field.frame.seconds["reference"] = watch.Seconds();
    tracker.Solve(&deformed, field);
  });
  Report(state, field, truth);
}

void WholePair(benchmark::State& state, const Machine& machine) {
  SolvePair(state, machine, StandardPair::Get().deformed, StandardPair::Get().motion);
}

void Register(const Machine& machine) {
  const auto add = [&](const std::string& name, auto function, auto... arguments) {
    benchmark::RegisterBenchmark((machine.name + "/" + name).c_str(), function, machine, arguments...)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime()
        ->MinTime(0.1)
        ->Repetitions(5)
        ->ReportAggregatesOnly();
  };
  add("refine_bicubic", Refinement, Interpolant::kBicubic);
  add("refine_quintic", Refinement, Interpolant::kQuintic);
  add("pair", WholePair);
}

class MedianReporter final : public benchmark::ConsoleReporter {
 public:
  MedianReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median") ConsoleReporter::ReportRuns({run});
    }
  }
};

}  // namespace
}  // namespace fleck

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  fleck::Register({"one_core", "cpu", 1});
  for (const fleck::DeviceInfo& device : fleck::ListDevices()) {
    if (device.problem.empty()) fleck::Register({device.name, device.name});
  }
  fleck::MedianReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
  return 0;
}

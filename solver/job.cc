#include "solver/job.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "kernels/devices.h"
#include "models/errors.h"
#include "models/stopwatch.h"
#include "solver/memory_frames.h"
#include "solver/placement.h"
#include "solver/tracker.h"

namespace fleck {
namespace {

struct ReadyFrame {
  FrameInfo info;
  std::optional<CleanPicture> picture;
};

ReadyFrame ReadReady(FrameSource& frames, int index, const Mask& region) {
  const Stopwatch watch;
  Frame frame = frames.Read(index);
  ReadyFrame ready{.info = std::move(frame.info)};
  try {
    if (frame.image) {
      CheckSameSize(frame.image->width, frame.image->height, region.width, region.height);
      ready.picture.emplace(std::move(frame.image));
    }
  } catch (const InputError& error) {
    ready.info.error = error.what();
  }
  ready.info.seconds["read"] = watch.Seconds();
  return ready;
}

// Checks the input, and leaves a tracker that is ready for frame 1.
std::unique_ptr<Tracker> Prepare(FrameSource& frames, RunInfo& run, const std::stop_token& stop) {
  const Settings& settings = run.settings;
  Validate(settings);
  if (frames.count() < 2) {
    throw InputError(
        fmt::format("a reference and one more picture are needed; found {}", frames.count()));
  }
  const Frame first = frames.Read(0);
  if (!first.image) throw InputError(first.info.source + ": " + first.info.error);
  const CleanPicture reference(first.image);
  const Image& image = reference.image();
  frames.CheckSizes(image.width, image.height, stop);
  if (settings.color == Color::kRgb && image.channels != 3) {
    throw InputError(fmt::format("--color rgb: {} is a grey picture", first.info.source));
  }
  // A card takes a good part of a second to wake.
  auto opening = std::async(std::launch::async, OpenBackends, settings.device, settings.threads);
  Region region = BuildRegion(settings, reference, stop);
  const Layout layout = PlacePoints(settings, region);
  std::vector<std::unique_ptr<Backend>> backends = opening.get();
  for (const auto& backend : backends) backend->stop = stop;
  ThrowIfStopped(stop);
  auto tracker = std::make_unique<Tracker>(std::move(backends), settings, layout);
  tracker->SetReference(reference);
  run.reference = first.info;
  run.frames = frames.count() - 1;
  run.device = tracker->workers().Describe();
  run.region = std::make_shared<const Mask>(std::move(region.specimen));
  run.points = layout.points;
  return tracker;
}

}  // namespace

JobSummary Job::Run(const std::stop_token& stop) {
  const Stopwatch watch;
  RunInfo run{.settings = settings_};
  std::unique_ptr<Tracker> tracker;
  try {
    tracker = Prepare(frames_, run, stop);
  } catch (const Stopped&) {
    return {.outcome = Outcome::kStopped, .seconds = watch.Seconds()};
  }
  for (Sink* const sink : sinks_) sink->Begin(run);

  JobSummary summary{.device = run.device};
  const Stopwatch pace;
  const auto deliver = [&](const Field& field) {
    const Stopwatch writing;
    for (Sink* const sink : sinks_) sink->Add(field);
    FrameSummary& done = summary.frames.emplace_back(field.frame, CountStatuses(field.results));
    done.frame.seconds["write"] = writing.Seconds();
    const double each = pace.Seconds() / static_cast<double>(summary.frames.size());
    if (report_) report_({done, run.frames, each * (run.frames - field.frame.index)});
  };
  const auto read = [&](int index) {
    return std::async(std::launch::async, ReadReady, std::ref(frames_), index,
                      std::cref(*run.region));
  };

  std::array<Field, 2> fields;  // One is solved while the sinks have the other.
  std::future<void> delivery;
  std::future<ReadyFrame> next = read(1);
  try {
    for (int index = 1; index <= run.frames; ++index) {
      const ReadyFrame frame = next.get();
      if (index < run.frames) next = read(index + 1);
      Field& field = fields.at(index % 2);
      field.frame = frame.info;
      tracker->Solve(frame.picture ? &*frame.picture : nullptr, field);
      if (delivery.valid()) delivery.get();
      delivery = std::async(std::launch::async, deliver, std::cref(field));
      if (settings_.on_failure == OnFailure::kStop &&
          tracker->HasFailed(CountStatuses(field.results))) {
        summary.outcome = Outcome::kEndedAtFailure;
        break;
      }
    }
  } catch (const Stopped&) {
    summary.outcome = Outcome::kStopped;
  }
  if (delivery.valid()) delivery.get();

  const auto failed = [](const FrameSummary& frame) { return frame.solved() == 0; };
  if (summary.outcome == Outcome::kComplete && std::ranges::any_of(summary.frames, failed)) {
    summary.outcome = Outcome::kHadFailures;
  }
  summary.seconds = watch.Seconds();
  for (Sink* const sink : sinks_) sink->End(summary);
  return summary;
}

std::vector<Field> Correlate(const Settings& settings, std::vector<Image> pictures) {
  MemoryFrames frames(std::move(pictures));
  FieldCollector collector;
  Job job(settings, frames);
  job.AddSink(collector);
  job.Run();
  return std::move(collector.fields);
}

}  // namespace fleck

#include "solver/tracker.h"

#include <algorithm>

#include "models/stopwatch.h"

namespace fleck {

Tracker::Tracker(std::vector<std::unique_ptr<Backend>> backends, const Settings& settings,
                 const Layout& layout)
    : settings_(settings),
      points_(layout.points),
      workers_(std::move(backends), settings, layout),
      ladder_(workers_, settings, layout.clearance.width, layout.clearance.height,
              static_cast<int>(points_->size())),
      device_(workers_.Describe()) {}

void Tracker::SetReference(const CleanPicture& reference) {
  const Guess guess = settings_.guess.value_or(Guess{});
  Warp motion = Rotation(static_cast<float>(guess.degrees));
  motion.u[0] = static_cast<float>(guess.u);
  motion.v[0] = static_cast<float>(guess.v);
  const Point centre{(reference.image().width - 1) / 2.0, (reference.image().height - 1) / 2.0};
  workers_.ForEach([&](Engine& engine) { engine.SetReference(reference.tile(), motion, centre); });
  first_motion_ = true;
}

void Tracker::Solve(const CleanPicture* picture, Field& field) {
  Stopwatch watch;
  const Tile tile = picture != nullptr ? picture->tile() : Tile{};
  workers_.ForEach([&](Engine& engine) {
    engine.BeginFrame(picture != nullptr ? &tile : nullptr);
    engine.backend().Wait();
  });
  field.frame.seconds["prepare"] = watch.Lap();
  if (picture != nullptr) ladder_.Climb(first_motion_);
  workers_.ForEach([&](Engine& engine) { engine.EndFrame(first_motion_); });
  field.frame.seconds["solve"] = watch.Lap();
  workers_.first().Download(field);
  field.frame.seconds["download"] = watch.Lap();
  field.frame.device = device_;
  field.model = settings_.model;
  field.points = points_;
  first_motion_ = first_motion_ && std::ranges::none_of(field.results, &PointResult::ok);
}

}  // namespace fleck

// The part of the refiner that serves --adapt: it solves each trial with its own subset and shape
// function.
#include <array>
#include <utility>

#include "kernels/match/choices.h"
#include "kernels/match/refiner.h"
#include "kernels/match/rivals.h"

namespace fleck::kernels {

RefineTask Refiner::UsualTask(const PointList& points, bool cached) {
  RefineTask task = FinalTask(points, false);
  task.choices = RefineTask::Choices::kPassedOver;
  task.normals = cached ? normals_.data() : nullptr;
  task.normal_stamps = normal_stamps_.data();
  task.converged = points.converged;
  return task;
}

PointList Refiner::Flagged(const PointList& points, Buffer<int>& list) {
  PointList flagged = points;
  flagged.list = list.Reserve(backend_, count_);
  flagged.count = backend_.Select(flags_.data(), points.list, points.count, list.data());
  return flagged;
}

void Refiner::ForChosenGroups(const PointList& points, const Work& work) {
  if (!options_.adapt) return;
  std::uint8_t* const flags = flags_.Reserve(backend_, count_);
  backend_.Run(FlagChoices{points.list, points.trials, flags, ladder_, true}, points.count, 1);
  const PointList chosen = Flagged(points, chosen_);
  int left = chosen.count;
  constexpr std::array<ChoiceGroup, 5> kGroups = {
      {{0, true}, {-1, true}, {1, false}, {1, true}, {-1, false}}};
  for (const ChoiceGroup& group : kGroups) {
    if (left == 0) return;
    backend_.Run(FlagChoices{chosen.list, chosen.trials, flags, ladder_, false, group},
                 chosen.count, 1);
    const PointList members = Flagged(chosen, group_);
    if (members.count == 0) continue;
    left -= members.count;
    RefineTask task = FinalTask(members, group.is_of_higher_order);
    task.choices = RefineTask::Choices::kObeyed;
    // A quadratic has twice the noise of the affine subset whose larger bias it replaces.
    if (group.size == 0) task.limits.max_sigma *= 2;
    if (group.size > 0) {
      const auto usual =
          static_cast<float>(std::exchange(task.radius, ladder_.Size(SubsetLadder::kLarger) / 2));
      task.limits.falloff *= Square(usual / static_cast<float>(task.radius));
      // A larger subset averages out noise, but not what is fixed to the sensor.
      task.limits.max_sigma *= 0.65F;
      task.is_urgent = true;
    }
    work(task);
  }
}

void Refiner::ForEachGroup(const PointList& points, const Work& work) {
  work(UsualTask(points, false));
  ForChosenGroups(points, work);
}

void Refiner::FinishOrEnlarge(const PointList& points) {
  ForEachGroupEnlarging(points, false, [&](const RefineTask& task) { Run(task); });
}

void Refiner::ForEachGroupEnlarging(const PointList& points, bool is_cure, const Work& work) {
  if (!options_.adapt) return work(UsualTask(points, !is_cure));
  PointResult* const starts = starts_.Reserve(backend_, count_);
  backend_.Run(CopyTrials{points.list, points.trials, starts}, points.count, 1);
  work(UsualTask(points, !is_cure));
  for (bool is_first = true;; is_first = false) {
    backend_.Run(EnlargeStarved{points.list, points.tracks, starts, points.trials,
                                flags_.Reserve(backend_, count_), ladder_, is_first, is_cure},
                 points.count, 1);
    const PointList left = Flagged(points, still_starved_);
    if (left.count == 0) return;
    ForChosenGroups(left, work);
  }
}

}  // namespace fleck::kernels

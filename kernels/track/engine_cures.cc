// The part of the engine that deals with subsets which one plain warp does not fit.
#include <utility>

#include "kernels/track/doubt.h"
#include "kernels/track/engine.h"
#include "kernels/track/enlarge.h"
#include "kernels/track/enrich.h"
#include "kernels/track/finish.h"
#include "kernels/track/shading.h"
#include "kernels/track/split.h"
#include "kernels/track/trimming.h"

namespace fleck::kernels {

int Engine::TryLarger() {
  ++wave_;
  RunOnAll(ProposeLarger{state_, static_cast<float>(options_.match.max_sigma)});
  if (SelectWave() == 0) return 0;
  refiner_.FinishOrEnlarge(Listed());
  backend_->Run(AcceptLarger{state_, list_.data(), wave_}, listed_, 1);
  return listed_;
}

int Engine::TryRicher() {
  RunOnAll(ProposeRicher{state_, std::exchange(enriching_wave_, ++wave_)});
  if (SelectWave() == 0) return 0;
  refiner_.Finish(Listed(), false);
  backend_->Run(FlagCures{state_, list_.data()}, listed_, 1);
  backend_->Run(AcceptRicher{state_, list_.data(), wave_}, listed_, 1);
  return listed_;
}

int Engine::TrySplits(bool known_only) {
  listed_ = 0;
  if (!options_.cracks) return 0;
  ++wave_;
  RunOnAll(ProposeSplit{state_, known_only});
  if (SelectWave() == 0) return 0;
  changed_tracks_ = true;
  refiner_.Split(Listed(), known_only);
  backend_->Run(FlagConfirmed{state_, list_.data()}, listed_, 1);
  backend_->Run(AcceptSplits{state_, list_.data(), wave_}, listed_, 1);
  return listed_;
}

int Engine::TryLoneLines() {
  ++wave_;
  RunOnAll(ProposeLoneLines{state_});
  changed_tracks_ = SelectWave() > 0;
  return SolveListed(false);
}

int Engine::SpareCurvedSubsets() {
  if (!state_.ladder.enriches) {
    RunOnAll(ProposeCurved{state_});
    if (SelectWave() > 0) {
      refiner_.FitQuadratic(Listed());
      backend_->Run(SpareCurved{state_, list_.data()}, listed_, 1);
    }
  }
  return listed_ = 0;
}

int Engine::TryTrimming() {
  ++wave_;
  RunOnAll(ProposeTrim{state_});
  if (SelectWave() == 0) return 0;
  refiner_.Trim(Listed());
  backend_->Run(FlagCures{state_, list_.data()}, listed_, 1);
  backend_->Run(AcceptTrims{state_, list_.data(), wave_}, listed_, 1);
  return listed_;
}

int Engine::TryShading() {
  listed_ = 0;
  const MatchOptions& match = options_.match;
  const int taps = VisitTaps(match.interp, [](auto count) { return decltype(count)::value; });
  if (match.model != Model::kAffine || taps < Shading::kLeastTaps) return 0;
  ++wave_;
  RunOnAll(ProposeShading{state_});
  if (SelectWave() == 0) return 0;
  refiner_.Shade(Listed());
  backend_->Run(FlagCures{state_, list_.data()}, listed_, 1);
  backend_->Run(AcceptShading{state_, list_.data(), wave_}, listed_, 1);
  return listed_;
}

void Engine::RejectDoubtful() {
  for (int ring = 0; ring < 2 && options_.cracks; ++ring) {
    RunOnAll(FlagBlends{state_});
    RunOnAll(RejectFlagged{state_, Status::kDiscontinuity});
  }
  // Control points may each be on a part of their own.
  if (options_.match.method == Method::kNcc) return;
  const bool counts_spoilers = options_.robust && !state_.has_sectors();
  if (state_.ladder.enriches || counts_spoilers) {
    RunOnAll(WeighDoubts{state_, state_.ladder.enriches, counts_spoilers,
                         static_cast<float>(options_.match.max_sigma)});
    RunOnAll(ApplyDoubts{state_});
  }
  RunOnAll(FlagOutliers{state_});
  RunOnAll(RejectFlagged{state_});
  // Some of a point's witnesses may just have gone.
  RunOnAll(FlagAgainstConsensus{state_});
  RunOnAll(RejectFlagged{state_});
}

}  // namespace fleck::kernels

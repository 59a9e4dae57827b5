// The list of the stages that follow points from frame to frame.
#pragma once

#include "kernels/backend/stage.h"
#include "kernels/track/consensus.h"
#include "kernels/track/doubt.h"
#include "kernels/track/enlarge.h"
#include "kernels/track/enrich.h"
#include "kernels/track/exchange.h"
#include "kernels/track/finish.h"
#include "kernels/track/reference_update.h"
#include "kernels/track/search.h"
#include "kernels/track/shading.h"
#include "kernels/track/sharpen.h"
#include "kernels/track/skeleton.h"
#include "kernels/track/split.h"
#include "kernels/track/suspects.h"
#include "kernels/track/trimming.h"
#include "kernels/track/witness.h"

namespace fleck::kernels {

using TrackStages =
    StageList<StartTracks, OpenFrame, ProposeStarts, ProposeFromTrack, ProposeFromNeighbours,
              ProposeOnSkeleton, SumUpSkeleton, ProposeBetween, FlagForSearch, BeginSearch,
              AcceptTrials, FlagByState, Rebase, TryNewerReference, ProposeOtherReference,
              ChooseReference, ProposeSplit, FlagConfirmed, AcceptSplits, ProposeLoneLines,
              FlagBlends, ProposeLarger, AcceptLarger, ProposeRicher, FlagCures, AcceptRicher,
              ProposeTrim, ProposeCurved, SpareCurved, AcceptTrims, ProposeShading, AcceptShading,
              ProposeFirstImage, HearFirstImage, FlagUnearned, BarFlagged, Revoke, WeighDoubts,
              ApplyDoubts, FlagUncured, FlagOutliers, FlagAgainstConsensus, RejectFlagged,
              CloseFrame, FlagInBorders, GatherChanges, ApplyChanges, FitStencils, AddDetail>;

}  // namespace fleck::kernels

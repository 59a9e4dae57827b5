// The verdict of a point's far neighbours, on exact numbers.
#include "kernels/track/consensus.h"

#include <gtest/gtest.h>

#include <vector>

namespace fleck::kernels {
namespace {

// Eight sure points, 40 px about a ninth, on a specimen that has moved by 1 px and is stretched.
class Ring {
 public:
  Ring() {
    for (const double y : {-40, 0, 40}) {
      for (const double x : {-40, 0, 40}) {
        points_.push_back({x, y});
        results.push_back({.warp = {{1 + 0.01F * static_cast<float>(x), 0.01F}},
                           .sigma_u = 0.01F,
                           .sigma_v = 0.01F,
                           .status = Status::kOk});
      }
    }
  }

  PointResult& middle() { return results[4]; }

  bool Rejects() {
    const std::vector<Neighbours> far(9, {0, 1, 2, 3, 5, 6, 7, 8});
    const StateView state{.radius = 15,
                          .order = 1,
                          .points = points_.data(),
                          .far_neighbours = far.data(),
                          .results = results.data()};
    return Consensus(state, 4).Rejects();
  }

  std::vector<PointResult> results;

 private:
  std::vector<Point> points_;
};

bool RejectsMiddle(float u, float gradient, float sigma = 0.01F) {
  Ring ring;
  ring.middle().warp = {{u, gradient}};
  ring.middle().sigma_u = sigma;
  return ring.Rejects();
}

TEST(Consensus, RejectsABentSubsetThatIsHeldBackTowardRest) {
  EXPECT_TRUE(RejectsMiddle(0.2F, 0.06F));
  EXPECT_FALSE(RejectsMiddle(0, 0.01F));     // A part that is at rest is not bent.
  EXPECT_FALSE(RejectsMiddle(1.8F, 0.06F));  // A peak that leads away from rest.
}

TEST(Consensus, RejectsAnUnsurePointOnlyIfItIsOffButNotAnotherBody) {
  EXPECT_FALSE(RejectsMiddle(1.2F, 0.01F, 0.09F));
  EXPECT_TRUE(RejectsMiddle(1.6F, 0.01F, 0.09F));
  EXPECT_FALSE(RejectsMiddle(6, 0.01F, 0.09F));
}

TEST(Consensus, KeepsAPointThatTwoFarNeighboursBearOut) {
  Ring ring;
  ring.middle().warp = {{0.2F, 0.06F}};
  ring.results[1].warp = ring.middle().warp;
  EXPECT_TRUE(ring.Rejects());
  ring.results[7].warp = ring.middle().warp;
  EXPECT_FALSE(ring.Rejects());
}

TEST(Consensus, RejectsALargeSubsetAmongFailures) {
  Ring ring;
  for (const int j : {0, 1, 2, 3, 5, 6, 7}) ring.results[j].status = Status::kUncertain;
  EXPECT_FALSE(ring.Rejects());
  ring.middle().choice = {65, 1};
  EXPECT_TRUE(ring.Rejects());
}

}  // namespace
}  // namespace fleck::kernels

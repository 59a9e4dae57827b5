#include "solver/guess/look_alikes.h"

#include <algorithm>
#include <cmath>

#include "kernels/track/guess.h"
#include "models/data/gauge.h"
#include "solver/guess/waves.h"
#include "solver/prefilter/repeats.h"

namespace fleck::solver {
namespace {

constexpr float kLeastPeriodPx = 3;
constexpr int kMostPieces = 64;  // That are heard in a frame. Smaller ones must be expected.

double LengthOf(const Point& shift) { return std::hypot(shift.x, shift.y); }

// The match of the look-alike that lies `shift` away in the reference.
Warp Shifted(Warp warp, const Point& shift) {
  const auto x = static_cast<float>(shift.x);
  const auto y = static_cast<float>(shift.y);
  warp.u[0] += x + warp.u[1] * x + warp.u[2] * y;
  warp.v[0] += y + warp.v[1] * x + warp.v[2] * y;
  return warp;
}

double Distance(const Warp& a, const Warp& b) {
  return std::hypot(a.u[0] - b.u[0], a.v[0] - b.v[0]);
}

// Noise alone changes a subset's cost by a few percent.
bool IsClearlyBetter(const PointResult& a, const PointResult& b) {
  return a.ok() && (!b.ok() || 1.4F * (1 - a.zncc) + 0.001F < 1 - b.zncc);
}

}  // namespace

LookAlikes::LookAlikes(Workers& workers, const GuessOptions& options, const kernels::Layout& layout)
    : workers_(workers), options_(options), points_(layout.points) {}

void LookAlikes::Look() {
  state_ = workers_.TakeSnapshot();
  pieces_ = FindPieces(state_, *points_, kLeastPeriodPx);
}

std::vector<Point> LookAlikes::ShiftsOf(std::span<const int> piece,
                                        const FrameImages& images) const {
  std::vector<Point> shifts;
  for (const std::size_t quarter : {2, 1, 3}) {
    std::vector<Point> found =
        FindLookAlikes(images.reference(0), (*points_)[piece[piece.size() * quarter / 4]]);
    if (found.size() > shifts.size()) shifts = std::move(found);
    if (piece.size() < 4) break;
  }
  // A probe near an end of the pattern sees look-alikes on one side only, but a match may be off
  // to either.
  for (const Point& shift : std::vector(shifts)) {
    const Point opposite{-shift.x, -shift.y};
    const auto is_same = [&](const Point& other) {
      return Segment{opposite, other}.Length() < kLeastPeriodPx;
    };
    if (std::ranges::none_of(shifts, is_same)) shifts.push_back(opposite);
  }
  // What lies beyond the user's search radius is no rival.
  std::erase_if(shifts, [&](const Point& shift) {
    return options_.search && LengthOf(shift) > 2 * *options_.search;
  });
  return shifts;
}

// All its subsets share pixels, so together they prove little more than one.
bool LookAlikes::IsIsland(std::span<const int> piece) const {
  return std::ranges::all_of(piece, [&](int i) {
    return Segment{(*points_)[i], (*points_)[piece[0]]}.Length() < 2 * options_.subset;
  });
}

// Whether most of it lies where it was heading, or where it was.
bool LookAlikes::IsExpected(std::span<const int> piece, double slack) const {
  const auto is_near = [&](int i) {
    const Warp& warp = state_.results[i].warp;
    const Track& track = state_.tracks[i];
    return std::min(Distance(warp, kernels::Predict(track)), Distance(warp, track.last.warp)) <
           slack;
  };
  return 2 * std::ranges::count_if(piece, is_near) > std::ssize(piece);
}

// Whether it has rotated far from what was expected, by an angle that its pattern does not show.
bool LookAlikes::IsTurnedUnseen(std::span<const int> piece, const FrameImages& images) const {
  constexpr double kLeastDegrees = 25;
  int alike = 0;
  for (const std::size_t quarter : {1, 2, 3}) {
    const int i = piece[piece.size() * quarter / 4];
    const double degrees = std::remainder(RotationDegrees(state_.results[i].warp) -
                                              RotationDegrees(kernels::Predict(state_.tracks[i])),
                                          360);
    if (std::abs(degrees) > kLeastDegrees &&
        LooksAlikeTurned(images.reference(0), (*points_)[i], degrees))
      ++alike;
  }
  return alike > 0;
}

// Some from all over the piece, and those at and just beyond its two ends along the shift.
std::vector<LookAlikes::Witness> LookAlikes::CallWitnesses(std::span<const int> piece,
                                                           const Point& shift) const {
  constexpr std::size_t kSpread = 32;
  constexpr std::size_t kAtEnd = 16;
  std::vector<Witness> all;
  std::vector<bool> is_called(points_->size());
  for (const int i : piece) {
    all.push_back({i, i});
    for (const int j : state_.neighbours[i]) {
      if (j < 0 || state_.results[j].ok() || is_called[j]) continue;
      is_called[j] = true;
      all.push_back({j, i});
    }
  }
  std::ranges::stable_sort(all, {}, [&](const Witness& witness) {
    return (*points_)[witness.point].x * shift.x + (*points_)[witness.point].y * shift.y;
  });
  std::vector<Witness> called;
  const std::size_t stride = (all.size() / kSpread) | 1;
  for (std::size_t k = 0; k < all.size(); ++k) {
    if (k < kAtEnd || k + kAtEnd >= all.size() || k % stride == 0) called.push_back(all[k]);
  }
  return called;
}

LookAlikes::Hearing LookAlikes::Hear(std::span<const int> piece, const Point& shift) {
  const std::vector<Witness> witnesses = CallWitnesses(piece, shift);
  std::vector<kernels::Anchor> anchors;
  for (const auto& [point, member] : witnesses) {
    const Warp own = CarryWarp(state_, *points_, member, point);
    for (const Warp& start : {own, Shifted(own, shift)})
      anchors.push_back({(*points_)[point], state_.tracks[point], start});
  }
  std::vector<PointResult> heard = workers_.Verify(anchors, 0);
  for (std::size_t k = 0; k < heard.size(); ++k) {
    if (heard[k].ok() && Distance(heard[k].warp, anchors[k].start) > LengthOf(shift) / 3)
      heard[k].status = Status::kNotConverged;
  }
  Hearing hearing{shift};
  for (std::size_t k = 0; k < witnesses.size(); ++k) {
    const PointResult& own = heard[2 * k];
    const PointResult& rival = heard[2 * k + 1];
    if (own.status == Status::kOutside || rival.status == Status::kOutside) continue;
    const bool is_inner = witnesses[k].point == witnesses[k].member;
    hearing.inner += is_inner ? 1 : 0;
    if (IsClearlyBetter(own, rival)) ++hearing.losses;
    if (!IsClearlyBetter(rival, own)) continue;
    ++hearing.wins;
    hearing.inner_wins += is_inner ? 1 : 0;
    hearing.winners.push_back(witnesses[k].point);
    hearing.starts.push_back(rival.warp);
  }
  return hearing;
}

// Whether it would go on from a larger piece near it, were it a period away.
bool LookAlikes::IsPeriodOff(int piece, std::span<const Point> shifts) const {
  const auto fits = [&](int i, int j) {
    if (j < 0 || pieces_.of_point[j] == Pieces::kNone || pieces_.of_point[j] >= piece) return false;
    const Warp expected = CarryWarp(state_, *points_, j, i);
    return std::ranges::any_of(shifts, [&](const Point& shift) {
      return Distance(Shifted(state_.results[i].warp, shift), expected) < LengthOf(shifts[0]) / 5;
    });
  };
  return std::ranges::any_of(pieces_.members[piece], [&](int i) {
    return std::ranges::any_of(state_.neighbours[i], [&](int j) { return fits(i, j); });
  });
}

void LookAlikes::Revoke(std::span<const int> points, bool closed) {
  workers_.ForEach([&](kernels::Engine& engine) { engine.RevokeMatches(points, closed); });
}

void LookAlikes::StartAgain(std::span<const int> points, std::span<const Warp> starts) {
  workers_.Wave([&](kernels::Engine& engine) { return engine.TryStarts(points, starts, false); });
  Spread(workers_);
}

// Pieces that lie a period off their larger neighbours are solved again from those.
bool LookAlikes::Merge(const FrameImages& images) {
  std::vector<int> strays;
  for (int k = 1; k < std::min<int>(static_cast<int>(pieces_.members.size()), kMostPieces); ++k) {
    const std::vector<int>& piece = pieces_.members[k];
    if (IsPeriodOff(k, ShiftsOf(piece, images)))
      strays.insert(strays.end(), piece.begin(), piece.end());
  }
  if (strays.empty()) return false;
  Revoke(strays, false);
  Spread(workers_);
  Look();
  return true;
}

bool LookAlikes::JudgePiece(std::span<const int> piece, const FrameImages& images, bool may_move,
                            std::vector<int>& doubtful) {
  constexpr int kLeastVotes = 3;
  const bool is_island = IsIsland(piece);
  if (!images.repeats && (!is_island || IsExpected(piece, kLeastPeriodPx))) return false;
  const std::vector<Point> shifts = ShiftsOf(piece, images);
  if (shifts.empty() && !(images.repeats && is_island)) return false;
  const bool is_expected =
      IsExpected(piece, shifts.empty() ? kLeastPeriodPx : 0.3 * LengthOf(shifts[0]));
  // A cover hides one end too, so the ends alone do not move a piece that goes on as it was going.
  const bool goes_on = is_expected && state_.tracks[piece[0]].best_zncc > 0;
  // Rest is no likelier than any other motion for what lies beside a body that has jumped.
  const bool is_likely = goes_on || (is_expected && !has_surprise_);
  has_surprise_ = has_surprise_ || !is_expected;
  bool is_tied = is_island;
  bool is_outvoted = false;
  Hearing best;
  for (const Point& shift : is_island ? std::vector<Point>() : shifts) {
    Hearing hearing = Hear(piece, shift);
    is_tied = is_tied || hearing.losses < std::max(kLeastVotes, 2 * hearing.wins);
    is_outvoted = is_outvoted || hearing.wins >= std::max(kLeastVotes, hearing.losses);
    const bool is_better = hearing.wins >= std::max(kLeastVotes, 2 * hearing.losses) &&
                           (!goes_on || 2 * hearing.inner_wins > hearing.inner);
    if (is_better && hearing.wins - hearing.losses > best.wins - best.losses)
      best = std::move(hearing);
  }
  if (best.wins > 0 && may_move) {
    Revoke(piece, false);
    StartAgain(best.winners, best.starts);
    return true;
  }
  if (best.wins > 0 || (is_tied && !is_likely) || (is_outvoted && !goes_on))
    doubtful.insert(doubtful.end(), piece.begin(), piece.end());
  return false;
}

void LookAlikes::DropStrays() {
  Look();
  const std::vector<bool> overlaps = FindOverlaps(pieces_, state_, *points_);
  std::vector<int> strays;
  for (std::size_t k = 0; k < overlaps.size(); ++k) {
    const std::vector<int>& piece = pieces_.members[k];
    const bool is_heard = std::ranges::any_of(piece, [&](int i) { return is_upheld_[i]; });
    if (overlaps[k] || (!is_heard && !IsExpected(piece, kLeastPeriodPx)))
      strays.insert(strays.end(), piece.begin(), piece.end());
  }
  Revoke(strays, true);
}

bool LookAlikes::Judge(const FrameImages& images) {
  constexpr int kMostMoves = 12;
  bool has_changed = false;
  std::vector<int> doubtful;
  for (int moves = 0;; ++moves) {
    Look();
    for (int round = 0; images.repeats && round < kMostMoves && Merge(images); ++round)
      has_changed = true;
    doubtful.clear();
    const std::vector<bool> overlaps = FindOverlaps(pieces_, state_, *points_);
    bool has_moved = false;
    has_surprise_ = false;
    for (int k = 0; k < std::ssize(overlaps) && !has_moved; ++k) {
      const std::vector<int>& piece = pieces_.members[k];
      if (overlaps[k] || (images.repeats && k < kMostPieces && IsTurnedUnseen(piece, images)) ||
          (k >= kMostPieces && images.repeats && !IsExpected(piece, kLeastPeriodPx))) {
        doubtful.insert(doubtful.end(), piece.begin(), piece.end());
      } else if (k < kMostPieces) {
        has_moved = JudgePiece(piece, images, moves < kMostMoves, doubtful);
      }
    }
    if (!has_moved) break;
    has_changed = true;
  }
  is_upheld_.clear();
  for (const PointResult& result : state_.results) is_upheld_.push_back(result.ok());
  for (const int i : doubtful) is_upheld_[i] = false;
  if (doubtful.empty()) return has_changed;
  // The sound pieces may yet reach them.
  Revoke(WithThoseCarriedOut(doubtful, state_, *points_), false);
  Spread(workers_);
  return true;
}

}  // namespace fleck::solver

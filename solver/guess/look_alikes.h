// Judges matches that have look-alikes. One subset of a weave or a grid matches about as well a
// period away, so a whole connected piece is heard: its ends and its flaws show which period is
// right. The rules are Fleck's own.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/devices/workers.h"
#include "solver/guess/feature_guess.h"
#include "solver/guess/guess_options.h"
#include "solver/guess/pieces.h"

namespace fleck::solver {

class LookAlikes {
 public:
  LookAlikes(Workers& workers, const GuessOptions& options, const kernels::Layout& layout);

  // Moves each piece to its best period, and calls one that cannot be told ambiguous. Returns
  // whether it changed a point.
  bool Judge(const FrameImages& images);

  // After Judge. Calls ambiguous what has since landed on a larger piece, or has grown from no
  // piece that was upheld.
  void DropStrays();

 private:
  // What the witnesses say of one other period.
  struct Hearing {
    Point shift;  // In the reference.
    int wins = 0;
    int losses = 0;
    int inner_wins = 0;  // At points that the piece has solved.
    int inner = 0;
    std::vector<int> winners;
    std::vector<Warp> starts;
  };

  // A point of a piece or beside it, and the member whose warp it starts from.
  struct Witness {
    int point = 0;
    int member = 0;
  };

  void Look();
  [[nodiscard]] std::vector<Point> ShiftsOf(std::span<const int> piece,
                                            const FrameImages& images) const;
  [[nodiscard]] bool IsIsland(std::span<const int> piece) const;
  [[nodiscard]] bool IsExpected(std::span<const int> piece, double slack) const;
  [[nodiscard]] bool IsTurnedUnseen(std::span<const int> piece, const FrameImages& images) const;
  [[nodiscard]] std::vector<Witness> CallWitnesses(std::span<const int> piece,
                                                   const Point& shift) const;
  Hearing Hear(std::span<const int> piece, const Point& shift);
  [[nodiscard]] bool IsPeriodOff(int piece, std::span<const Point> shifts) const;
  void Revoke(std::span<const int> points, bool closed);
  void StartAgain(std::span<const int> points, std::span<const Warp> starts);
  bool Merge(const FrameImages& images);
  // Returns whether it has moved the piece.
  bool JudgePiece(std::span<const int> piece, const FrameImages& images, bool may_move,
                  std::vector<int>& doubtful);

  Workers& workers_;
  GuessOptions options_;
  std::shared_ptr<const std::vector<Point>> points_;
  kernels::Snapshot state_;
  Pieces pieces_;
  std::vector<bool> is_upheld_;  // By point, in the last judgement.
  // A larger piece than the one being judged is not where it was expected.
  bool has_surprise_ = false;
};

}  // namespace fleck::solver

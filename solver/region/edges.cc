#include "solver/region/edges.h"

#include <opencv2/imgproc.hpp>

namespace fleck::solver {
namespace {

cv::Mat Morphed(const cv::Mat& values, cv::MorphTypes operation, int side) {
  cv::Mat out;
  cv::morphologyEx(values, out, operation, cv::Mat::ones(side, side, CV_8U));
  return out;
}

cv::Mat Most(const cv::Mat& values, int side) { return Morphed(values, cv::MORPH_DILATE, side); }
cv::Mat Least(const cv::Mat& values, int side) { return Morphed(values, cv::MORPH_ERODE, side); }

// Where the speckle's contrast falls to a fraction within a few pixels, the foot of that cliff, as
// far as its blur reaches. `high` is the contrast of the strongest body near.
cv::Mat FeetOfCliffs(const cv::Mat& gap, const cv::Mat& high, const cv::Mat& strength) {
  constexpr double kFoot = 0.3;
  const cv::Mat weak = (gap < kFoot * high) & (high > 3.5 * Least(gap, 11));
  const cv::Mat is_blurred = strength > 1.3 * Least(strength, 7);
  // The tail of a blurred edge can outweigh a faint texture for some pixels more.
  return weak & Most(weak & (is_blurred | (gap < kFoot * Most(gap, 7))), 5);
}

// Where the brightness takes a step that dwarfs the speckle, as beside a part in a grip's shadow.
cv::Mat NearSteps(const cv::Mat& shade, const cv::Mat& high) {
  return Morphed(shade, cv::MORPH_GRADIENT, 21) > 3 * high;
}

// The slope of such a step would rule every subset that holds it. Its gentle ends are only uneven
// light, and stay if they have speckle.
cv::Mat SlopesOfSteps(const cv::Mat& shade, const cv::Mat& gap, const cv::Mat& high) {
  cv::Mat smooth;  // An envelope has small steps of its own.
  cv::blur(shade, smooth, {5, 5});
  const cv::Mat is_steep = Morphed(smooth, cv::MORPH_GRADIENT, 3) > 0.7 * high;
  const cv::Mat is_bare =
      Most(Morphed(shade, cv::MORPH_GRADIENT, 5) > 0.5 * high, 3) & (Most(gap, 5) < 0.3 * high);
  return NearSteps(shade, high) & (is_steep | is_bare);
}

// The envelopes bridge the wedge between a slanting outline and the image's border, since nothing
// beyond pulls them back. With the border repeated outward, the cliffs that were found go on to it.
void ExtendToBorder(const std::vector<cv::Mat>& levels, const cv::Mat& high,
                    const cv::Mat& strength, int side, cv::Mat& edges) {
  const cv::Rect whole({}, edges.size());
  const int depth = 2 * side;
  for (cv::Rect strip : {cv::Rect(0, 0, whole.width, depth), cv::Rect(0, 0, depth, whole.height),
                         cv::Rect(0, whole.height - depth, whole.width, depth),
                         cv::Rect(whole.width - depth, 0, depth, whole.height)}) {
    strip &= whole;
    cv::Mat gap = cv::Mat::zeros(strip.size(), CV_32F);
    for (const cv::Mat& channel : levels) {
      cv::Mat padded;
      cv::copyMakeBorder(channel(strip), padded, side, side, side, side, cv::BORDER_REPLICATE);
      padded = Morphed(padded, cv::MORPH_CLOSE, side) - Morphed(padded, cv::MORPH_OPEN, side);
      gap += padded(cv::Rect({side, side}, strip.size()));
    }
    cv::Mat part = edges(strip);
    part |= FeetOfCliffs(gap, Most(high(strip), side), strength(strip)) &
            Most(Least(part, 3), depth + 1);
  }
}

}  // namespace

cv::Mat FindEdges(const std::vector<cv::Mat>& levels, const cv::Mat& strength,
                  const cv::Mat& square) {
  // The gap between the upper and the lower envelope of the levels is large all over speckle, and
  // ends half way up an edge, where the strength reaches beyond.
  cv::Mat gap = cv::Mat::zeros(strength.size(), CV_32F);
  cv::Mat shade = gap.clone();
  for (const cv::Mat& channel : levels) {
    const cv::Mat lower = Morphed(channel, cv::MORPH_OPEN, square.rows);
    gap += Morphed(channel, cv::MORPH_CLOSE, square.rows) - lower;
    shade += Morphed(lower, cv::MORPH_CLOSE, square.rows);
  }
  cv::Mat high = Most(Least(gap, 11), 27);  // A lone mark or speck is no body.
  const cv::Mat slopes = SlopesOfSteps(shade, gap, high);
  // A step lifts the upper envelope as far as the next bright mark, which can look like a narrow
  // body.
  const cv::Mat of_wide = Most(Least(gap, 21), 37);
  of_wide.copyTo(high, Most(NearSteps(shade, Most(of_wide, 41)), 37));
  cv::Mat feet = FeetOfCliffs(gap, high, strength);
  ExtendToBorder(levels, high, strength, square.rows, feet);
  return feet | slopes;
}

}  // namespace fleck::solver

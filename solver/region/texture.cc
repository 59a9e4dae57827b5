#include "solver/region/texture.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "analysis/math/mats.h"
#include "models/base/errors.h"
#include "solver/prefilter/sensor_faults.h"
#include "solver/region/edges.h"
#include "solver/region/gaps.h"

namespace fleck::solver {
namespace {

// Of the 99th percentile of the texture's strength.
constexpr double kClear = 1.0 / 6;
constexpr double kFaint = 1.0 / 60;

// The square root evens out a shadow. It is taken from the darkest level up, so that neither gain
// nor offset changes the region, and is centred, for the sake of a float's digits.
std::vector<cv::Mat> Roots(const Image& image, Color color, double& mean) {
  cv::Mat values = color == Color::kRgb ? analysis::AsFloats(image) : analysis::AsGrey(image);
  if (ShowsSensorPattern(image)) cv::GaussianBlur(values, values, {}, 1);  // It is no texture.
  double least = 0;
  double most = 0;
  cv::minMaxLoc(values.reshape(1), &least, &most);
  values -= cv::Scalar::all(least - (most - least) / 100);  // The root is too steep at 0.
  cv::sqrt(values, values);
  mean = cv::mean(values.reshape(1))[0];
  values -= cv::Scalar::all(mean);
  std::vector<cv::Mat> channels;
  cv::split(values, channels);
  return channels;
}

// The standard deviation over 3 x 3 pixels and all channels.
cv::Mat Deviation(const std::vector<cv::Mat>& channels, bool smoothed) {
  cv::Mat total = cv::Mat::zeros(channels[0].size(), CV_32F);
  cv::Mat values;
  cv::Mat mean;
  for (const cv::Mat& channel : channels) {
    if (smoothed) cv::GaussianBlur(channel, values, {5, 5}, 1);
    const cv::Mat& source = smoothed ? values : channel;
    cv::blur(source, mean, {3, 3});
    total -= mean.mul(mean);
    cv::blur(source.mul(source), mean, {3, 3});
    total += mean;
  }
  cv::sqrt(cv::max(total, 0), total);
  return total;
}

// Closing bridges the gaps between speckles; opening then removes edges and lone marks.
cv::Mat CloseAndOpen(const cv::Mat& values, const cv::Mat& square, const std::stop_token& stop) {
  ThrowIfStopped(stop);
  cv::Mat out;
  cv::morphologyEx(values, out, cv::MORPH_CLOSE, square);
  ThrowIfStopped(stop);
  cv::morphologyEx(out, out, cv::MORPH_OPEN, square);
  ThrowIfStopped(stop);
  return out;
}

// 255 where the gradients in a window have no common direction.
cv::Mat HasNoGrain(const cv::Mat& values, int side) {
  cv::Mat x;
  cv::Mat y;
  cv::Sobel(values, x, CV_32F, 1, 0, 5);
  cv::Sobel(values, y, CV_32F, 0, 1, 5);
  // Directions count alike, or a strong edge would speak for all the faint texture near it.
  cv::Mat energy;
  cv::blur(x.mul(x) + y.mul(y), energy, {5, 5});
  energy += 1e-30;
  cv::Mat along;
  cv::Mat diagonal;
  cv::blur((x.mul(x) - y.mul(y)) / energy, along, {side, side});
  cv::blur(2 * x.mul(y) / energy, diagonal, {side, side});
  cv::magnitude(along, diagonal, along);
  return along < 0.3;
}

float Percentile99(const cv::Mat& values) {
  const std::size_t stride = values.total() / 500'000 * 2 + 1;
  std::vector<float> sample;
  for (std::size_t k = 0; k < values.total(); k += stride) sample.push_back(values.ptr<float>()[k]);
  const auto place = sample.begin() + std::ssize(sample) * 99 / 100;
  std::ranges::nth_element(sample, place);
  return *place;
}

// The side of the square that bridges the gaps between speckles. It is doubled while that would
// find much more of the image to be textured, as among sparse dots.
int BridgingSide(const cv::Mat& deviation) {
  constexpr int kLeastSide = 15;
  constexpr int kMostSide = 63;
  constexpr int kShrink = 4;
  if (std::min(deviation.rows, deviation.cols) < kMostSide) return kLeastSide;
  cv::Mat edges;
  cv::resize(deviation > Percentile99(deviation) / 4, edges, {}, 1.0 / kShrink, 1.0 / kShrink,
             cv::INTER_AREA);
  const auto area = [&](int side) {
    const int shrunk = (side / kShrink) | 1;
    return cv::countNonZero(CloseAndOpen(edges > 0, cv::Mat::ones(shrunk, shrunk, CV_8U), {}));
  };
  int side = kLeastSide;
  while (side < kMostSide &&
         area(2 * side + 1) > (side == kLeastSide ? 1.2 : 1.02) * area(side) + 100)
    side = 2 * side + 1;
  return side;
}

// `strength` is the closed and opened deviation of `roots`, whose mean was `offset`.
void MarkTexture(const std::vector<cv::Mat>& roots, double offset, const cv::Mat& strength,
                 const cv::Mat& square, const std::stop_token& stop, cv::Mat& found) {
  const int side = square.rows;
  const double top = Percentile99(strength);
  const cv::Mat strong = strength > top / 2;
  cv::compare(strength, kClear * top, found, cv::CMP_GT);
  if (cv::countNonZero((strength > kFaint * top) & ~strong) < side * side) return;

  // Weaker texture must be about as coarse as the strong, which noise is not.
  ThrowIfStopped(stop);
  const cv::Mat coarse = CloseAndOpen(Deviation(roots, true), square, stop);
  const double coarseness = cv::mean(coarse, strong)[0] / cv::mean(strength, strong)[0];
  const cv::Mat is_coarse = coarse > 0.55 * coarseness * strength;
  found &= strong | is_coarse;
  cv::morphologyEx(found, found, cv::MORPH_OPEN, square);

  // Faint texture must also be about as bright, which a dark background is not, and have no grain,
  // as tool marks have.
  ThrowIfStopped(stop);
  cv::Mat local;
  cv::blur(roots[0], local, square.size());
  cv::Mat faint = (strength > kFaint * top) & ~found & is_coarse &
                  (local + offset > 0.6 * (cv::mean(roots[0], strong)[0] + offset));
  if (cv::countNonZero(faint) < side * side) return;
  // Texture that is only just clear is found with gaps, which may be small.
  cv::Mat gaps;
  cv::morphologyEx(faint, gaps, cv::MORPH_OPEN, square);
  cv::morphologyEx(found & ~strong, local, cv::MORPH_OPEN, square);
  cv::morphologyEx(local, local, cv::MORPH_CLOSE, square, {-1, -1}, 4);
  found |= gaps & local;
  if (cv::countNonZero(faint) < 4 * side * side) return;
  faint &= HasNoGrain(roots[0], 4 * side);
  // The fringe of a blurred edge is too thin to count.
  cv::morphologyEx(faint, faint, cv::MORPH_OPEN, square, {-1, -1}, 2);
  cv::morphologyEx(faint | found, local, cv::MORPH_CLOSE, square);
  cv::dilate(faint, faint, square);
  found |= local & faint;
}

}  // namespace

Mask FindSpecimen(const Image& image, Color color, const std::stop_token& stop) {
  double offset = 0;
  std::vector<cv::Mat> roots = Roots(image, color, offset);
  ThrowIfStopped(stop);
  const cv::Mat deviation = Deviation(roots, false);
  const int side = BridgingSide(deviation);
  const cv::Mat square = cv::Mat::ones(side, side, CV_8U);
  const cv::Mat strength = CloseAndOpen(deviation, square, stop);
  Mask specimen(image.width, image.height);
  cv::Mat found = analysis::AsMat(specimen);
  MarkTexture(roots, offset, strength, square, stop, found);
  for (cv::Mat& channel : roots) channel = (channel + offset).mul(channel + offset);
  found.setTo(0, FindEdges(roots, strength, square));
  cv::morphologyEx(found, found, cv::MORPH_OPEN, cv::Mat::ones(5, 5, CV_8U));
  FillGapsInPaint(roots[0], 2 * side + 1, found);
  return specimen;
}

}  // namespace fleck::solver

#include "solver/budget.h"

#include <fmt/core.h>

#include "io/system.h"
#include "models/errors.h"

namespace fleck {
namespace {

// Bytes. The host holds a few pictures and masks, and two fields with their file. A worker holds
// the float planes of a reference and of two frames.
constexpr double kHostPerPixel = 16;
constexpr double kTexturePerPixel = 32;
constexpr double kHostPerPoint = 1200;
constexpr double kWorkerPerSample = 48;
constexpr double kWorkerPerPoint = 1000;

void Require(double needed, double free, std::string_view where, const PictureSize& size,
             double points) {
  if (needed <= free) return;
  throw InputError(fmt::format(
      "pictures of {} x {} with {:.0f} points need about {:.1f} GB of {} memory, and {:.1f} GB are "
      "free; crop them, or raise --step",
      size.width, size.height, points, needed / 1e9, where, free / 1e9));
}

// Of a grid; a mask is not read for this, and lists and sectors are small.
double EstimatePoints(const Settings& settings, double pixels, const PictureSize& size) {
  if (settings.sectors || !settings.points.empty() || !settings.mask.empty()) return 0;
  double area = settings.roi.empty() ? pixels : 0;
  for (const Shape& shape : settings.roi) {
    const PixelBox box = shape.BoxIn(size.width, size.height);
    const double filled = shape.kind() == Shape::Kind::kRectangle ? 1 : 0.25;
    area += filled * std::max(box.width(), 0) * std::max(box.height(), 0);
  }
  return std::min(area, pixels) / Square(1.0 * settings.step);
}

}  // namespace

void CheckHostBudget(const Settings& settings, const PictureSize& size) {
  const double pixels = 1.0 * size.width * size.height;
  const double points = EstimatePoints(settings, pixels, size);
  CheckPointCount(static_cast<std::int64_t>(points), settings.step);
  const bool finds_specimen = settings.roi.empty() && settings.mask.empty();
  const double per_pixel = kHostPerPixel + (finds_specimen ? kTexturePerPixel : 0);
  Require(pixels * per_pixel + points * kHostPerPoint, FreeMemory(), "host", size, points);
}

void CheckWorkerBudgets(const Settings& settings, const PictureSize& size, std::size_t points,
                        std::span<const std::unique_ptr<Backend>> backends) {
  const auto count = static_cast<double>(points);
  const double samples = (settings.color == Color::kRgb ? 3.0 : 1.0) * size.width * size.height;
  const double each = samples * kWorkerPerSample + count * kWorkerPerPoint;
  double on_host = count * kHostPerPoint;
  for (const auto& backend : backends) {
    const std::optional<double> free = backend->FreeBytes();
    if (free) Require(each, *free, backend->Describe(), size, count);
    on_host += free ? 0 : each;
  }
  Require(on_host, FreeMemory(), "host", size, count);
}

}  // namespace fleck

#include "analysis/strain/analyser.h"

#include <fmt/format.h>

#include <mutex>

#include "analysis/geometry/links.h"
#include "analysis/geometry/mesh.h"
#include "analysis/geometry/subset_motion.h"
#include "analysis/geometry/surface_map.h"
#include "analysis/math/statistics.h"
#include "analysis/stereo/projection.h"
#include "analysis/strain/measures.h"
#include "analysis/strain/plane_fit.h"
#include "analysis/strain/rigid_body_correction.h"
#include "analysis/strain/stereo_analyser.h"
#include "models/base/errors.h"
#include "models/base/parallel.h"
#include "models/base/phrase.h"
#include "models/results/field_table.h"

namespace fleck {
namespace {

float VarianceOf(const PointResult& result) {
  return (Square(result.sigma_u) + Square(result.sigma_v)) / 2;
}

// Between the points that the median variance is taken from.
std::size_t SampleStride(std::size_t points) { return 1 + points / 2000; }

// Weights are inverse variances with a floor of four times the median. So a poor point counts for
// little, while ordinary ones count alike and the window stays centred. A richer subset is noisier
// by choice, and lies where the strain is, so it must count too.
std::vector<analysis::Node> MakeNodes(const Field& field, const Axes& axes,
                                      std::span<const int> listed) {
  constexpr float kEnrichedSigmaPx = 0.08F;
  std::vector<float> some;
  for (std::size_t i = 0; i < field.results.size(); i += SampleStride(field.results.size())) {
    if (field.results[i].ok()) some.push_back(VarianceOf(field.results[i]));
  }
  const auto floor = static_cast<float>(std::fmax(4 * Quantile(some, 0.5), 1e-6));
  std::vector<analysis::Node> nodes(field.results.size());
  analysis::ForListed(listed, nodes.size(), [&](int i) {
    const analysis::SubsetMotion motion{axes, (*field.points)[i], field.results[i]};
    const Eigen::Vector2d from = motion.From();
    const Eigen::Vector2d move = motion.To() - from;
    const bool is_enriched = (motion.result.treatment & kEnriched) != 0;
    const float own_floor = is_enriched ? std::max(floor, Square(kEnrichedSigmaPx)) : floor;
    const float weight = own_floor / (own_floor + VarianceOf(motion.result));
    nodes[i] = {Eigen::Array4d(from.x(), from.y(), move.x(), move.y()).cast<float>(),
                {weight, Square(weight * motion.result.sigma_u),
                 Square(weight * motion.result.sigma_v), 0}};
  });
  return nodes;
}

// For a sector, and for a point whose neighbours fix no plane.
analysis::Plane OwnPlane(const analysis::SubsetMotion& motion, Model model, double subset) {
  // A quadric's centre has 3.5 times the variance of a plane's, but its slope has the same.
  const double leverage = 12 / Square(subset) / (model == Model::kQuadratic ? 3.5 : 1);
  return {.lift = Eigen::Vector2d::Zero(),
          .gradient = motion.Deformation() - Eigen::Matrix2d::Identity(),
          .noise = {Square(motion.result.sigma_u), Square(motion.result.sigma_v)},
          .leverage = leverage * Eigen::Matrix2d::Identity(),
          .gauge_px = subset};
}

}  // namespace

struct Analyser::Fitter {
  analysis::PlaneFitter fit;
};

struct Analyser::LazyMesh {
  std::mutex mutex;
  std::optional<std::vector<Cell>> cells;

  const std::vector<Cell>& Of(const PointIndex& point_index) {
    const std::scoped_lock lock(mutex);
    if (!cells) cells = analysis::MeshPoints(point_index);
    return *cells;
  }
};

Analyser::Analyser(const Settings& settings, std::shared_ptr<const PointIndex> point_index)
    : settings_(settings),
      point_index_(std::move(point_index)),
      axes_(settings.analysis),
      mesh_(std::make_shared<LazyMesh>()),
      surface_(std::make_shared<const analysis::SurfaceMap>(point_index_, axes_)) {
  Validate(settings);
  if (settings.IsStereo())
    throw InputError(
        Phrase("{--calibration} needs the images of two cameras, and results on disk"));
  fitter_ = std::make_shared<Fitter>(
      Fitter{settings.IsGrid() ? analysis::MakeGridFitter(*point_index_, settings)
                               : analysis::MakeListFitter(*point_index_, settings)});
}

Analyser::Analyser(const Settings& settings, std::shared_ptr<const PointIndex> point_index,
                   const Rig& rig, std::shared_ptr<const Field> shape)
    : settings_(settings),
      point_index_(std::move(point_index)),
      axes_({}),
      mesh_(std::make_shared<LazyMesh>()) {
  Validate(settings);
  stereo_ = std::make_shared<const analysis::StereoAnalyser>(settings, *point_index_, rig,
                                                             std::move(shape));
  axes_ = Axes({.scale = Scale{stereo_->mm_per_pixel()}});
  surface_ =
      std::make_shared<const analysis::SurfaceMap>(point_index_, axes_, stereo_->Positions());
}

Analyser Analyser::With(const Settings& settings, const Rig* rig) const {
  if (settings.IsStereo() != (stereo_ != nullptr)) {
    throw InputError(stereo_
                         ? Phrase("these results are of two cameras, and need a {--calibration}")
                         : Phrase("{--calibration}: these results are of one camera"));
  }
  Analyser analyser = stereo_ ? Analyser(settings, point_index_,
                                         rig != nullptr ? *rig : stereo_->rig(), stereo_->shape())
                              : Analyser(settings, point_index_);
  analyser.mesh_ = mesh_;
  return analyser;
}

const Rig* Analyser::rig() const { return stereo_ ? &stereo_->rig() : nullptr; }

std::vector<int> Analyser::NearestPoints(const Point& pixel, int count) const {
  return surface_->Nearest(pixel, count);
}

std::vector<Point> Analyser::EpipolarLine(const Point& pixel) const {
  constexpr int kSteps = 400;
  std::vector<Point> line;
  if (!stereo_) return line;
  const Eigen::Isometry3d pose = analysis::AsIsometry(rig()->camera1_from_camera0);
  const Eigen::Vector3d ray = analysis::RayOfPixel(rig()->cameras[0], pixel).homogeneous();
  const Mask& image = point_index_->region();
  for (int k = 0; k <= kSteps; ++k) {
    const Eigen::Vector3d seen =
        pose * (0.5 * pose.translation().norm() * std::pow(200, 1.0 * k / kSteps) * ray);
    const Point at = analysis::Project(rig()->cameras[1], seen);
    // Far outside the image, a lens model folds back on itself.
    const bool is_in_view =
        seen.z() > 0 && at.x >= 0 && at.y >= 0 && at.x < image.width && at.y < image.height &&
        (analysis::RayOfPixel(rig()->cameras[1], at) - seen.hnormalized()).norm() < 1e-4;
    if (is_in_view) line.push_back(at);
  }
  return line;
}

double Analyser::LengthOf(const Segment& segment) const {
  if (!stereo_) return segment.Length() * axes_.per_pixel();
  return (stereo_->PositionAt(segment.to) - stereo_->PositionAt(segment.from)).norm();
}

std::vector<std::pair<std::string, std::string>> Analyser::DescribeRig(const Field& field) const {
  if (!stereo_) return {};
  return stereo_->Describe(field);
}

Derived Analyser::Derive(const Field& field) const { return Derive(field, {}); }

Derived Analyser::Derive(const Field& field, std::span<const int> listed) const {
  if (field.points.get() != &point_index_->points() && *field.points != point_index_->points()) {
    throw InputError(fmt::format("frame {} has other points than the series", field.frame.index));
  }
  if (stereo_) return *Analyse(field).derived;
  const AnalysisSettings& settings = settings_.analysis;
  Derived derived{.measure = settings.strain,
                  .polar_centre = axes_.Place(settings.polar_centre.value_or(Point{}))};
  derived.area_of = std::bind_front(&analysis::SurfaceMap::AreaOf, surface_);
  derived.points.resize(field.points->size());
  analysis::ForListed(listed, derived.points.size(),
                      [&](int i) { derived.points[i] = {axes_.Place((*field.points)[i])}; });
  Eigen::Affine2d undo;
  try {
    undo = analysis::UndoFalseMotion(field, *point_index_, axes_, settings);
  } catch (const InputError& error) {
    derived.problem = error.what();
    return derived;
  }
  const Eigen::Matrix2d turn = Eigen::Matrix2d(axes_.turn().data()).transpose();
  const Eigen::Matrix2d left = turn * undo.linear();
  fitter_->fit(
      field, MakeNodes(field, axes_, Support(listed)), listed,
      [&](int i, const std::optional<analysis::Plane>& fitted) {
        const analysis::SubsetMotion motion{axes_, (*field.points)[i], field.results[i]};
        const SubsetChoice choice = motion.result.choice;
        const double subset = choice.exists() ? choice.subset : point_index_->subset();
        const analysis::Plane plane =
            fitted ? *fitted
                   : OwnPlane(motion, choice.order == 2 ? Model::kQuadratic : field.model, subset);
        const Eigen::Vector2d move =
            axes_.per_pixel() * turn * (undo * motion.To() - motion.From());
        const Eigen::Vector2d smooth = move + axes_.per_pixel() * left * plane.lift;
        const Eigen::Matrix2d f =
            left * (plane.gradient + Eigen::Matrix2d::Identity()) * turn.transpose();
        DerivedPoint& point = derived.points[i];
        point.u = static_cast<float>(move.x());
        point.v = static_cast<float>(move.y());
        point.fitted_u = static_cast<float>(smooth.x());
        point.fitted_v = static_cast<float>(smooth.y());
        Eigen::Map<Eigen::Matrix2f>(point.gradient.data()) =
            (f - Eigen::Matrix2d::Identity()).transpose().cast<float>();
        // A subset that cannot stretch has not measured a strain of zero. One under uneven light
        // may be a narrow strip, whose own gradient is far less sure than its size suggests.
        const bool is_shaded = (motion.result.treatment & kShaded) != 0;
        if (!fitted && (is_shaded || !analysis::Stretches(field.model))) return;
        point.strain = analysis::StrainOf(settings.strain, f);
        point.sigma = analysis::StrainSigmaOf(settings.strain, f,
                                              left * plane.noise.asDiagonal() * left.transpose(),
                                              turn * plane.leverage * turn.transpose());
        point.gauge_px =
            static_cast<float>(plane.gauge_px + (fitted ? subset - point_index_->subset() : 0));
      });
  return derived;
}

std::vector<int> Analyser::Support(std::span<const int> listed) const {
  const AnalysisSettings& settings = settings_.analysis;
  const std::vector<Point>& points = point_index_->points();
  const int step = point_index_->step();
  const bool corrects_motion = settings.unloaded_patch || settings.rigid_patch ||
                               settings.rigid_motion == RigidMotion::kRemove;
  if (listed.empty() || step == 0 || stereo_ || corrects_motion ||
      listed.size() * Square(settings.strain_window) > points.size())
    return {};
  std::vector<int> support;
  for (std::size_t i = 0; i < points.size(); i += SampleStride(points.size()))
    support.push_back(static_cast<int>(i));
  const int half = settings.strain_window / 2;
  for (const int i : listed) {
    for (int down = -half; down <= half; ++down) {
      for (int across = -half; across <= half; ++across) {
        const int j = point_index_->AtCell(static_cast<int>(points[i].x) / step + across,
                                           static_cast<int>(points[i].y) / step + down);
        if (j >= 0) support.push_back(j);
      }
    }
  }
  std::ranges::sort(support);
  support.erase(std::unique(support.begin(), support.end()), support.end());
  return support;
}

Field Analyser::Analyse(Field field) const {
  Derived derived = stereo_ ? stereo_->Analyse(field) : Derive(field);
  derived.area_of = std::bind_front(&analysis::SurfaceMap::AreaOf, surface_);
  field.derived = std::make_shared<const Derived>(std::move(derived));
  return field;
}

ColumnTable Analyser::Tabulate(const Field& field, const TableOptions& options) const {
  ColumnTable table = TabulateField(field, options);
  table.strain = DescribeStrain();
  if (const int step = point_index_->step(); step > 0) {
    const Mask& region = point_index_->region();
    table.grid = {step, DivideUp(region.width, step), DivideUp(region.height, step)};
  }
  if (options.cells)
    table.cells = analysis::SolvedCells(mesh_->Of(*point_index_), *point_index_, field);
  for (const auto& [i, j] : options.pairs) {
    if (!analysis::AreJoined(field, *point_index_, i, j)) table.separated.emplace_back(i, j);
  }
  return table;
}

std::string Analyser::DescribeStrain() const {
  const std::string name = fmt::format("{} strain", TitleOf(settings_.analysis.strain));
  if (!settings_.points.empty()) {
    return fmt::format("{}, gauge of the {} nearest points with subset {} px", name,
                       Square(settings_.analysis.strain_window), settings_.subset);
  }
  const double size = settings_.sectors ? point_index_->subset() : GaugePixels(settings_);
  return fmt::format(
      "{}, gauge {}{:.0f} px{}", name, settings_.sectors ? "of one sector, about " : "", size,
      settings_.analysis.scale || stereo_ ? fmt::format(" ({:.3g} mm)", size * axes_.per_pixel())
                                          : "");
}

}  // namespace fleck

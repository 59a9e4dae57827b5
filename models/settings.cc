#include "models/settings.h"

#include "models/setting_types.h"

namespace fleck {
namespace {

using namespace setting_types;  // NOLINT(google-build-using-namespace): the table's vocabulary.

std::vector<SettingSpec> DeclareSettings() {
  using Whole = Number<int>;
  using Auto = OrWord<Whole>;
  return {
      Declare("pattern", "Series", &Settings::pattern,
              Text{"a wildcard in quotes, such as '*_0.tif'"},
              "Only files whose names match are frames"),
      Declare("reference-picture", "Series", &Settings::reference_picture, Path{},
              "The reference, in place of the first picture or the one named 'ref' or 'reference'"),
      Declare("reference-index", "Series", &Settings::reference_index,
              Auto{"auto", {0, 1'000'000'000}},
              "The reference by its place in the series, counted from 0"),
      Declare("average", "Series", &Settings::average, Whole{1, 1000, "pictures"},
              "The reference is the mean of this many still pictures, from itself on"),
      Declare("range", "Series", &Settings::range, OrWord<RangeText>{"all", {}},
              "The pictures to solve, by their places from 0; the reference stays as it is"),
      Declare("every", "Series", &Settings::every, Whole{1, 1'000'000},
              "Solve every n-th picture of the range"),
      Declare("fps", "Series", &Settings::fps,
              OrWord<Number<double>>{"auto", {1e-6, 1e10, "per s"}},
              "The frame rate, in place of the times that the files hold"),
      DeclareShapes("roi", "Region", &Settings::roi,
                    "A part of the picture that is specimen; repeat it for more. With neither "
                    "--roi nor --mask, the specimen is found by its texture"),
      DeclareShapes("cut", "Region", &Settings::cut,
                    "A part that is not specimen, such as a hole or a slit; repeat it for more"),
      Declare("mask", "Region", &Settings::mask, Path{},
              "A picture of the reference's size whose nonzero pixels are specimen"),
      Declare("subset", "Points", &Settings::subset, Whole{5, 255, "px"},
              "The side of the square that is matched for each point; an odd number"),
      Declare("step", "Points", &Settings::step, Whole{1, 10'000, "px"},
              "The distance between grid points"),
      Declare("points", "Points", &Settings::points, Path{},
              "A CSV with columns x and y, solved in its order in place of the grid"),
      Declare("sectors", "Points", &Settings::sectors, OrWord<SectorsText>{"none", {}},
              "In place of the grid, cut each --roi, or each blob of --mask, into columns x rows "
              "(an annulus into rings x wedges), and solve each piece as one subset"),
      Declare("model", "Matching", &Settings::model,
              Choice<Model>{{"affine", "u", "uv", "uvq", "quadratic"}},
              "How a subset may deform; uvq is a shift and a rigid turn"),
      Declare("interp", "Matching", &Settings::interp,
              Choice<Interpolant>{{"quintic", "bicubic", "bilinear", "nearest"}},
              "How grey levels between pixels are found; the first two are B-splines"),
      Declare("color", "Matching", &Settings::color, Choice<Color>{{"grey", "rgb"}},
              "Match the grey picture, or all three channels"),
      Declare("max-iterations", "Matching", &Settings::max_iterations, Whole{1, 1000},
              "The most steps that a point may take from one start"),
      Declare("tolerance", "Matching", &Settings::tolerance, Number<double>{1e-5, 0.1, "px"},
              "A point has converged when its last step moves no subset pixel further"),
      Declare("min-zncc", "Matching", &Settings::min_zncc, Number<double>{0, 1},
              "The least correlation of a point that is ok"),
      Declare("max-sigma", "Matching", &Settings::max_sigma, Number<double>{0.0001, 10, "px"},
              "The largest uncertainty of a match that is ok"),
      Declare("guess", "First guess", &Settings::guess, OrWord<GuessText>{"auto", {}},
              "The motion to the first frame, in place of a search; the turn is about the "
              "picture's centre"),
      Declare("search", "First guess", &Settings::search, Auto{"auto", {0, 60'000, "px"}},
              "How far from its predicted place a point is looked for"),
      Declare("pyramid", "First guess", &Settings::pyramid, Auto{"auto", {1, 12, "levels"}},
              "How many sizes of the picture are used, each half the last; 1 is full size alone"),
      Declare("reference", "Tracking", &Settings::reference,
              Choice<ReferenceRule>{{"auto", "first", "previous"}},
              "The picture that each frame is matched with; auto keeps the first, point by point, "
              "for as long as it matches. Results are totals from the first in every case"),
      Declare("follow", "Tracking", &Settings::follow, Choice<Follow>{{"material", "fixed"}},
              "Whether points move with the specimen, or stay and report frame-to-frame motion"),
      Declare("on-failure", "Tracking", &Settings::on_failure,
              Choice<OnFailure>{{"continue", "stop"}},
              "What to do after a frame in which a sector is lost, or no point is solved"),
      Declare("device", "Machine", &Settings::device,
              Text{"auto, cpu, cuda (every card), or a list such as cuda:0,1"}, "Where to solve"),
      Declare("threads", "Machine", &Settings::threads, Auto{"auto", {1, 1024}},
              "CPU threads for solving; auto is all cores"),
  };
}

}  // namespace

void SettingSpec::Set(Settings& settings, const SettingValue& value) const {
  try {
    parse(settings, value);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{} {}: {}", name, ToText(value), error.what()));
  }
}

std::span<const SettingSpec> SettingSpecs() {
  static const std::vector<SettingSpec> kSpecs = DeclareSettings();
  return kSpecs;
}

const SettingSpec* FindSetting(std::string_view name) {
  const auto specs = SettingSpecs();
  const auto spec = std::ranges::find(specs, name, &SettingSpec::name);
  return spec == specs.end() ? nullptr : &*spec;
}

std::string ToText(const SettingValue& value) {
  return std::visit(
      []<class T>(const T& held) {
        if constexpr (std::is_same_v<T, std::vector<std::string>>) {
          return fmt::format("{}", fmt::join(held, " "));
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

void Validate(const Settings& settings) {
  Settings copy;
  for (const SettingSpec& spec : SettingSpecs()) spec.Set(copy, spec.get(settings));
  if (settings.subset % 2 == 0) {
    throw InputError(fmt::format("--subset {}: a subset has a centre pixel, so give {} or {}",
                                 settings.subset, settings.subset - 1, settings.subset + 1));
  }
  if (settings.reference_index && !settings.reference_picture.empty()) {
    throw InputError(
        "--reference-picture and --reference-index each choose the reference: give one");
  }
  if (settings.sectors && !settings.points.empty()) {
    throw InputError("--sectors and --points each replace the grid: give one of them");
  }
  if (settings.follow == Follow::kFixed && settings.reference == ReferenceRule::kFirst) {
    throw InputError(
        "--follow fixed matches each frame with the one before: drop --reference first");
  }
}

void CheckPointCount(std::int64_t count, int step) {
  if (count > kMaxPoints) {
    throw InputError(
        fmt::format("--step {}: {} points are past the limit of {}", step, count, kMaxPoints));
  }
}

}  // namespace fleck

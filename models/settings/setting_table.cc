// The one declaration of each setting.
#include "models/settings/setting_types.h"

namespace fleck::setting_types {
namespace {

using Effect = SettingSpec::Effect;
using Scope = SettingSpec::Scope;

constexpr Section kInputsSection{"Series", Effect::kSolving, Scope::kInputs};
constexpr Section kFrameRateSection{"Series", Effect::kDerived, Scope::kInputs};
constexpr Section kRegionSection{"Region", Effect::kSolving, Scope::kPair};
constexpr Section kPointsSection{"Points", Effect::kSolving, Scope::kPair};
constexpr Section kMatchingSection{"Matching", Effect::kSolving, Scope::kPair};
constexpr Section kInitialGuessSection{"Initial guess", Effect::kSolving, Scope::kPair};
constexpr Section kTrackingSection{"Tracking", Effect::kSolving, Scope::kSeries};
constexpr Section kFilterSection{"Filter", Effect::kSolving, Scope::kImage};
constexpr Section kFocusSection{"Filter", Effect::kSolving, Scope::kPair};
constexpr Section kCameraSection{"Camera", Effect::kSolving, Scope::kImage};
constexpr Section kMachineSection{"Machine", Effect::kMachine, Scope::kJob};
constexpr Section kStrainSection{"Strain", Effect::kDerived, Scope::kField};
constexpr Section kAxesSection{"Units and axes", Effect::kDerived, Scope::kField};
constexpr Section kStereoSection{"Stereo", Effect::kDerived, Scope::kField};
constexpr Section kGaugesSection{"Gauges", Effect::kDerived, Scope::kField};

constexpr std::string_view kShapes =
    "x0,y0,x1,y1, circle:cx,cy,r, annulus:cx,cy,r0,r1 or polygon:x,y,...";

// The word auto is never stored. Whoever reads options sets this one last.
SettingSpec DeclareAdapt() {
  SettingSpec spec = Declare(
      "adapt", kMatchingSection, &Settings::adapt, OnOrOff{},
      "Give a point another subset or shape function where its texture or its field needs one; "
      "auto is on unless --subset, --model, --sharpen, --sectors or --method ncc is given");
  spec.words = {"auto", "on", "off"};
  spec.values = "auto, on, off";
  spec.parse = [](Settings& settings, const SettingValue& value) {
    const std::string word = Lower(Trim(ToText(value)));
    if (word != "auto" && word != "on" && word != "off" && word != "true" && word != "false")
      throw InputError("choose one of auto, on, off");
    settings.adapt = word == "auto" ? AdaptsByDefault(settings) : Switch::Read(word);
  };
  return spec;
}

std::vector<SettingSpec> DeclareImagesAndPoints() {
  using Whole = Number<int>;
  using Auto = OrWord<Whole>;
  return {
      Declare("pattern", kInputsSection, &Settings::pattern,
              Text{"a wildcard in quotes, such as '*_0.tif'"},
              "Only files whose names match are frames"),
      Declare("reference-picture", kInputsSection, &Settings::reference_picture, Path{},
              "The reference, in place of the first image or the one named 'ref' or 'reference'"),
      Declare("reference-index", kInputsSection, &Settings::reference_index,
              Auto{"auto", {0, 1'000'000'000}},
              "The reference by its index in the series, counted from 0"),
      Declare("average", kInputsSection, &Settings::average, Whole{1, 1000, "images"},
              "The reference is the mean of this many still images, from itself on"),
      Declare("range", kInputsSection, &Settings::range, OrWord<RangeText>{"all", {}},
              "The images to solve, by their indices from 0; the reference stays as it is"),
      Declare("every", kInputsSection, &Settings::every, Whole{1, 1'000'000},
              "Solve every n-th image of the range"),
      Declare("skip", kInputsSection, &Settings::skip, IndicesText{},
              "Images to leave out, by their indices from 0"),
      Declare("fps", kFrameRateSection, &Settings::fps,
              OrWord<Number<double>>{"auto", {1e-6, 1e10, "per s"}},
              "The frame rate, in place of the times that the files hold"),
      DeclareList("roi", kRegionSection, &Settings::roi, kShapes,
                  "A part of the image that is specimen; repeat it for more. With neither "
                  "--roi nor --mask, the specimen is found by its texture"),
      DeclareList("cut", kRegionSection, &Settings::cut, kShapes,
                  "A part that is not specimen, such as a hole or a slit; repeat it for more"),
      Declare("mask", kRegionSection, &Settings::mask, Path{},
              "An image of the reference's size whose nonzero pixels are specimen"),
      Declare("subset", kPointsSection, &Settings::subset, Whole{5, 255, "px", 2},
              "The side of the square that is matched for each point; an odd number"),
      Declare("step", kPointsSection, &Settings::step, Whole{1, 10'000, "px"},
              "The distance between grid points"),
      Declare("points", kPointsSection, &Settings::points, Path{},
              "A CSV with columns x and y, solved in its order in place of the grid"),
      Declare("sectors", kPointsSection, &Settings::sectors, OrWord<SectorsText>{"none", {}},
              "In place of the grid, cut each --roi, or each blob of --mask, into columns x rows "
              "(an annulus into rings x wedges), and solve each piece as one subset"),
  };
}

std::vector<SettingSpec> DeclareMatching() {
  using Whole = Number<int>;
  using Auto = OrWord<Whole>;
  return {
      Declare("method", kMatchingSection, &Settings::method, Choice<Method>{{"lm", "ncc"}},
              "lm fits each subset's motion; ncc is correlation alone, for markers and control "
              "points, and measures a translation"),
      Declare("model", kMatchingSection, &Settings::model,
              Choice<Model>{{"affine", "u", "uv", "uvq", "quadratic"}},
              "The shape function; uvq is a rigid-body translation and rotation. With two cameras "
              "the default is quadratic"),
      DeclareAdapt(),
      Declare("robust", kMatchingSection, &Settings::robust, OnOrOff{},
              "Leave out pixels that do not move with the specimen: hot pixels, dust, glare and "
              "patterns of the sensor. Allow for light that changes unevenly"),
      Declare("cracks", kMatchingSection, &Settings::cracks, OnOrOff{},
              "Split subsets at cracks, and fit no strain across one; off takes the specimen as "
              "unbroken"),
      Declare("interp", kMatchingSection, &Settings::interp,
              Choice<Interpolant>{{"quintic", "bicubic", "bilinear", "nearest"}},
              "How grey levels between pixels are found; the first two are B-splines"),
      Declare(
          "weights", kMatchingSection, &Settings::weights, Choice<Weights>{{"uniform", "gaussian"}},
          "How a subset's pixels count: alike, or by a Gaussian whose sigma is half its radius"),
      Declare("sharpen", kMatchingSection, &Settings::sharpen, Switch{},
              "Undo the blur that subsets give the field, as far as the noise allows; the step "
              "must be a third of the subset or less"),
      Declare("color", kMatchingSection, &Settings::color, Choice<Color>{{"grey", "rgb"}},
              "Match the grey image, or all three channels"),
      Declare(
          "matcher", kMatchingSection, &Settings::matcher,
          Choice<MatcherChoice>{{"shared", "subset"}},
          "Whether overlapping subsets share their sums, which is faster, or each is solved alone"),
      Declare("max-iterations", kMatchingSection, &Settings::max_iterations, Whole{1, 1000},
              "The most steps that a point may take from one start"),
      Declare("tolerance", kMatchingSection, &Settings::tolerance, Number<double>{1e-5, 0.1, "px"},
              "A point has converged when its last step moves no subset pixel further"),
      Declare("min-zncc", kMatchingSection, &Settings::min_zncc, Number<double>{0, 1},
              "The least correlation of a point that is ok"),
      Declare("max-sigma", kMatchingSection, &Settings::max_sigma, Number<double>{0.0001, 10, "px"},
              "The largest uncertainty of a match that is ok"),
      Declare("guess", kInitialGuessSection, &Settings::guess, OrWord<GuessText>{"auto", {}},
              "The motion to the first frame, in place of a search; the rotation is about the "
              "image's centre"),
      Declare("search", kInitialGuessSection, &Settings::search, Auto{"auto", {0, 60'000, "px"}},
              "How far from its predicted position a point is looked for"),
      Declare("pyramid", kInitialGuessSection, &Settings::pyramid, Auto{"auto", {1, 12, "levels"}},
              "How many sizes of the image are used, each half the last; 1 is full size alone"),
      Declare("reference", kTrackingSection, &Settings::reference,
              Choice<ReferenceRule>{{"auto", "first", "previous"}},
              "The image that each frame is matched with; auto keeps the first, point by point, "
              "for as long as it matches. Results are totals from the first in every case"),
      Declare("follow", kTrackingSection, &Settings::follow, Choice<Follow>{{"material", "fixed"}},
              "Whether points move with the specimen, or stay and report frame-to-frame motion"),
      Declare("on-failure", kTrackingSection, &Settings::on_failure,
              Choice<OnFailure>{{"continue", "stop"}},
              "What to do after a frame in which a sector is lost, or no point is solved"),
  };
}

std::vector<SettingSpec> DeclareFiltering() {
  using Optional = OrWord<Number<double>>;
  return {
      Declare("gaussian", kFilterSection, &Settings::gaussian, Optional{"none", {0.1, 30, "px"}},
              "Blur each image with a Gaussian of this sigma"),
      Declare("kernel", kFilterSection, &Settings::kernel, Path{},
              "Convolve each image with the taps in a CSV file"),
      Declare("normalise", kFilterSection, &Settings::normalise, Switch{},
              "Divide the kernel by the sum of its taps"),
      Declare("match-blur", kFocusSection, &Settings::match_blur, Switch{},
              "Give each frame the reference's focus, by a kernel that is fitted to the two and "
              "varies over the image"),
      Declare("gain", kCameraSection, &Settings::gain, Optional{"none", {1e-6, 1e9, "e-/level"}},
              "Electrons to a grey level; with it, pixels are weighted by their variance"),
      Declare("read-noise", kCameraSection, &Settings::read_noise,
              Optional{"none", {0, 1e9, "levels"}},
              "The standard deviation of a pixel in the dark"),
      Declare("saturation", kCameraSection, &Settings::saturation,
              Optional{"none", {0, 1e15, "levels"}}, "Pixels at this level or above are left out"),
      Declare("bad-pixels", kCameraSection, &Settings::bad_pixels, Path{},
              "Pixels to leave out: an image in which they are nonzero, or a CSV with columns x "
              "and y"),
      Declare("dark", kCameraSection, &Settings::dark, Path{},
              "An image taken without light, which is subtracted from each"),
      Declare("flat", kCameraSection, &Settings::flat, Path{},
              "An image of an evenly lit plain surface, by which each is divided"),
  };
}

std::vector<SettingSpec> DeclareMachine() {
  using Auto = OrWord<Number<int>>;
  return {
      Declare("device", kMachineSection, &Settings::device,
              Text{"auto, cpu, cuda (every GPU), or a list such as cuda:0,1"}, "Where to solve"),
      Declare("threads", kMachineSection, &Settings::threads, Auto{"auto", {1, 1024}},
              "CPU threads that a job may keep busy; auto is all cores"),
      Declare("device-memory", kMachineSection, &Settings::device_memory,
              OrWord<Number<double>>{"auto", {0.02, 1e5, "GB"}},
              "The most that a worker takes on its GPU; what does not fit is solved in tiles"),
  };
}

std::vector<SettingSpec> DeclareAnalysis() {
  using Analysis = AnalysisSettings;
  const OrWord<OwnText<Shape>> patch{"none", {"a shape as for --roi"}};
  return {
      Declare("strain", kStrainSection, &Analysis::strain,
              Choice<StrainMeasure>{{"green", "engineering", "hencky", "almansi"}},
              "The strain measure"),
      Declare("strain-window", kStrainSection, &Analysis::strain_window,
              Number<int>{3, kMaxStrainWindow, "points", 2},
              "The side of the square of points that strain is fitted to; an odd number"),
      Declare("polar-centre", kStrainSection, &Analysis::polar_centre,
              OrWord<PointText>{"none", {}}, "The centre of the radial and hoop components"),
      Declare("scale", kAxesSection, &Analysis::scale, OrWord<ScaleText>{"none", {}},
              "The size of a pixel on the specimen"),
      Declare("origin", kAxesSection, &Analysis::origin, PointText{},
              "The pixel of the reference that is the origin of the axes"),
      Declare("axis-angle", kAxesSection, &Analysis::axis_degrees,
              Number<double>{-360, 360, "degrees"},
              "The direction of the x axis, clockwise from the image's rows"),
      Declare("y-axis", kAxesSection, &Analysis::y_axis, Choice<YAxis>{{"down", "up"}},
              "Where y points when x points right"),
      Declare("rigid-motion", kAxesSection, &Analysis::rigid_motion,
              Choice<RigidMotion>{{"keep", "remove"}},
              "Whether the translation and rotation that fit the solved points best are taken out"),
      Declare("rigid-patch", kAxesSection, &Analysis::rigid_patch, patch,
              "Take out the translation and rotation of this part, such as a grip"),
      Declare("unloaded-patch", kAxesSection, &Analysis::unloaded_patch, patch,
              "A part that bears no load; the strain that it shows is false, and is taken out "
              "everywhere"),
      Declare("lens", kAxesSection, &Analysis::lens, OrWord<LensText>{"none", {}},
              "The lens distortion to take out, as 'fleck lens' measures it"),
      Declare("calibration", kStereoSection, &Analysis::calibration, Path{},
              "The two cameras' calibration, from 'fleck calibrate', OpenCV, DICe, VIC-3D or "
              "MatchID. With it, the inputs are those of two cameras"),
      Declare("axes", kStereoSection, &Analysis::axes, AxesText{},
              "The axes of stereo results: the best plane, camera 0's frame, a fitted cylinder, or "
              "three pixels (the origin, one along x, and one more in the plane)"),
      Declare("refit-rig", kStereoSection, &Analysis::refit_rig, Switch{},
              "Rotate camera 1 about its centre to fit each frame's matches, as after a bump"),
      DeclareList("gauge", kGaugesSection, &Analysis::gauges,
                  "point:x,y, area:SHAPE, circle:cx,cy,r, polyline:x,y,..., or line:, "
                  "extensometer: or opening: with x0,y0,x1,y1",
                  "A gauge, after an optional NAME=; repeat it for more"),
      Declare(
          "gauge-columns", kGaugesSection, &Analysis::gauge_columns, NamesText{},
          "Columns that gauges read besides their own; lines and areas also give their minimum, "
          "maximum and standard deviation"),
  };
}

std::vector<SettingSpec> DeclareSettings() {
  std::vector<SettingSpec> specs = DeclareImagesAndPoints();
  for (const auto declare :
       {DeclareMatching, DeclareFiltering, DeclareMachine, DeclareAnalysis, DeclareAnswers})
    std::ranges::move(declare(), std::back_inserter(specs));
  return specs;
}

}  // namespace
}  // namespace fleck::setting_types

namespace fleck {

std::span<const SettingSpec> SettingSpecs() {
  static const std::vector<SettingSpec> kSpecs = setting_types::DeclareSettings();
  return kSpecs;
}

}  // namespace fleck

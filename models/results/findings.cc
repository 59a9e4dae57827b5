#include "models/results/findings.h"

#include <algorithm>
#include <numeric>

#include "models/base/phrase.h"
#include "models/base/text.h"

namespace fleck {
namespace {

double CountOf(std::span<const FrameSummary> frames,
               const std::function<std::int64_t(const FrameSummary&)>& of) {
  return static_cast<double>(
      std::transform_reduce(frames.begin(), frames.end(), std::int64_t{0}, std::plus(), of));
}

// Frames of format 1 do not say which points lie on the specimen.
std::int64_t SpecimenPoints(const FrameSummary& frame) {
  if (frame.frame.specimen_points > 0) return frame.frame.specimen_points;
  return std::reduce(frame.counts.begin(), frame.counts.end()) -
         frame.counts[static_cast<std::size_t>(Status::kNoTexture)];
}

// The specimen's points that have a status. Those of the background have no texture.
std::int64_t WithStatus(const FrameSummary& frame, Status status) {
  const std::int64_t count = frame.counts.at(static_cast<std::size_t>(status));
  if (status != Status::kNoTexture) return count;
  return count - (std::reduce(frame.counts.begin(), frame.counts.end()) - SpecimenPoints(frame));
}

Message AdviceFor(Status status, const Settings& settings) {
  const Message larger = settings.adapt || !CanAdapt(settings)
                             ? Phrase("a larger {--subset}")
                             : Phrase("{--adapt} on or a larger {--subset}");
  switch (status) {
    case Status::kUncertain:
    case Status::kNotConverged:
    case Status::kOutlier:
      return Phrase(
          "the speckle is coarse, faint or noisy; try {}, more light, or a higher {--max-sigma}",
          larger);
    case Status::kNoTexture:
      return Phrase("their subsets are plain, saturated or striped; try {}", larger);
    case Status::kLowCorrelation:
      return Phrase(
          "the surface is covered, blurred, changed or very noisy; try more frames, {--match-blur} "
          "or {--gaussian} 1");
    case Status::kAmbiguous:
      return Phrase("the pattern looks the same elsewhere; give {--guess}, or take more frames");
    case Status::kDiscontinuity:
      return Phrase("they lie on cracks; if the specimen is unbroken, give {--cracks} off");
    case Status::kObscured:
      return "dust, glare or a cover hides them";
    case Status::kHidden:
      return "camera 1 does not see them, or sees them at too steep an angle";
    case Status::kOffEpipolar:
      return Phrase("a camera may have moved; try {--refit-rig}");
    case Status::kSearchEdge:
      return Phrase("try a larger {--search}");
    default:
      return "they lie beyond the image, or at its border";
  }
}

std::string Percent(double share) {
  return share < 0.001 ? "Under 0.1 %" : fmt::format("{:.1f} %", 100 * share);
}

}  // namespace

double SolvedShare(std::span<const FrameSummary> frames) {
  return CountOf(frames, &FrameSummary::solved) / std::max(CountOf(frames, SpecimenPoints), 1.0);
}

std::vector<Message> Findings(std::span<const FrameSummary> frames, const Settings& settings) {
  constexpr double kWorthAdvice = 0.1;
  if (frames.empty()) return {};
  const double all = CountOf(frames, SpecimenPoints);
  if (all == 0) return {Phrase("No specimen was found by its texture; draw it with {--roi}")};
  std::string share = fmt::format("{:.1f} % of the specimen was solved", 100 * SolvedShare(frames));
  if (frames.size() > 1)
    share += fmt::format(", and {:.1f} % in the last frame", 100 * SolvedShare(frames.last(1)));
  std::vector<Message> findings = {share};
  for (const std::string_view line : SplitText(frames.back().frame.reference_findings, '\n')) {
    if (!line.empty()) findings.emplace_back(std::string(line));
  }
  for (const auto& [count, text] :
       {std::pair(&FrameSummary::enlarged, "took a larger subset, for want of texture"),
        std::pair(&FrameSummary::enriched,
                  "took a smaller or a quadratic subset, where the field is uneven"),
        std::pair(&FrameSummary::trimmed, "had pixels left out that do not move with them"),
        std::pair(&FrameSummary::shaded, "were matched under light that has changed unevenly"),
        std::pair(&FrameSummary::renewed, "were matched with a later reference image")}) {
    if (const double part = CountOf(frames, count); part > 0)
      findings.emplace_back(fmt::format("{} of the points {}", Percent(part / all), text));
  }
  for (std::size_t k = 1; k < kStatusNames.size(); ++k) {
    const auto status = static_cast<Status>(k);
    const double part = CountOf(frames, [&](const FrameSummary& frame) {
      return frame.frame.error.empty() ? WithStatus(frame, status) : 0;
    });
    if (part < kWorthAdvice * all) continue;
    findings.push_back(Phrase("{} of the points are {}: {}", Percent(part / all), Name(status),
                              AdviceFor(status, settings)));
  }
  return findings;
}

}  // namespace fleck

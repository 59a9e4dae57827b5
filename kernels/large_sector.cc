#include "kernels/large_sector.h"

#include <utility>

#include "kernels/subset/solve.h"
#include "models/deformation/models.h"

namespace fleck {
namespace {

struct HostTeam {
  static int rank() { return 0; }
  static void Sync() {}
};

// Stands in for SubsetPixels.
class TiledPixels {
 public:
  TiledPixels(Backend& backend, Buffer<float>& sums, const Accumulation& task,
              Interpolant interpolant, const Patch& patch)
      : backend_(backend), sums_(sums), task_(task), interpolant_(interpolant), patch_(patch) {
    task_.box = {patch.x0, patch.y0, patch.x0 + patch.width - 1, patch.y0 + patch.height - 1};
    task_.sums = sums.Reserve(backend, std::size_t{Accumulation::kStride} * task_.tiles());
  }

  static HostTeam team() { return {}; }
  [[nodiscard]] const Patch& patch() const { return patch_; }
  [[nodiscard]] int channels() const { return task_.reference.channels; }

  [[nodiscard]] bool CentreInView(const Warp& warp) const {
    return fleck::CentreInView(patch_, warp, task_.deformed);
  }

  template <int kOrder>
  Coverage KeepInView(const Warp& warp) {
    task_.view = warp;
    const Totals totals = Accumulate(task_);
    const auto kept = static_cast<int>(totals[1]);
    return {static_cast<int>(totals[0]), kept, std::exchange(kept_, kept) != kept};
  }

  [[nodiscard]] float Pivot(int channel) const {
    using Sums = ReferenceSums<0>;
    const Sums sums = SumReference<0>(channel, 0);
    return sums.values[Sums::kValue] / sums.values[Sums::kWeight];
  }

  template <int kOrder>
  [[nodiscard]] ReferenceSums<kOrder> SumReference(int channel, float mean) const {
    using Wide = ReferenceSums<2>;
    Accumulation task = task_;
    task.kind = Accumulation::Kind::kReference;
    task.channel = channel;
    task.means[0] = mean;
    const Totals totals = Accumulate(task);
    ReferenceSums<kOrder> sums;
    float* out = Narrow(totals, 0, 1, Wide::kSlope, Wide::kSlope, sums.values.data());
    out = Narrow(totals, Wide::kSlope, 4, Terms(2), Terms(kOrder), out);
    Narrow(totals, Wide::kTensor, 3, Terms(4), Terms(2 * kOrder), out);
    return sums;
  }

  template <int kOrder>
  [[nodiscard]] MatchSums<kOrder> SumMatch(int channel, const Warp& warp,
                                           const std::array<float, 2>& means, float gain,
                                           bool keep_residuals) const {
    using Wide = MatchSums<2>;
    Accumulation task = task_;
    task.kind = Accumulation::Kind::kMatch;
    task.channel = channel;
    task.warp = warp;
    task.means = means;
    task.gain = gain;
    task.keep_residuals = keep_residuals;
    const Totals totals = Accumulate(task);
    MatchSums<kOrder> sums;
    float* const out = Narrow(totals, 0, 1, Wide::kSlope, Wide::kSlope, sums.values.data());
    Narrow(totals, Wide::kSlope, 2, Terms(2), Terms(kOrder), out);
    return sums;
  }

 private:
  using Totals = std::array<double, Accumulation::kStride>;

  // Copies the first `kept` sums of each group of `size`.
  static float* Narrow(const Totals& totals, int first, int groups, int size, int kept,
                       float* out) {
    for (int k = 0; k < groups * kept; ++k) {
      *out++ = static_cast<float>(totals.at(first + k / kept * size + k % kept));
    }
    return out;
  }

  [[nodiscard]] Totals Accumulate(const Accumulation& task) const {
    Totals totals{};
    const std::size_t count = totals.size() * task.tiles();
    backend_.Zero(task.sums, count * sizeof(float));
    backend_.RunTeams({task, interpolant_, Accumulation::kTileSide}, task.tiles());
    std::vector<float> partial;
    sums_.Download(backend_, count, partial);
    for (std::size_t k = 0; k < count; ++k) totals[k % totals.size()] += partial[k];
    return totals;
  }

  Backend& backend_;
  Buffer<float>& sums_;
  Accumulation task_;
  Interpolant interpolant_;
  Patch patch_;
  int kept_ = 0;
};

}  // namespace

void LargeSectors::Refine(const RefineTask& task, int index, const Sector& sector) {
  PointResult trial;
  backend_.Download(&trial, task.trials + index, sizeof(trial));
  if (!trial.ok()) return;
  Accumulation pass{.deformed = task.deformed, .region = task.region, .index = index};
  backend_.Download(&pass.point, task.points + index, sizeof(Point));
  backend_.Download(&pass.track, task.tracks + index, sizeof(Track));
  pass.reference = task.references.Of(pass.track);

  const RegionView on_host{.sectors = &sector};
  const Material material(on_host, 0, pass.point, pass.track, pass.reference.scale);
  const Point centre = CentreIn(pass.reference, pass.point, pass.track);
  const Patch patch = PatchOf(material.SectorBox(centre, 2 * kMaxPictureSide), centre,
                              material.SectorReach(), pass.reference);
  if (patch.width == 0 || patch.height == 0) {
    trial.status = Status::kOutside;
  } else {
    TiledPixels pixels(backend_, sums_, pass, task.interpolant, patch);
    trial = VisitModel(task.model, [&]<class M>(M) {
      Normal<M> normal{};
      const Warp start =
          LocalWarp<M::kOrder>(trial.warp, pass.track, pass.reference, task.deformed);
      std::vector<Iteration> trace(task.limits.max_iterations);
      const PointResult local =
          SolveSubset<M>(pixels, {.spare = &normal}, task.limits, start, trace.data());
      if (task.trace != nullptr)
        backend_.Upload(task.trace, trace.data(), trace.size() * sizeof(Iteration));
      return Total<M::kOrder>(local, pass.track, pass.reference, task.deformed);
    });
  }
  backend_.Upload(task.trials + index, &trial, sizeof(trial));
}

}  // namespace fleck

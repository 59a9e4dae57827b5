#include "kernels/cuda/cuda_backend.h"

#include <fmt/core.h>

#include "kernels/cuda/fft.h"
#include "kernels/cuda/launches.h"
#include "kernels/cuda/select.h"
#include "kernels/cuda/team_launches.h"
#include "kernels/subset/scratch.h"
#include "models/deformation/models.h"
#include "models/errors.h"

namespace fleck {
namespace {

using cuda::Check;

class CudaPlane final : public Plane {
 public:
  CudaPlane(Backend& backend, int width, int height)
      : memory_(backend.Allocate(Bytes(width, height))) {
    Place(memory_.get(), width, height);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {.devPtr = memory_.get(),
                            .desc = {32, 0, 0, 0, cudaChannelFormatKindFloat},
                            .width = static_cast<std::size_t>(width + 2 * kApron),
                            .height = static_cast<std::size_t>(height + 2 * kApron),
                            .pitchInBytes = sizeof(float) * PlanePitch(width)};
    cudaTextureDesc sampling{};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
    sampling.filterMode = cudaFilterModePoint;
    Check(cudaCreateTextureObject(&texture_, &resource, &sampling, nullptr), "making a texture");
  }
  ~CudaPlane() override {
    memory_.reset();  // Waits for the kernels that read it.
    cudaDestroyTextureObject(texture_);
  }

  [[nodiscard]] cudaTextureObject_t texture() const { return texture_; }

 private:
  DeviceMemory memory_;
  cudaTextureObject_t texture_ = 0;
};

class PinnedMemory final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override {
    return cuda::NewPinned<std::byte>(bytes).release();
  }
  void do_deallocate(void* at, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
    cudaFreeHost(at);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(int card) : card_(card) {}
  ~CudaBackend() override { cudaSetDevice(card_); }

  [[nodiscard]] std::string Describe() const override {
    cudaDeviceProp properties{};
    Check(cudaGetDeviceProperties(&properties, card_), "reading the card's name");
    return fmt::format("cuda:{} ({})", card_, properties.name);
  }

  std::optional<double> FreeBytes() override {
    Enter();
    std::size_t free = 0;
    std::size_t total = 0;
    Check(cudaMemGetInfo(&free, &total), "asking for free memory");
    return static_cast<double>(free);
  }

  std::pmr::memory_resource* HostMemory() override { return &pinned_; }

  DeviceMemory Allocate(std::size_t bytes) override {
    Enter();
    void* memory = nullptr;
    Check(cudaMalloc(&memory, bytes), fmt::format("allocating {} MB", bytes >> 20).c_str());
    return {memory, [card = card_](void* at) {
              cudaSetDevice(card);
              cudaFree(at);
            }};
  }
  std::unique_ptr<Plane> NewPlane(int width, int height) override {
    return std::make_unique<CudaPlane>(*this, width, height);
  }

  // A copy from pageable memory has staged its source by the time it returns.
  void Upload(void* device, const void* host, std::size_t bytes) override {
    Check(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, Enter()), "uploading");
  }
  void Download(void* host, const void* device, std::size_t bytes) override {
    Check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, Enter()), "downloading");
    Wait();
  }
  void Zero(void* device, std::size_t bytes) override {
    Check(cudaMemsetAsync(device, 0, bytes, Enter()), "clearing memory");
  }
  void Wait() override { Check(cudaStreamSynchronize(Enter()), "solving"); }

  void Convolve(const Plane& in, const Plane& out, const Filter& filter, Axis axis,
                int stride) override {
    cuda::LaunchConvolve(Enter(), dynamic_cast<const CudaPlane&>(in).texture(), in.view(),
                         out.view(), filter, axis, stride);
  }

  void Run(const Stage& stage, int columns, int rows) override {
    cuda::LaunchStage(Enter(), stage, columns, rows);
  }

  int Select(const std::uint8_t* flags, const int* order, int count, int* list) override {
    std::size_t bytes = 0;
    cuda::LaunchSelect(Enter(), nullptr, bytes, flags, order, count, list, selected_.get());
    void* const scratch = select_scratch_.Reserve(*this, std::max<std::size_t>(bytes, 1));
    cuda::LaunchSelect(Enter(), scratch, bytes, flags, order, count, list, selected_.get());
    Wait();
    return *selected_;
  }

  // A direct search of this size takes a few milliseconds; loading cuFFT takes hundreds.
  bool PrefersFft(double products, double window_pixels) override {
    return products > 2e9 && products > 100 * window_pixels && cuda::Fft::IsAvailable();
  }

  void Transform(const Spectra& planes, int count, bool inverse) override {
    Enter();
    fft_.Transform(planes, count, inverse);
  }

  void Refine(const RefineTask& task) override {
    const auto launch = VisitModel(task.model, []<class M>(M) { return &cuda::LaunchRefine<M>; });
    InBatches(task.count, task.side(), [&](int first, int end, std::byte* scratch) {
      RefineTask part = task;
      part.list += first;
      part.count = end - first;
      launch(Enter(), part, scratch);
    });
  }

  void RunTeams(const TeamWork& work, int count) override {
    InBatches(count, work.side, [&](int first, int end, std::byte* scratch) {
      cuda::LaunchTeams(Enter(), work, first, end, scratch);
    });
  }

 private:
  // The bound on scratch memory also bounds a launch's time, so a stop is seen soon.
  void InBatches(int count, int side, const std::function<void(int, int, std::byte*)>& launch) {
    constexpr std::size_t kMostScratch = std::size_t{512} << 20;
    const std::size_t each = Scratch::Bytes(side);
    const auto most = static_cast<int>(kMostScratch / each);
    for (int first = 0; first < count; first += most) {
      const int size = std::min(most, count - first);
      if (first > 0) Wait();
      // Grown in powers of two: waves differ in size, and each allocation stalls the card.
      launch(first, first + size, scratch_.Reserve(*this, std::bit_ceil(size * each)));
    }
  }

  cudaStream_t Enter() {
    ThrowIfStopped(stop);
    Check(cudaSetDevice(card_), "choosing the card");
    return stream_.get();
  }

  int card_;
  PinnedMemory pinned_;
  cuda::Stream stream_ = cuda::NewStream();
  cuda::Pinned<int> selected_ = cuda::NewPinned<int>(1);
  cuda::Fft fft_{stream_.get()};
  Buffer<std::byte> select_scratch_;
  Buffer<std::byte> scratch_;
};

}  // namespace

std::unique_ptr<Backend> OpenCard(int card) {
  Check(cudaSetDevice(card), "choosing the card");
  return std::make_unique<CudaBackend>(card);
}

}  // namespace fleck

#include "kernels/cuda/fft.h"

#include <dlfcn.h>

#include <bit>
#include <stdexcept>
#include <string>

namespace fleck::cuda {
namespace {

struct Library {
  void* handle = dlopen(("libcufft.so." + std::to_string(CUFFT_VER_MAJOR)).c_str(), RTLD_NOW);
  decltype(&cufftPlanMany) plan = Find<decltype(plan)>("cufftPlanMany");
  decltype(&cufftSetStream) set_stream = Find<decltype(set_stream)>("cufftSetStream");
  decltype(&cufftExecC2C) execute = Find<decltype(execute)>("cufftExecC2C");
  decltype(&cufftDestroy) destroy = Find<decltype(destroy)>("cufftDestroy");

  template <class Function>
  [[nodiscard]] Function Find(const char* name) const {
    return handle != nullptr ? reinterpret_cast<Function>(dlsym(handle, name)) : nullptr;
  }
};

const Library& Cufft() {
  static const Library kLibrary;
  return kLibrary;
}

void Check(cufftResult result) {
  if (result != CUFFT_SUCCESS) {
    throw std::runtime_error("cuFFT failed with code " + std::to_string(result));
  }
}

}  // namespace

Fft::~Fft() {
  for (const auto& [size, plan] : plans_) Cufft().destroy(plan);
}

bool Fft::IsAvailable() { return Cufft().plan != nullptr; }

void Fft::Transform(const Spectra& planes, int count, bool inverse) {
  auto* values = reinterpret_cast<cufftComplex*>(planes.values);
  // Batches of powers of two keep the plans few.
  while (count > 0) {
    const auto batch = static_cast<int>(std::bit_floor(static_cast<unsigned>(count)));
    std::array<int, 3> size = {planes.height, planes.width, batch};
    if (!plans_.contains(size)) {
      cufftHandle plan = 0;
      Check(Cufft().plan(&plan, 2, size.data(), nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, batch));
      plans_[size] = plan;
      Check(Cufft().set_stream(plan, stream_));
    }
    Check(Cufft().execute(plans_[size], values, values, inverse ? CUFFT_INVERSE : CUFFT_FORWARD));
    values += static_cast<std::ptrdiff_t>(batch) * planes.width * planes.height;
    count -= batch;
  }
}

}  // namespace fleck::cuda

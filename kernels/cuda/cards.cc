// Which cards there are, and why one cannot be used.
#include <fmt/core.h>

#include "kernels/cuda/cuda_backend.h"
#include "kernels/cuda/launches.h"

namespace fleck {
namespace {

std::string WhyNoCards(cudaError_t error) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "no NVIDIA driver is loaded";
  if (error == cudaErrorInsufficientDriver) {
    return fmt::format("the NVIDIA driver supports CUDA {}, and this Fleck needs CUDA {}",
                       driver / 1000, CUDART_VERSION / 1000);
  }
  return cudaGetErrorString(error);
}

DeviceInfo Inspect(int card) {
  DeviceInfo info{.name = fmt::format("cuda:{}", card)};
  cudaDeviceProp properties{};
  cudaError_t error = cudaGetDeviceProperties(&properties, card);
  if (error == cudaSuccess) {
    info.description =
        fmt::format("{}, {} GiB, sm_{}{}", properties.name, properties.totalGlobalMem >> 30,
                    properties.major, properties.minor);
    error = cudaSetDevice(card);
  }
  if (error == cudaSuccess) error = cuda::ProbeKernels();
  if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction) {
    info.problem =
        fmt::format("this Fleck has no code for it; build with -DCMAKE_CUDA_ARCHITECTURES={}{}",
                    properties.major, properties.minor);
  } else if (error != cudaSuccess) {
    info.problem = cudaGetErrorString(error);
  }
  cudaGetLastError();
  return info;
}

}  // namespace

std::vector<DeviceInfo> ListCards() {
  int count = 0;  // With no driver the call fails and leaves this unwritten.
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error != cudaSuccess || count == 0) {
    cudaGetLastError();
    return {
        {.name = "cuda",
         .problem = WhyNoCards(count == 0 && error == cudaSuccess ? cudaErrorNoDevice : error)}};
  }
  std::vector<DeviceInfo> cards;
  cards.reserve(count);
  for (int card = 0; card < count; ++card) cards.push_back(Inspect(card));
  return cards;
}

}  // namespace fleck

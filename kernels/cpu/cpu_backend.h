// The engine on CPU cores.
#pragma once

#include <memory>
#include <string>

namespace fleck {

class Backend;

int CpuCores();
std::string DescribeCpu(int threads);
std::unique_ptr<Backend> OpenCpu(int threads);

}  // namespace fleck

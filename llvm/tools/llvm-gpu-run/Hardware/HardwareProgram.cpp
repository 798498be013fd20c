//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The driver is loaded at run time, so building needs no toolkit. Its handles
/// are pointers, and its device addresses 64-bit integers.
///
//===----------------------------------------------------------------------===//

#include "Hardware/HardwareProgram.h"
#include "Core/Statistics.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/DynamicLibrary.h"
#include <cmath>

using namespace llvm;
using namespace llvm::gpurun;

namespace {

/// Once a call has failed, later ones do nothing until its error is taken.
class Driver {
public:
  Driver()
      : Library(sys::DynamicLibrary::getPermanentLibrary("libcuda.so.1",
                                                         &Failure)) {}

  /// The types of the arguments must be those of the function's parameters.
  void call(const char *Name, auto... Arguments) {
    int Status = query(Name, Arguments...);
    if (Status == 0)
      return;
    const char *Cause = nullptr;
    query("cuGetErrorName", Status, &Cause);
    Failure =
        (Twine(Name) + " failed with " + (Cause ? Cause : "an unknown error"))
            .str();
  }

  /// Returns the function's status without taking it for a failure.
  template <class... Types> int query(const char *Name, Types... Arguments) {
    if (hasFailed())
      return 0;
    if (void *Function = Library.getAddressOfSymbol(Name))
      return reinterpret_cast<int (*)(Types...)>(Function)(Arguments...);
    Failure = (Twine(Name) + " is missing; CUDA 12.4 or later is needed").str();
    return 0;
  }

  bool hasFailed() const { return !Failure.empty(); }
  Error takeError() {
    if (!hasFailed())
      return Error::success();
    return createStringError("CUDA driver: " + std::exchange(Failure, ""));
  }

private:
  std::string Failure;
  sys::DynamicLibrary Library;
};

/// A buffer argument and its copy on the GPU.
struct Mirror {
  MutableArrayRef<uint8_t> Host;
  uint64_t Device = 0;
};

class HardwareProgram final : public Program {
public:
  Error load(MemoryBufferRef File);
  std::vector<std::string> kernels() const override { return Kernels; }

private:
  Error run(const Launch &L, DeviceMemory &Memory, Statistics &Stats) override;
  SmallVector<uint64_t> getParameterSizes(void *Kernel);

  Driver Cuda;
  const char *Image = nullptr;
  std::vector<std::string> Kernels;
  void *Start = nullptr, *Stop = nullptr;
};

} // namespace

Error HardwareProgram::load(MemoryBufferRef File) {
  Image = File.getBufferStart();
  int Device = 0;
  void *Context = nullptr, *Module = nullptr;
  Cuda.call("cuInit", 0U);
  Cuda.call("cuDeviceGet", &Device, 0);
  Cuda.call("cuDevicePrimaryCtxRetain", &Context, Device);
  Cuda.call("cuCtxSetCurrent", Context);
  Cuda.call("cuEventCreate", &Start, 0U);
  Cuda.call("cuEventCreate", &Stop, 0U);
  Cuda.call("cuModuleLoadData", &Module, Image);

  unsigned Count = 0;
  Cuda.call("cuModuleGetFunctionCount", &Count, Module);
  SmallVector<void *> Functions(Count);
  Cuda.call("cuModuleEnumerateFunctions", Functions.data(), Count, Module);
  for (void *Function : Functions) {
    const char *Name = "";
    Cuda.call("cuFuncGetName", &Name, Function);
    Kernels.emplace_back(Name);
  }
  Cuda.call("cuModuleUnload", Module);
  return Cuda.takeError();
}

SmallVector<uint64_t> HardwareProgram::getParameterSizes(void *Kernel) {
  SmallVector<uint64_t> Sizes;
  size_t Offset = 0, Size = 0;
  // The driver tells the count only by refusing the first index beyond it.
  while (Cuda.query("cuFuncGetParamInfo", Kernel, Sizes.size(), &Offset,
                    &Size) == 0 &&
         !Cuda.hasFailed())
    Sizes.push_back(Size);
  return Sizes;
}

Error HardwareProgram::run(const Launch &L, DeviceMemory &Memory,
                           Statistics &Stats) {
  constexpr int MaxDynamicSharedSizeAttribute = 8;
  constexpr unsigned TimedRuns = 10;
  if (L.Trace.Stream)
    return createStringError("--trace does not work with --hardware");

  // A new module gives each launch fresh global variables.
  void *Module = nullptr, *Kernel = nullptr;
  SmallVector<Mirror> Mirrors;
  scope_exit Release([&] {
    for (const Mirror &Each : Mirrors)
      Cuda.query("cuMemFree_v2", Each.Device);
    Cuda.query("cuModuleUnload", Module);
  });
  Cuda.call("cuModuleLoadData", &Module, Image);
  Cuda.call("cuModuleGetFunction", &Kernel, Module, L.Kernel.c_str());
  Cuda.call("cuFuncSetAttribute", Kernel, MaxDynamicSharedSizeAttribute,
            int(L.DynamicSharedBytes));
  SmallVector<uint64_t> Sizes = getParameterSizes(Kernel);
  if (Error E = Cuda.hasFailed() ? Cuda.takeError() : L.checkArguments(Sizes))
    return E;

  // The parameters point into the mirrors, which therefore must not move.
  Mirrors.reserve(L.Args.size());
  SmallVector<const void *> Parameters;
  for (const Argument &Arg : L.Args) {
    Parameters.push_back(Arg.Bytes.data());
    if (!Arg.IsBuffer)
      continue;
    Mirror &New =
        Mirrors.emplace_back(Mirror{Memory.nearestBuffer(Arg.address())->Data});
    Cuda.call("cuMemAlloc_v2", &New.Device,
              std::max<size_t>(New.Host.size(), 1));
    Parameters.back() = &New.Device;
  }

  float Milliseconds = INFINITY;
  void *None = nullptr;
  for (unsigned Run = 0; Run < (L.CollectStatistics ? TimedRuns : 1); ++Run) {
    for (const Mirror &Each : Mirrors)
      Cuda.call("cuMemcpyHtoD_v2", Each.Device, Each.Host.data(),
                Each.Host.size());
    Cuda.call("cuEventRecord", Start, None);
    Cuda.call("cuLaunchKernel", Kernel, L.Grid.X, L.Grid.Y, L.Grid.Z, L.Block.X,
              L.Block.Y, L.Block.Z, L.DynamicSharedBytes, None,
              Parameters.data(), None);
    Cuda.call("cuEventRecord", Stop, None);
    Cuda.call("cuEventSynchronize", Stop);
    float Elapsed = 0;
    Cuda.call("cuEventElapsedTime", &Elapsed, Start, Stop);
    Milliseconds = std::min(Milliseconds, Elapsed);
  }
  for (const Mirror &Each : Mirrors)
    Cuda.call("cuMemcpyDtoH_v2", Each.Host.data(), Each.Device,
              Each.Host.size());
  Stats.Nanoseconds = std::llround(Milliseconds * 1e6);
  return Cuda.takeError();
}

Expected<std::unique_ptr<Program>>
gpurun::loadOnHardware(MemoryBufferRef File) {
  auto Result = std::make_unique<HardwareProgram>();
  if (Error E = Result->load(File))
    return E;
  return Result;
}

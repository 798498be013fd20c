//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Connects the engine to the driver.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/AMDGPUProgram.h"
#include "AMDGPU/Workgroup.h"
#include <map>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

namespace {
class AMDGPUProgram : public Program {
public:
  explicit AMDGPUProgram(CodeObject Object) : Object(std::move(Object)) {}

  std::vector<std::string> kernels() const override {
    std::vector<std::string> Names;
    for (const Kernel &K : Object.Kernels)
      Names.push_back(K.Name);
    return Names;
  }

  Error addCoverage(Coverage &Result) override {
    // Only descriptors tell the wave size, and a file's kernels agree on it.
    Decoder &Code = decoderFor(
        Object.Kernels.empty() ? 64 : Object.waveSize(Object.Kernels.front()));
    const Function *Previous = nullptr;
    for (const Function &F : Object.Functions) {
      if (Previous && Previous->contains(F.Address))
        continue;
      Code.addCoverage(F, Result);
      Previous = &F;
    }
    return Error::success();
  }

protected:
  Error run(const Launch &L, DeviceMemory &Memory, Statistics &Stats) override {
    const Kernel &K = *find_if(
        Object.Kernels, [&](const Kernel &K) { return K.Name == L.Kernel; });
    Dispatch D = {Object, K, L, decoderFor(Object.waveSize(K)), Memory, Stats};
    if (Error E = D.prepare())
      return E;
    Workgroup Group(D);
    for (uint64_t Index = 0; Index != L.Grid.count(); ++Index)
      if (Error E = Group.run(Index))
        return E;
    return Error::success();
  }

private:
  Decoder &decoderFor(unsigned WaveSize) {
    return Decoders.try_emplace(WaveSize, Object, WaveSize).first->second;
  }

  CodeObject Object;
  std::map<unsigned, Decoder> Decoders;
};
} // namespace

Expected<std::unique_ptr<Program>> gpurun::loadAMDGPU(MemoryBufferRef File) {
  Expected<CodeObject> Object = CodeObject::read(File);
  if (!Object)
    return Object.takeError();
  return std::make_unique<AMDGPUProgram>(std::move(*Object));
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/PTXProgram.h"
#include "PTX/Workgroup.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

namespace {
class PTXProgram final : public Program {
public:
  explicit PTXProgram(ptx::Module M) : M(std::move(M)) {}

  std::vector<std::string> kernels() const override;
  Error addCoverage(Coverage &Result) override;

private:
  Error run(const Launch &L, DeviceMemory &Memory, Statistics &Stats) override;

  ptx::Module M;
};
} // namespace

std::vector<std::string> PTXProgram::kernels() const {
  std::vector<std::string> Names;
  for (const ptx::Function &F : M.Functions)
    if (F.IsKernel)
      Names.push_back(F.Name.str());
  return Names;
}

Error PTXProgram::addCoverage(Coverage &Result) {
  for (const ptx::Function &F : M.Functions) {
    if (F.Code.empty())
      continue;
    for (const ptx::Instruction &I : drop_end(F.Code))
      if (I.Status == Support::Implemented)
        Result.addImplemented();
      else if (I.Status == Support::Image)
        Result.addImage();
      else
        Result.addUnimplemented(I.Mnemonic);
  }
  return Error::success();
}

static Error checkBlock(const ptx::Function &Kernel, Dim3 Block) {
  if (std::optional<Dim3> Required = Kernel.RequiredBlock)
    if (Required->X != Block.X || Required->Y != Block.Y ||
        Required->Z != Block.Z)
      return createStringError(
          formatv("kernel '{0}' requires --block={1},{2},{3}", Kernel.Name,
                  Required->X, Required->Y, Required->Z));
  if (Kernel.LargestBlock && Block.count() > Kernel.LargestBlock->count())
    return createStringError(
        formatv("kernel '{0}' allows at most {1} lanes in a block", Kernel.Name,
                Kernel.LargestBlock->count()));
  if (Kernel.Cluster && Kernel.Cluster->count() > 1)
    return createStringError(formatv(
        "kernel '{0}' needs clusters, which are not supported", Kernel.Name));
  return Error::success();
}

Error PTXProgram::run(const Launch &L, DeviceMemory &Memory,
                      Statistics &Stats) {
  const ptx::Function &Kernel = *find_if(
      M.Functions, [&](const ptx::Function &F) { return F.Name == L.Kernel; });
  if (Error E = checkBlock(Kernel, L.Block))
    return E;
  Device D(M, Kernel, L, Memory, Stats);
  if (Error E = D.setUp())
    return E;
  for (uint64_t Index = 0; Index != L.Grid.count(); ++Index)
    if (Error E = Workgroup(D, Index).run())
      return E;
  return Error::success();
}

Expected<std::unique_ptr<Program>> gpurun::loadPTX(MemoryBufferRef File) {
  Expected<ptx::Module> M = parseModule(File.getBuffer());
  if (!M)
    return M.takeError();
  return std::make_unique<PTXProgram>(std::move(*M));
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::gpurun;

Program::~Program() = default;

static std::string listKernels(ArrayRef<std::string> Kernels) {
  constexpr size_t MostListed = 10;
  std::string List = join(Kernels.take_front(MostListed), ", ");
  if (Kernels.size() > MostListed)
    List += " and " + utostr(Kernels.size() - MostListed) + " more";
  return List;
}

static Error resolveKernel(std::string &Name, ArrayRef<std::string> Kernels) {
  if (Kernels.empty())
    return createStringError("the file has no kernel");
  if (Name.empty() && Kernels.size() > 1)
    return createStringError("choose a kernel with --kernel; the file has " +
                             listKernels(Kernels));
  if (Name.empty())
    Name = Kernels.front();
  else if (!is_contained(Kernels, Name))
    return createStringError("no kernel is named '" + Name +
                             "'; the file has " + listKernels(Kernels));
  return Error::success();
}

static Error checkExtent(StringRef What, Dim3 Extent, uint64_t Limit,
                         StringRef Unit) {
  uint64_t Count =
      SaturatingMultiply<uint64_t>(uint64_t(Extent.X) * Extent.Y, Extent.Z);
  if (Count >= 1 && Count <= Limit)
    return Error::success();
  return createStringError(
      formatv("a {0} has 1 to {1} {2}, not {3} x {4} x {5}", What, Limit, Unit,
              Extent.X, Extent.Y, Extent.Z));
}

Error Program::launch(Launch L, DeviceMemory &Memory, Statistics &Stats) {
  if (Error E = resolveKernel(L.Kernel, kernels()))
    return E;
  if (Error E = checkExtent("block", L.Block, MaxWorkgroupSize, "lanes"))
    return E;
  if (Error E = checkExtent("grid", L.Grid, MaxWorkgroups, "workgroups"))
    return E;
  if (L.DynamicSharedBytes > MaxSharedBytes)
    return createStringError(
        formatv("{0} bytes of shared memory exceed the limit of {1}",
                L.DynamicSharedBytes, MaxSharedBytes));
  uint64_t Traced = L.Trace.Stream ? L.Trace.Stream->tell() : 0;
  if (Error E = run(L, Memory, Stats))
    return E;
  // Only the engine knows how many waves a workgroup has.
  if (L.Trace.Stream && L.Trace.Stream->tell() == Traced)
    return createStringError(
        formatv("nothing was traced: no wave {0} of workgroup {1} ran",
                L.Trace.Wave, L.Trace.Workgroup));
  return Error::success();
}

Error Program::addCoverage(Coverage &) {
  return createStringError("coverage is for code objects and PTX, not for IR");
}

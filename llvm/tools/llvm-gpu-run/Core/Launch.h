//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What an engine is told about one kernel launch, and the limits on it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_LAUNCH_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_LAUNCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>
#include <vector>

namespace llvm::gpurun {

constexpr uint32_t MaxWorkgroupSize = 1024;
constexpr uint64_t MaxWorkgroups = 1 << 24;
/// Static plus dynamic shared memory (LDS) of one workgroup. An engine may
/// know of a lower limit for its target.
constexpr uint32_t MaxSharedBytes = 256 << 10;
/// Stack and scratch memory of one lane.
constexpr uint32_t MaxPrivateBytes = 512 << 10;
constexpr uint64_t DefaultStepLimit = 50'000'000;

struct Dim3 {
  uint32_t X = 1, Y = 1, Z = 1;

  uint64_t count() const { return uint64_t(X) * Y * Z; }
  uint32_t operator[](unsigned Axis) const {
    return Axis == 0 ? X : Axis == 1 ? Y : Z;
  }
  /// The coordinates of element \p Index of this extent, X varying fastest.
  Dim3 unflatten(uint64_t Index) const {
    return {uint32_t(Index % X), uint32_t(Index / X % Y),
            uint32_t(Index / X / Y)};
  }
};

/// One explicit kernel argument.
struct Argument {
  /// The value, little-endian. For a buffer, its 8-byte device address.
  SmallVector<uint8_t, 8> Bytes;
  bool IsBuffer = false;

  /// The device address of a buffer argument.
  uint64_t address() const;
};

/// The wave to trace.
struct TraceRequest {
  /// Null when nothing is traced.
  raw_ostream *Stream = nullptr;
  uint64_t Workgroup = 0;
  unsigned Wave = 0;
};

struct Launch {
  /// One of Program::kernels().
  std::string Kernel;
  /// In workgroups.
  Dim3 Grid;
  /// In lanes.
  Dim3 Block;
  uint32_t DynamicSharedBytes = 0;
  std::vector<Argument> Args;
  /// How many instructions the waves of one workgroup may execute together.
  uint64_t StepLimit = DefaultStepLimit;
  /// When false, nobody reads the Statistics, so an engine may skip them.
  bool CollectStatistics = false;
  TraceRequest Trace;

  /// Where to trace a wave of the workgroup with this flat index, or null.
  raw_ostream *traceStream(uint64_t Workgroup, unsigned Wave) const {
    return Workgroup == Trace.Workgroup && Wave == Trace.Wave ? Trace.Stream
                                                              : nullptr;
  }

  /// Fails unless the arguments match parameters of these sizes in bytes.
  Error checkArguments(ArrayRef<uint64_t> ParameterSizes) const;
};

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_LAUNCH_H

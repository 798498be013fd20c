//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The format of a wave's trace. Launch::traceStream says which wave to trace.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_TRACE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_TRACE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <cstdint>

namespace llvm::gpurun {

/// Prints "LOCATION [MASK] TEXT", before the instruction runs.
void traceInstruction(raw_ostream &OS, const Twine &Location,
                      uint64_t ActiveLanes, StringRef Text);

/// Prints a register that the instruction wrote: one value if the active lanes
/// agree, otherwise one for each lane, with "-" for an inactive one. For a
/// scalar register, pass one value and a mask of 1.
void traceResult(raw_ostream &OS, const Twine &Register,
                 ArrayRef<uint64_t> LaneValues, uint64_t ActiveLanes);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_TRACE_H

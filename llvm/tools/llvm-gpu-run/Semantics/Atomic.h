//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Read-modify-write operations on memory.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_ATOMIC_H
#define LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_ATOMIC_H

#include "Semantics/Float.h"
#include <cstdint>

namespace llvm::gpurun {

enum class AtomicOp : uint8_t {
  Exchange,
  /// Old == Compare ? Operand : Old
  CompareExchange,
  Add,
  Sub,
  And,
  Or,
  Xor,
  SignedMin,
  SignedMax,
  UnsignedMin,
  UnsignedMax,
  /// Old >= Operand ? 0 : Old + 1
  IncrementWrap,
  /// Old == 0 || Old > Operand ? Operand : Old - 1
  DecrementWrap,
  /// Old >= Operand ? Old - Operand : Old
  SubIfNoBorrow,
  /// Old >= Operand ? Old - Operand : 0
  SubSaturating,
  FloatAdd,
  FloatMin,
  FloatMax,
};

struct AtomicSpec {
  AtomicOp Op;
  /// The size of the access, at most 8.
  uint8_t Bytes;
  /// For the float operations, which work on each element if the format is
  /// narrower than the access.
  FloatFormat Format = FloatFormat::F32;
  FloatMode Mode = {};
};

/// What the operation leaves in memory that held \p Old.
uint64_t atomicResult(const AtomicSpec &Spec, uint64_t Old, uint64_t Operand,
                      uint64_t Compare = 0);

/// Applies the operation at \p Memory and returns the old value.
uint64_t applyAtomic(const AtomicSpec &Spec, uint8_t *Memory, uint64_t Operand,
                     uint64_t Compare = 0);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_ATOMIC_H

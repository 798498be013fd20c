//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Semantics/Atomic.h"
#include "Semantics/Integer.h"
#include "llvm/Support/ErrorHandling.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;

static uint64_t combineFloats(const AtomicSpec &Spec, uint64_t Old,
                              uint64_t Operand) {
  FloatFormat F = Spec.Format;
  unsigned Width = bitWidth(F);
  uint64_t Result = 0;
  for (unsigned Shift = 0; Shift < Spec.Bytes * 8u; Shift += Width) {
    uint64_t A = Old >> Shift & lowMask(Width);
    uint64_t B = Operand >> Shift & lowMask(Width);
    if (Spec.Op == AtomicOp::FloatAdd)
      Result |= floatAdd(F, A, B, Spec.Mode) << Shift;
    else if (Spec.Op == AtomicOp::FloatMin)
      Result |= floatMin(F, A, B, MinMaxNaN::Ignore, Spec.Mode) << Shift;
    else
      Result |= floatMax(F, A, B, MinMaxNaN::Ignore, Spec.Mode) << Shift;
  }
  return Result;
}

/// The operands are zero-extended.
static uint64_t combine(const AtomicSpec &Spec, uint64_t Old, uint64_t Operand,
                        uint64_t Compare) {
  IntType Signed = {uint8_t(Spec.Bytes * 8), true};
  switch (Spec.Op) {
  case AtomicOp::Exchange:
    return Operand;
  case AtomicOp::CompareExchange:
    return Old == Compare ? Operand : Old;
  case AtomicOp::Add:
    return Old + Operand;
  case AtomicOp::Sub:
    return Old - Operand;
  case AtomicOp::And:
    return Old & Operand;
  case AtomicOp::Or:
    return Old | Operand;
  case AtomicOp::Xor:
    return Old ^ Operand;
  case AtomicOp::SignedMin:
    return intMin(Signed, Old, Operand);
  case AtomicOp::SignedMax:
    return intMax(Signed, Old, Operand);
  case AtomicOp::UnsignedMin:
    return std::min(Old, Operand);
  case AtomicOp::UnsignedMax:
    return std::max(Old, Operand);
  case AtomicOp::IncrementWrap:
    return Old >= Operand ? 0 : Old + 1;
  case AtomicOp::DecrementWrap:
    return Old == 0 || Old > Operand ? Operand : Old - 1;
  case AtomicOp::SubIfNoBorrow:
    return Old >= Operand ? Old - Operand : Old;
  case AtomicOp::SubSaturating:
    return Old >= Operand ? Old - Operand : 0;
  case AtomicOp::FloatAdd:
  case AtomicOp::FloatMin:
  case AtomicOp::FloatMax:
    return combineFloats(Spec, Old, Operand);
  }
  llvm_unreachable("covered switch");
}

uint64_t gpurun::atomicResult(const AtomicSpec &Spec, uint64_t Old,
                              uint64_t Operand, uint64_t Compare) {
  uint64_t Mask = lowMask(Spec.Bytes * 8);
  return combine(Spec, Old & Mask, Operand & Mask, Compare & Mask) & Mask;
}

uint64_t gpurun::applyAtomic(const AtomicSpec &Spec, uint8_t *Memory,
                             uint64_t Operand, uint64_t Compare) {
  uint64_t Old = 0;
  std::memcpy(&Old, Memory, Spec.Bytes);
  uint64_t New = atomicResult(Spec, Old, Operand, Compare);
  std::memcpy(Memory, &New, Spec.Bytes);
  return Old;
}

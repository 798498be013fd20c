//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Pure operations that work on each element of their operands by itself.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_HOST_LANEOPERATIONS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_HOST_LANEOPERATIONS_H

#include "Host/Scalar.h"
#include "llvm/ADT/APFloat.h"
#include <functional>

namespace llvm {
class Function;
class Instruction;
class IntrinsicInst;
} // namespace llvm

namespace llvm::gpurun::host {

/// One element of each operand.
struct Inputs {
  ArrayRef<const Scalar *> Operands;

  const APInt &operator[](unsigned I) const { return Operands[I]->Bits; }
  uint64_t value(unsigned I) const { return Operands[I]->value(); }
  bool isExact(unsigned I) const { return Operands[I]->isExact(); }
};

using LaneOperation = std::function<Scalar(Inputs)>;

/// Applies \p Operation. An unknown operand makes the result unknown.
inline Scalar apply(const LaneOperation &Operation, Inputs In) {
  Scalar Result = Operation(In);
  for (const Scalar *Operand : In.Operands)
    if (Operand->Known == Certainty::Unknown)
      Result.Known = Certainty::Unknown;
  return Result;
}

/// Each of these returns null if \p I is not one of its operations.
/// @{
LaneOperation integerOperation(const Instruction &I, const DataLayout &DL,
                               bool IsAMDGPU);
LaneOperation floatOperation(const Instruction &I);
/// A target's own intrinsic, which takes each vector as one packed scalar.
LaneOperation packedOperation(const IntrinsicInst &I);
/// The two results of modf or sincos.
std::array<LaneOperation, 2> floatPair(const IntrinsicInst &I);
/// @}

/// The two-operand form of an intrinsic such as smax, minnum or uadd.sat, for
/// reductions and atomics; \p Opcode may instead name a binary instruction.
LaneOperation combiningOperation(unsigned Opcode, unsigned IntrinsicID,
                                 Type *T);
LaneOperation floatCombiningOperation(unsigned Opcode, unsigned IntrinsicID,
                                      Type *T);

/// The result of an arithmetic intrinsic with overflow, and whether it did.
std::pair<APInt, bool> withOverflow(unsigned Opcode, bool Signed,
                                    const APInt &A, const APInt &B);

} // namespace llvm::gpurun::host

#endif // LLVM_TOOLS_LLVM_GPU_RUN_HOST_LANEOPERATIONS_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// GlobalISel cannot tell bfloat from half, and its legalizer fails or never
/// ends on many odd types. These steps rewrite the IR so that such types are
/// left only where the calling convention needs them. They run in this order.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUTYPELOWERING_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUTYPELOWERING_H

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {

class FunctionPass;
class GCNSubtarget;
class TargetMachine;

bool lowersTypesForGlobalISel(const TargetMachine &TM);
FunctionPass *createAMDGPUTypeLoweringPass();

/// Turns operations on vectors that fit no register into ones on their lanes.
bool splitOddVectors(Function &F);
/// Turns scalar bfloat operations into float and integer ones.
bool lowerBFloat(Function &F, const GCNSubtarget &ST);
/// Does operations on integers of odd widths in the next power of two.
bool widenOddIntegers(Function &F);

/// Replaces each instruction, definitions before uses, by what \p Rewrite
/// builds in front of it, unless that is null. Then erases what became dead.
bool rewriteInstructions(
    Function &F, function_ref<Value *(IRBuilderBase &, Instruction &)> Rewrite);

/// Replaces \p Phi by a phi for each value that \p Split makes of an operand.
void splitPhi(
    PHINode &Phi,
    function_ref<SmallVector<Value *>(IRBuilderBase &, Value *)> Split,
    function_ref<Value *(IRBuilderBase &, ArrayRef<Value *>)> Join);

/// A load or store like \p Old, of the bytes at \p Offset.
Value *buildPartialLoad(IRBuilderBase &B, LoadInst &Old, Type *Ty,
                        unsigned Offset);
Value *buildPartialStore(IRBuilderBase &B, StoreInst &Old, Value *Part,
                         unsigned Offset);

/// A vector of \p Lanes.
Value *buildVector(IRBuilderBase &B, ArrayRef<Value *> Lanes);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUTYPELOWERING_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The named optimizations that rewrite IR on its way to instruction selection.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXREWRITES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXREWRITES_H

namespace llvm {

class Function;
class FunctionPass;
class IRBuilderBase;
class Instruction;
class NVPTXSubtarget;
class Value;

/// Keeps copies of parameters and small arrays out of local memory. SROA must
/// follow.
FunctionPass *createNVPTXLocalPromotionPass();
/// Turns block copies and fills into wide accesses.
FunctionPass *createNVPTXWideTransfersPass();
/// Applies the rules below. Nothing may canonicalize the IR afterwards.
FunctionPass *createNVPTXLateCombinesPass(const NVPTXSubtarget &ST);

namespace NVPTX {

/// Each rule returns a replacement for \p I, built in front of it, or null.
/// @{
Value *combineConversion(IRBuilderBase &B, Instruction &I,
                         const NVPTXSubtarget &ST);
Value *combineDotProduct(IRBuilderBase &B, Instruction &I,
                         const NVPTXSubtarget &ST);
Value *combinePackedWords(IRBuilderBase &B, Instruction &I,
                          const NVPTXSubtarget &ST);
Value *combineSaturatingConversion(IRBuilderBase &B, Instruction &I,
                                   const NVPTXSubtarget &ST);
/// @}

bool formWarpReductions(Function &F, const NVPTXSubtarget &ST);

/// Whether \p I is an operation on bytes that buildByteOperation() knows.
bool isByteOperation(const Instruction &I);
/// Applies the operation of \p I to the four pairs of bytes in two words.
Value *buildByteOperation(IRBuilderBase &B, const Instruction &I, Value *X,
                          Value *Y);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXREWRITES_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The costs of IR operations, from a table of what the back end emits for
/// them. Each answer is empty where upstream's estimate should stand.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GCNCOSTMODEL_H
#define LLVM_LIB_TARGET_AMDGPU_GCNCOSTMODEL_H

#include "llvm/Analysis/TargetTransformInfo.h"
#include <optional>

namespace llvm {

class GCNSubtarget;

class GCNCostModel {
public:
  using Kind = TargetTransformInfo::TargetCostKind;
  using Answer = std::optional<InstructionCost>;

  GCNCostModel(const GCNSubtarget &ST, const Function &F);

  Answer getArithmetic(unsigned Opcode, Type *Ty, Kind K,
                       TargetTransformInfo::OperandValueInfo Right,
                       ArrayRef<const Value *> Operands,
                       const Instruction *I) const;
  Answer getCast(unsigned Opcode, Type *To, Type *From, Kind K,
                 const Instruction *I) const;
  Answer getCompareOrSelect(unsigned Opcode, Type *Ty, Kind K,
                            const Instruction *I) const;
  Answer getIntrinsic(const IntrinsicCostAttributes &Call, Kind K) const;
  Answer getNewReduction(unsigned Opcode, VectorType *Ty, Kind K) const;
  Answer getNewMinMaxReduction(Intrinsic::ID ID, VectorType *Ty,
                               FastMathFlags Flags, Kind K) const;
  Answer getLaneAccess(unsigned Opcode, Type *Ty, unsigned Index, Kind K,
                       const Value *Inserted = nullptr) const;
  Answer getShuffle(const Instruction *I, Kind K) const;
  Answer getMemoryAccess(Type *Ty, const Instruction *I) const;
  bool isFreeSplat(ArrayRef<int> Mask, Type *Ty, const Instruction *I) const;
  /// The size of the lane accesses in \p L that full unrolling makes free.
  unsigned getIndexingCost(const Loop &L, ScalarEvolution &SE) const;

private:
  struct Query;

  Answer look(const Query &Q) const;
  Answer lookInContext(const Query &Q, const Instruction *I) const;
  bool isFused(const Instruction &I) const;
  bool isPackedPair(Type *Ty) const;

  const GCNSubtarget &ST;
  const DataLayout &DL;
  /// The column of the table, if there is one.
  std::optional<unsigned> Family;
  bool FlushesDenormals;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GCNCOSTMODEL_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits a divergent address into a part that is the same in every lane, a
/// small part that differs, and a constant.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUADDRESSSPLITTING_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUADDRESSSPLITTING_H

#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Instructions.h"

namespace llvm {

/// Scale times V, which is first extended to 64 bits.
struct AddressTerm {
  Value *V;
  bool IsSigned;
  int64_t Scale;
  /// If set, the term is summed over the finished iterations of this loop.
  BasicBlock *Header = nullptr;
};

/// Root + Uniform + Lane + Constant, modulo 2^64.
struct SplitAddress {
  Value *Root = nullptr;
  SmallVector<AddressTerm, 2> Uniform;
  SmallVector<AddressTerm, 2> Lane;
  int64_t Constant = 0;
  /// The bounds of the sum of Lane, where the address is used.
  int64_t LaneMin = 0, LaneMax = 0;
};

class AddressSplitter {
public:
  AddressSplitter(const DataLayout &DL, const UniformityInfo &UI,
                  const DominatorTree &DT, AssumptionCache &AC)
      : DL(DL), UI(UI), DT(DT), AC(AC), Ranges(&AC, &DL) {}

  /// Fails unless the lanes are provably less than 4 GiB apart.
  std::optional<SplitAddress> split(Use &Pointer);

private:
  bool addPointer(Use &Pointer, unsigned Depth);
  bool addOffsets(GetElementPtrInst &GEP, BasicBlock *Header, unsigned Depth);
  bool addIndex(AddressTerm Term, unsigned Depth);
  bool addOperands(AddressTerm Term, const ConstantRange &Range,
                   unsigned Depth);
  bool addLane(AddressTerm Term, const ConstantRange &Range);
  bool addInduction(AddressTerm Term, unsigned Depth);
  bool addUniform(AddressTerm Term);
  std::optional<unsigned> getLatchIndex(const PHINode &Phi) const;
  bool isOnlyAnAddress(const PHINode &Phi);
  bool cannotWrap(const BinaryOperator &Op, bool IsSigned);
  ConstantRange getRange(Value *V, bool IsSigned);

  const DataLayout &DL;
  const UniformityInfo &UI;
  const DominatorTree &DT;
  AssumptionCache &AC;
  LazyValueInfo Ranges;
  DenseMap<const PHINode *, bool> OnlyAnAddress;
  Instruction *Access = nullptr;
  SplitAddress Result;
};

/// The address of a load, a store or an atomic; otherwise null.
Use *getAddressUse(Instruction &I);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUADDRESSSPLITTING_H

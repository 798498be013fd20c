//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The back end aligns LDS variables to as much as 16 bytes, after the middle
/// end has inferred alignments from the declared 4. It passes that on to
/// accesses at constant offsets only. With the known bits of the whole address,
/// a group of neighbours becomes one b64, b96 or b128 access:
///
///   ds_read2_b32 v[0:1], v4 offset1:1
///   ds_read2_b32 v[2:3], v4 offset0:2 offset1:3   =>   ds_read_b128 v[0:3], v4
///
//===----------------------------------------------------------------------===//

#include "AMDGPULDSAlignment.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

static LanewiseOptimization
    LDSAlignment("lds-align",
                 "AMDGPU: LDS accesses widen to their known alignment");

static constexpr unsigned WidestAccess = 16;

bool llvm::refineLDSAlignment(Function &F, AssumptionCache *AC,
                              const DominatorTree *DT) {
  if (!LDSAlignment.isEnabled())
    return false;
  const DataLayout &DL = F.getDataLayout();
  // Neighbours share a base, and leaving out the constants looks deeper.
  DenseMap<const Value *, Align> OfBase;
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    if (!isa<LoadInst, StoreInst>(I) ||
        getLoadStoreAddressSpace(&I) != AMDGPUAS::LOCAL_ADDRESS ||
        getLoadStoreAlignment(&I) >= WidestAccess)
      continue;
    Value *Address = getLoadStorePointerOperand(&I);
    APInt Offset(DL.getIndexTypeSizeInBits(Address->getType()), 0);
    Value *Base = Address->stripAndAccumulateConstantOffsets(
        DL, Offset, /*AllowNonInbounds=*/true);
    auto [Entry, IsNew] = OfBase.try_emplace(Base);
    if (IsNew)
      Entry->second =
          Align(1ULL << std::min(computeKnownBits(Base, DL, AC, nullptr, DT)
                                     .countMinTrailingZeros(),
                                 Log2_32(WidestAccess)));
    Align Known = commonAlignment(Entry->second, Offset.getZExtValue());
    if (Known > getLoadStoreAlignment(&I) &&
        LDSAlignment.shouldApply(I, "aligned to " + Twine(Known.value()))) {
      setLoadStoreAlignment(&I, Known);
      Changed = true;
    }
  }
  return Changed;
}

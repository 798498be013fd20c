//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expansion of copies whose source and destination may overlap.
///
//===----------------------------------------------------------------------===//

#include "NVPTXCopyExpansion.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace NVPTXAS;

static bool mayWriteBetween(const LoadInst &Load, const StoreInst &Store) {
  return Load.getParent() != Store.getParent() ||
         any_of(make_range(std::next(Load.getIterator()), Store.getIterator()),
                [](const Instruction &I) { return I.mayWriteToMemory(); });
}

void llvm::convertCopyToIntrinsics(LoadInst &Load, StoreInst &Store,
                                   SmallVectorImpl<MemIntrinsic *> &Calls) {
  uint64_t Size = Load.getDataLayout().getTypeStoreSize(Load.getType());
  Value *From = Load.getPointerOperand(), *To = Store.getPointerOperand();
  IRBuilder<> B(&Store);
  if (mayWriteBetween(Load, Store)) {
    // The store needs the bytes as they were at the load.
    B.SetInsertPointPastAllocas(Load.getFunction());
    AllocaInst *Saved = B.CreateAlloca(Load.getType());
    B.SetInsertPoint(&Load);
    Calls.push_back(cast<MemIntrinsic>(
        B.CreateMemCpy(Saved, Saved->getAlign(), From, Load.getAlign(), Size,
                       Load.isVolatile())));
    B.SetInsertPoint(&Store);
    Calls.push_back(cast<MemIntrinsic>(
        B.CreateMemCpy(To, Store.getAlign(), Saved, Saved->getAlign(), Size,
                       Store.isVolatile())));
  } else {
    Calls.push_back(cast<MemIntrinsic>(
        B.CreateMemMove(To, Store.getAlign(), From, Load.getAlign(), Size,
                        Load.isVolatile() || Store.isVolatile())));
  }
  Store.eraseFromParent();
  Load.eraseFromParent();
}

MemIntrinsic *llvm::unifyAddressSpaces(MemMoveInst &Move) {
  unsigned ToSpace = Move.getDestAddressSpace(),
           FromSpace = Move.getSourceAddressSpace();
  if (ToSpace == FromSpace)
    return &Move;

  // Named spaces are disjoint, except that a cluster's includes the block's.
  auto [Lower, Higher] = std::minmax(ToSpace, FromSpace);
  bool MayOverlap =
      Lower == ADDRESS_SPACE_GENERIC ||
      (Lower == ADDRESS_SPACE_SHARED && Higher == ADDRESS_SPACE_SHARED_CLUSTER);
  IRBuilder<> B(&Move);
  Value *To = Move.getRawDest(), *From = Move.getRawSource();
  if (MayOverlap) {
    To = B.CreateAddrSpaceCast(To, B.getPtrTy());
    From = B.CreateAddrSpaceCast(From, B.getPtrTy());
  }
  CallInst *Call = B.CreateMemTransferInst(
      MayOverlap ? Intrinsic::memmove : Intrinsic::memcpy, To,
      Move.getDestAlign(), From, Move.getSourceAlign(), Move.getLength(),
      Move.isVolatile());
  Move.eraseFromParent();
  return cast<MemIntrinsic>(Call);
}

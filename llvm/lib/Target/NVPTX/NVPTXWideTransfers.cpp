//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands memcpy, memmove and memset into the widest accesses that their
/// alignment allows. It runs once address spaces are known and before invariant
/// loads are marked, so a copy can use the non-coherent cache.
///
/// The operands of a memcpy are equal or disjoint, so its pieces can go in any
/// order. A memmove is expanded only if all of it is loaded before the first
/// store. Volatile transfers are left alone.
///
//===----------------------------------------------------------------------===//

#include "NVPTXRewrites.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

static LanewiseOptimization WideTransfer(
    "wide-transfer",
    "NVPTX: copies and fills use accesses as wide as their alignment");

static constexpr uint64_t MaxPieceSize = 16;
/// Loads that are in flight together, which bounds the registers in use.
static constexpr uint64_t BatchPieces = 16;
/// Longer transfers become loops.
static constexpr uint64_t MaxUnrolledPieces = 64;

namespace {

class Expander {
public:
  explicit Expander(MemIntrinsic &Call);
  bool expand();

private:
  Type *getPieceType(uint64_t Size);
  Value *read(Value *Offset, uint64_t Size, uint64_t OffsetMultiple);
  void write(Value *Piece, Value *Offset, uint64_t OffsetMultiple);
  void emitUnrolled(uint64_t Begin, uint64_t End);
  void emitLoop(Value *Begin, Value *End, uint64_t Size);

  MemIntrinsic &Call;
  MemTransferInst *Copy;
  IRBuilder<> B;
  Align DestAlign, SourceAlign;
  uint64_t PieceSize = 1;
};

class NVPTXWideTransfers : public FunctionPass {
public:
  static char ID;

  NVPTXWideTransfers() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "NVPTX wide transfers"; }
  bool runOnFunction(Function &F) override;
};

} // namespace

char NVPTXWideTransfers::ID = 0;

Expander::Expander(MemIntrinsic &Call)
    : Call(Call), Copy(dyn_cast<MemTransferInst>(&Call)), B(&Call) {
  const DataLayout &DL = Call.getDataLayout();
  DestAlign = std::max(Call.getDestAlign().valueOrOne(),
                       getKnownAlignment(Call.getRawDest(), DL));
  SourceAlign = Copy ? std::max(Copy->getSourceAlign().valueOrOne(),
                                getKnownAlignment(Copy->getRawSource(), DL))
                     : DestAlign;
  PieceSize = std::min({DestAlign.value(), SourceAlign.value(), MaxPieceSize});
}

Type *Expander::getPieceType(uint64_t Size) {
  if (Size <= 4)
    return B.getIntNTy(8 * Size);
  return FixedVectorType::get(B.getInt32Ty(), Size / 4);
}

Value *Expander::read(Value *Offset, uint64_t Size, uint64_t OffsetMultiple) {
  Type *Ty = getPieceType(Size);
  if (Copy)
    return B.CreateAlignedLoad(
        Ty, B.CreateInBoundsPtrAdd(Copy->getRawSource(), Offset),
        commonAlignment(SourceAlign, OffsetMultiple));

  Value *Fill =
      B.CreateZExt(cast<MemSetInst>(Call).getValue(), Ty->getScalarType());
  APInt Ones = APInt::getSplat(Ty->getScalarSizeInBits(), APInt(8, 1));
  Fill = B.CreateMul(Fill, B.getInt(Ones));
  return Size <= 4 ? Fill : B.CreateVectorSplat(Size / 4, Fill);
}

void Expander::write(Value *Piece, Value *Offset, uint64_t OffsetMultiple) {
  B.CreateAlignedStore(Piece, B.CreateInBoundsPtrAdd(Call.getRawDest(), Offset),
                       commonAlignment(DestAlign, OffsetMultiple));
}

void Expander::emitUnrolled(uint64_t Begin, uint64_t End) {
  while (Begin < End) {
    SmallVector<std::pair<Value *, uint64_t>, BatchPieces> Batch;
    while (Begin < End &&
           (Batch.size() < BatchPieces || isa<MemMoveInst>(Call))) {
      uint64_t Size = std::min(PieceSize, bit_floor(End - Begin));
      Batch.emplace_back(read(B.getInt64(Begin), Size, Begin), Begin);
      Begin += Size;
    }
    for (auto [Piece, Offset] : Batch)
      write(Piece, B.getInt64(Offset), Offset);
  }
}

/// \p Size must divide both bounds.
void Expander::emitLoop(Value *Begin, Value *End, uint64_t Size) {
  Value *Count = B.CreateLShr(B.CreateSub(End, Begin), Log2_64(Size));
  Instruction *Guarded = SplitBlockAndInsertIfThen(B.CreateIsNotNull(Count),
                                                   Call.getIterator(), false);
  auto [Body, Index] =
      SplitBlockAndInsertSimpleForLoop(Count, Guarded->getIterator());
  B.SetInsertPoint(Body);
  Value *Offset = B.CreateAdd(Begin, B.CreateShl(Index, Log2_64(Size)));
  write(read(Offset, Size, Size), Offset, Size);
  B.SetInsertPoint(&Call);
}

bool Expander::expand() {
  std::optional<APInt> Length = Call.getLengthInBytes();
  uint64_t Pieces = Length ? Length->getLimitedValue() / PieceSize : UINT64_MAX;
  bool IsUnrolled =
      Pieces <= (isa<MemMoveInst>(Call) ? BatchPieces : MaxUnrolledPieces);
  if ((!IsUnrolled && (isa<MemMoveInst>(Call) || PieceSize == 1)) ||
      !WideTransfer.shouldApply(Call, "expanded in pieces of " +
                                          Twine(PieceSize) + " bytes"))
    return false;

  if (IsUnrolled) {
    emitUnrolled(0, Length->getZExtValue());
  } else {
    Value *End = B.CreateZExtOrTrunc(Call.getLength(), B.getInt64Ty());
    Value *Whole = B.CreateAnd(End, -PieceSize);
    emitLoop(B.getInt64(0), Whole, PieceSize);
    if (Length)
      emitUnrolled(cast<ConstantInt>(Whole)->getZExtValue(),
                   cast<ConstantInt>(End)->getZExtValue());
    else
      emitLoop(Whole, End, 1);
  }
  Call.eraseFromParent();
  return true;
}

bool NVPTXWideTransfers::runOnFunction(Function &F) {
  if (skipFunction(F))
    return false;
  SmallVector<MemIntrinsic *> Calls;
  for (Instruction &I : instructions(F))
    if (isa<MemTransferInst, MemSetInst>(I) && !I.isVolatile())
      Calls.push_back(cast<MemIntrinsic>(&I));
  bool Changed = false;
  for (MemIntrinsic *Call : Calls)
    Changed |= Expander(*Call).expand();
  return Changed;
}

FunctionPass *llvm::createNVPTXWideTransfersPass() {
  return new NVPTXWideTransfers();
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes what keeps a variable in local memory.
///
/// A copy of a by-value parameter is the parameter, if neither is written.
///
/// An access through a run-time pointer into a few small variables becomes
/// accesses to each of their elements, with selects on the pointer's offset.
/// That is invisible because the variables belong to one thread and their
/// addresses go nowhere else. SROA then keeps them in registers.
///
//===----------------------------------------------------------------------===//

#include "NVPTXRewrites.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;

static LanewiseOptimization
    ParameterCopy("parameter-copy",
                  "NVPTX: a read-only copy of a parameter is the parameter");
static LanewiseOptimization LocalSelect(
    "local-select",
    "NVPTX: small variables behind run-time pointers stay in registers");

/// Collects the instructions that read through \p Pointer, and its lifetime
/// markers. Returns false if anything but \p Writer uses it in another way.
static bool collectReaders(Value *Pointer, const Instruction *Writer,
                           SmallVectorImpl<Instruction *> &Readers) {
  SmallVector<Value *, 8> Work = {Pointer};
  while (!Work.empty())
    for (Use &U : Work.pop_back_val()->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      if (I == Writer)
        continue;
      if (isa<GetElementPtrInst>(I))
        Work.push_back(I);
      else if (!I->isVolatile() && !I->isAtomic() &&
               (isa<LoadInst>(I) || I->isLifetimeStartOrEnd() ||
                (isa<MemTransferInst>(I) && U.getOperandNo() == 1)))
        Readers.push_back(I);
      else
        return false;
    }
  return true;
}

static bool forwardCopies(Argument &Parameter) {
  SmallVector<Instruction *, 8> Work;
  if (!Parameter.hasByValAttr() || !collectReaders(&Parameter, nullptr, Work))
    return false;
  bool Changed = false;
  while (!Work.empty()) {
    auto *Copy = dyn_cast<MemTransferInst>(Work.pop_back_val());
    auto *Local = Copy ? dyn_cast<AllocaInst>(Copy->getRawDest()) : nullptr;
    if (!Local || Local->getType() != Parameter.getType())
      continue;
    const DataLayout &DL = Local->getDataLayout();
    std::optional<TypeSize> Size = Local->getAllocationSize(DL);
    std::optional<APInt> Length = Copy->getLengthInBytes();
    APInt Offset(DL.getIndexTypeSizeInBits(Parameter.getType()), 0);
    SmallVector<Instruction *, 8> Readers;
    if (!Size || !Length || *Length != Size->getFixedValue() ||
        Copy->getRawSource()->stripAndAccumulateConstantOffsets(
            DL, Offset, true) != &Parameter ||
        !collectReaders(Local, Copy, Readers) ||
        !ParameterCopy.shouldApply(*Copy,
                                   "read the parameter in place of its copy"))
      continue;

    // The readers may count on the alignment of the copy.
    Align Known = commonAlignment(Parameter.getParamAlign().valueOrOne(),
                                  Offset.getZExtValue());
    for (Instruction *Reader : Readers) {
      if (auto *Load = dyn_cast<LoadInst>(Reader)) {
        Load->setAlignment(std::min(Load->getAlign(), Known));
      } else if (auto *Next = dyn_cast<MemTransferInst>(Reader)) {
        Next->setSourceAlignment(
            std::min(Next->getSourceAlign().valueOrOne(), Known));
        Work.push_back(Next);
      } else {
        Reader->eraseFromParent();
      }
    }
    Copy->eraseFromParent();
    IRBuilder<> B(Local);
    Local->replaceAllUsesWith(
        B.CreateInBoundsPtrAdd(&Parameter, B.getInt(Offset)));
    Local->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

namespace {

/// Variables and all pointers into them, joined by phis and selects.
class PointerWeb {
public:
  /// Returns false if an address escapes or comes from elsewhere.
  bool collect(AllocaInst &Start);
  /// Returns false if the variables are not a few elements of one size.
  bool layOut();
  void rewrite(Function &F);

  ArrayRef<Instruction *> getPointers() const { return Pointers.getArrayRef(); }

private:
  bool addUse(Use &U);
  void buildOffsets(Function &F);
  void rewriteAccess(Instruction &Access);

  SmallSetVector<Instruction *, 16> Pointers;
  SmallVector<Instruction *, 8> Accesses, Lifetimes;
  /// The variables are numbered as if they lay end to end.
  SmallMapVector<AllocaInst *, uint64_t, 4> Starts;
  DenseMap<Value *, Value *> Offsets;
  uint64_t ElementSize = 0;
};

class NVPTXLocalPromotion : public FunctionPass {
public:
  static char ID;

  NVPTXLocalPromotion() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "NVPTX local promotion"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char NVPTXLocalPromotion::ID = 0;

static bool isDerivedPointer(const Value *V) {
  return isa<GetElementPtrInst, PHINode, SelectInst>(V) &&
         V->getType()->isPointerTy();
}

bool PointerWeb::addUse(Use &U) {
  auto *I = cast<Instruction>(U.getUser());
  if (isDerivedPointer(I)) {
    Pointers.insert(I);
    return true;
  }
  if (I->isLifetimeStartOrEnd()) {
    Lifetimes.push_back(I);
    return true;
  }
  if (I->isVolatile() || I->isAtomic())
    return false;
  bool IsFixed = isa<AllocaInst>(U->stripInBoundsConstantOffsets());
  if (auto *Transfer = dyn_cast<MemIntrinsic>(I))
    return IsFixed && isa<ConstantInt>(Transfer->getLength());
  if (!isa<LoadInst>(I) && !(isa<StoreInst>(I) && U.getOperandNo() == 1))
    return false;
  if (!IsFixed)
    Accesses.push_back(I);
  return true;
}

bool PointerWeb::collect(AllocaInst &Start) {
  Pointers.insert(&Start);
  for (unsigned Next = 0; Next < Pointers.size(); ++Next) {
    Instruction *Pointer = Pointers[Next];
    for (Value *Input : Pointer->operands()) {
      if (!Input->getType()->isPointerTy())
        continue;
      if (!isa<AllocaInst>(Input) && !isDerivedPointer(Input))
        return false;
      Pointers.insert(cast<Instruction>(Input));
    }
    if (!all_of(Pointer->uses(), [&](Use &U) { return addUse(U); }))
      return false;
  }
  return !Accesses.empty();
}

bool PointerWeb::layOut() {
  // Each element costs a compare and a select at each access.
  constexpr uint64_t MaxElements = 8, MaxSelects = 256;
  const DataLayout &DL = Accesses[0]->getDataLayout();
  ElementSize = DL.getTypeStoreSize(getLoadStoreType(Accesses[0]));
  if (ElementSize != 2 && ElementSize != 4 && ElementSize != 8)
    return false;
  // Alignment shows that no access straddles two elements.
  for (Instruction *Access : Accesses) {
    Type *Ty = getLoadStoreType(Access);
    if (Ty->isAggregateType() || DL.getTypeSizeInBits(Ty) != 8 * ElementSize ||
        getLoadStoreAlignment(Access) < ElementSize)
      return false;
  }

  uint64_t End = 0;
  for (auto *Variable : make_filter_range(Pointers, IsaPred<AllocaInst>)) {
    auto *Local = cast<AllocaInst>(Variable);
    std::optional<TypeSize> Size = Local->getAllocationSize(DL);
    if (!Local->isStaticAlloca() || !Size || Size->isZero() ||
        *Size % ElementSize != 0 || Local->getAlign() < ElementSize)
      return false;
    Starts[Local] = End;
    End += *Size;
  }
  return End / ElementSize <= MaxElements &&
         End / ElementSize * Accesses.size() <= MaxSelects;
}

void PointerWeb::buildOffsets(Function &F) {
  IRBuilder<> B(F.getContext());
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block) {
      if (!Pointers.contains(&I))
        continue;
      B.SetInsertPoint(&I);
      Value *Offset;
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        Offset = B.getInt32(Starts[Local]);
      else if (isa<PHINode>(I))
        Offset = B.CreatePHI(B.getInt32Ty(), I.getNumOperands());
      else if (isa<SelectInst>(I))
        Offset = B.CreateSelect(I.getOperand(0), Offsets[I.getOperand(1)],
                                Offsets[I.getOperand(2)]);
      else
        Offset = B.CreateAdd(
            Offsets[I.getOperand(0)],
            B.CreateSExtOrTrunc(emitGEPOffset(&B, F.getDataLayout(), &I),
                                B.getInt32Ty()));
      Offsets[&I] = Offset;
    }

  // What has no offset by now is unreachable.
  for (Instruction *Pointer : Pointers)
    Offsets.try_emplace(Pointer, PoisonValue::get(B.getInt32Ty()));
  for (Instruction *Pointer : Pointers)
    if (auto *New = dyn_cast<PHINode>(Offsets[Pointer]);
        New && isa<PHINode>(Pointer)) {
      auto *Old = cast<PHINode>(Pointer);
      for (auto [Input, From] : zip(Old->incoming_values(), Old->blocks()))
        New->addIncoming(Offsets[Input], From);
    }
}

void PointerWeb::rewriteAccess(Instruction &Access) {
  IRBuilder<> B(&Access);
  Type *Ty = getLoadStoreType(&Access);
  Value *Offset = Offsets[getLoadStorePointerOperand(&Access)];
  Align Alignment(ElementSize);
  Value *Loaded = nullptr;
  for (auto [Local, Start] : Starts)
    for (uint64_t At = 0;
         At < *Local->getAllocationSize(Access.getDataLayout());
         At += ElementSize) {
      Value *Element = B.CreateInBoundsPtrAdd(Local, B.getInt32(At));
      Value *Old = B.CreateAlignedLoad(Ty, Element, Alignment);
      Value *IsHere = B.CreateICmpEQ(Offset, B.getInt32(Start + At));
      if (auto *Store = dyn_cast<StoreInst>(&Access))
        B.CreateAlignedStore(
            B.CreateSelect(IsHere, Store->getValueOperand(), Old), Element,
            Alignment);
      else
        Loaded = Loaded ? B.CreateSelect(IsHere, Old, Loaded) : Old;
    }
  if (Loaded)
    Access.replaceAllUsesWith(Loaded);
  Access.eraseFromParent();
}

void PointerWeb::rewrite(Function &F) {
  // An access now touches every variable, so all must be alive throughout.
  for (Instruction *Marker : Lifetimes)
    Marker->eraseFromParent();
  BasicBlock &Entry = F.getEntryBlock();
  for (AllocaInst *Local : Starts.keys())
    if (Local != &Entry.front())
      Local->moveBefore(Entry.begin());

  buildOffsets(F);
  for (Instruction *Access : Accesses)
    rewriteAccess(*Access);

  SmallVector<Instruction *> Unused(
      make_filter_range(Pointers, [](Instruction *Pointer) {
        return !isa<AllocaInst>(Pointer->stripInBoundsConstantOffsets());
      }));
  for (Instruction *Pointer : Unused) {
    Pointer->replaceAllUsesWith(PoisonValue::get(Pointer->getType()));
    Pointer->eraseFromParent();
  }
}

bool NVPTXLocalPromotion::runOnFunction(Function &F) {
  if (skipFunction(F))
    return false;
  bool Changed = false;
  for (Argument &Parameter : F.args())
    Changed |= forwardCopies(Parameter);

  SmallSetVector<Instruction *, 8> Variables(
      from_range, make_filter_range(make_pointer_range(F.getEntryBlock()),
                                    IsaPred<AllocaInst>));
  SmallPtrSet<Instruction *, 16> Seen;
  for (Instruction *Variable : Variables) {
    if (Seen.contains(Variable))
      continue;
    PointerWeb Web;
    bool IsClosed = Web.collect(*cast<AllocaInst>(Variable));
    Seen.insert_range(
        make_filter_range(Web.getPointers(), IsaPred<AllocaInst>));
    if (IsClosed && Web.layOut() &&
        LocalSelect.shouldApply(*Variable, "kept the variable in registers")) {
      Web.rewrite(F);
      Changed = true;
    }
  }
  return Changed;
}

FunctionPass *llvm::createNVPTXLocalPromotionPass() {
  return new NVPTXLocalPromotion();
}

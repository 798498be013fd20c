//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads, stores, atomics, allocas and block transfers.
///
//===----------------------------------------------------------------------===//

#include "Host/Code.h"
#include "Host/LaneOperations.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

namespace {

/// An access to one value through one of an instruction's operands.
struct TypedAccess {
  Session &S;
  Layout Shape;
  unsigned Pointer, Space;
  Align Alignment;

  TypedAccess(Session &S, const Instruction &I, unsigned Pointer, Type *T,
              Align Alignment)
      : S(S), Shape(T, S.DL), Pointer(Pointer),
        Space(I.getOperand(Pointer)->getType()->getPointerAddressSpace()),
        Alignment(Alignment) {}

  Span begin(WorkItem &Item, const Step &This, Access Kind,
             uint8_t CommutingTag = 0) const {
    return S.access(Item, Item.operand(This, Pointer), Space, Shape.Bytes,
                    Alignment.value(), Kind, CommutingTag);
  }
};

} // namespace

static Action load(TypedAccess A) {
  return [A](WorkItem &Item, const Step &This) {
    if (Span From = A.begin(Item, This, Access::Read))
      A.S.read(From, A.Shape, Item[This.Result].data());
  };
}

static Action store(TypedAccess A) {
  return [A](WorkItem &Item, const Step &This) {
    if (Span To = A.begin(Item, This, Access::Write))
      A.S.write(To, A.Shape, Item[This.Operands[0]].data());
  };
}

/// Maps the old value and the operand to the new value.
static LaneOperation atomicOperation(AtomicRMWInst::BinOp Op, Type *T) {
#define INSTRUCTION(NAME)                                                      \
  case AtomicRMWInst::NAME:                                                    \
    return combiningOperation(Instruction::NAME, 0, T)
#define INTRINSIC(NAME, ID)                                                    \
  case AtomicRMWInst::NAME:                                                    \
    return combiningOperation(0, Intrinsic::ID, T)
#define OPERATION(NAME, ...)                                                   \
  case AtomicRMWInst::NAME:                                                    \
    return [](Inputs In) -> Scalar { return {__VA_ARGS__}; }
  switch (Op) {
    INSTRUCTION(Add);
    INSTRUCTION(Sub);
    INSTRUCTION(And);
    INSTRUCTION(Or);
    INSTRUCTION(Xor);
    INSTRUCTION(FAdd);
    INSTRUCTION(FSub);
    INTRINSIC(Min, smin);
    INTRINSIC(Max, smax);
    INTRINSIC(UMin, umin);
    INTRINSIC(UMax, umax);
    INTRINSIC(USubSat, usub_sat);
    INTRINSIC(FMin, minnum);
    INTRINSIC(FMax, maxnum);
    INTRINSIC(FMinimum, minimum);
    INTRINSIC(FMaximum, maximum);
    OPERATION(Xchg, *In.Operands[1]);
    OPERATION(Nand, ~(In[0] & In[1]));
    OPERATION(UIncWrap, In[0].uge(In[1]) ? In[0] - In[0] : In[0] + 1);
    OPERATION(UDecWrap, !In[0] || In[0].ugt(In[1]) ? In[1] : In[0] - 1);
    OPERATION(USubCond, In[0].uge(In[1]) ? In[0] - In[1] : In[0]);
  default:
    return nullptr;
  }
#undef INSTRUCTION
#undef INTRINSIC
#undef OPERATION
}

/// The same for atomics that leave the same value in any order; otherwise 0.
static uint8_t commutingTag(const AtomicRMWInst &I) {
  using RMW = AtomicRMWInst;
  RMW::BinOp Op = I.getOperation() == RMW::Sub ? RMW::Add : I.getOperation();
  if (!is_contained({RMW::Add, RMW::And, RMW::Or, RMW::Xor, RMW::Min, RMW::Max,
                     RMW::UMin, RMW::UMax},
                    Op))
    return 0;
  return Op * 8 + Log2_32(I.getType()->getScalarSizeInBits());
}

/// Whether hardware may flush \p Value, which atomics do whatever the mode.
static bool isDenormal(const Scalar &Value, Type *T) {
  return T->isFPOrFPVectorTy() &&
         APFloat(T->getScalarType()->getFltSemantics(), Value.Bits)
             .isDenormal();
}

static Action readModifyWrite(const AtomicRMWInst &I, Session &S) {
  Type *T = I.getType();
  LaneOperation Operation = atomicOperation(I.getOperation(), T);
  if (!Operation)
    return nullptr;
  return [=, A = TypedAccess(S, I, 0, T, I.getAlign()),
          Tag = commutingTag(I)](WorkItem &Item, const Step &This) {
    Span Place = A.begin(Item, This, Access::Write, Tag);
    if (!Place)
      return;
    A.S.read(Place, A.Shape, &Item.result(This));
    Scalars Updated;
    for (auto [Old, Operand] : zip(Item[This.Result], Item[This.Operands[1]])) {
      Scalar &New = Updated.emplace_back(apply(Operation, {{&Old, &Operand}}));
      if (isDenormal(Old, T) || isDenormal(Operand, T) || isDenormal(New, T))
        New.Known = Certainty::Unknown;
      if (Place.Contended)
        Old.Known = Certainty::Unknown;
    }
    A.S.write(Place, A.Shape, Updated.data());
  };
}

static Action compareExchange(TypedAccess A) {
  return [A](WorkItem &Item, const Step &This) {
    Span Place = A.begin(Item, This, Access::Write);
    if (!Place)
      return;
    Scalar &Old = Item.result(This), &Expected = Item.operand(This, 1);
    A.S.read(Place, A.Shape, &Old);
    Scalar &Equal = Item[This.Result][1];
    Equal = exactIf(Old.isExact() && Expected.isExact(),
                    APInt(1, Old.Bits == Expected.Bits));
    A.S.requireExact(Equal, "whether the exchange happens");
    if (Equal.value())
      A.S.write(Place, A.Shape, &Item.operand(This, 2));
  };
}

static Action allocate(const AllocaInst &I, Session &S) {
  uint64_t ElementSize = S.DL.getTypeAllocSize(I.getAllocatedType());
  unsigned Space = I.getAddressSpace();
  return [=, &S](WorkItem &Item, const Step &This) {
    const Scalar &Count = Item.operand(This, 0);
    S.requireExact(Count, "the size to allocate");
    uint64_t Address = S.allocatePrivate(
        Item, SaturatingMultiply(ElementSize, Count.Bits.getLimitedValue()));
    Item.result(This) = {
        truncated(S.DL.getPointerSizeInBits(Space), Address - windowOf(Space))};
  };
}

static Action transfer(const MemIntrinsic &I, Session &S) {
  return [&I, &S](WorkItem &Item, const Step &This) {
    S.requireExact(Item.operand(This, 2), "the length");
    uint64_t Size = Item.operand(This, 2).Bits.getLimitedValue();
    if (!Size)
      return;
    auto Begin = [&](unsigned N, Access Kind) {
      return S.access(Item, Item.operand(This, N),
                      I.getArgOperand(N)->getType()->getPointerAddressSpace(),
                      Size, I.getParamAlign(N).valueOrOne().value(), Kind);
    };
    Span From = isa<MemSetInst>(I) ? Span() : Begin(1, Access::Read);
    Span To = Begin(0, Access::Write);
    if (!To)
      return;
    if (!From)
      return S.fill(To, Item.operand(This, 1), Size);
    if (isa<MemCpyInst>(I) && From.In == To.In && From.Offset != To.Offset &&
        AbsoluteDifference(From.Offset, To.Offset) < Size)
      return S.fail(FaultKind::Undefined, "the source and the target overlap");
    S.copy(To, From, Size);
  };
}

Action host::memoryAction(const Instruction &I, Session &S) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return load({S, I, 0, I.getType(), Load->getAlign()});
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return store({S, I, 1, I.getOperand(0)->getType(), Store->getAlign()});
  if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
    return readModifyWrite(*Atomic, S);
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return compareExchange(
        {S, I, 0, I.getOperand(1)->getType(), Swap->getAlign()});
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return allocate(*Alloca, S);
  if (auto *Block = dyn_cast<MemIntrinsic>(&I))
    return transfer(*Block, S);
  return nullptr;
}

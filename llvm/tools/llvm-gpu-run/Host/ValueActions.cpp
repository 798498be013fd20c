//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions that compute a value from other values.
///
//===----------------------------------------------------------------------===//

#include "Host/Code.h"
#include "Host/LaneOperations.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

/// Applies an operation to each element. A scalar operand goes to all of them.
static Action forEachElement(LaneOperation Operation) {
  return [Operation](WorkItem &Item, const Step &This) {
    Scalar *Frame = Item.Stack.back().Values.data();
    SmallVector<const Scalar *, 6> In(This.Operands.size());
    for (unsigned Element = 0; Element != This.Result.Count; ++Element) {
      for (unsigned N = 0; N != In.size(); ++N) {
        Slots Operand = This.Operands[N];
        In[N] = Frame + Operand.First + (Operand.Count > 1 ? Element : 0);
      }
      Frame[This.Result.First + Element] = apply(Operation, {In});
    }
  };
}

static Action onPackedOperands(LaneOperation Operation) {
  return [Operation](WorkItem &Item, const Step &This) {
    SmallVector<Scalar, 6> Packed(This.Operands.size());
    for (auto [From, To] : zip_equal(This.Operands, Packed))
      reinterpret(Item[From], To,
                  From.Count * Item[From][0].Bits.getBitWidth());
    Item.result(This) =
        apply(Operation,
              {to_vector_of<const Scalar *, 6>(make_pointer_range(Packed))});
  };
}

/// Adds what only strict mode checks, since it needs more than the operands.
static Action withStrictChecks(const Instruction &I, Action Compute,
                               Session &S) {
  if (I.isIntDivRem())
    return [&S, Compute](WorkItem &Item, const Step &This) {
      Compute(Item, This);
      for (const Scalar &Quotient : Item[This.Result])
        S.requireExact(Quotient, "the result of the division");
    };
  auto *GEP = dyn_cast<GetElementPtrInst>(&I);
  if (GEP && GEP->isInBounds() && !GEP->getType()->isVectorTy())
    return [&S, GEP, Compute](WorkItem &Item, const Step &This) {
      Compute(Item, This);
      if (!S.inSameObject(Item, Item.operand(This, 0).Bits,
                          Item.result(This).Bits, GEP->getAddressSpace()))
        Item.result(This).Known = Certainty::Unknown;
    };
  // Each engine puts objects at different addresses.
  if (isa<PtrToIntInst, PtrToAddrInst>(I))
    return [Compute](WorkItem &Item, const Step &This) {
      Compute(Item, This);
      for (Scalar &Address : Item[This.Result])
        Address.Known = Certainty::Unknown;
    };
  return Compute;
}

static void choose(WorkItem &Item, const Step &This) {
  ArrayRef<Scalar> Conditions = Item[This.Operands[0]];
  for (auto [I, Result] : enumerate(Item[This.Result])) {
    const Scalar &Condition = Conditions[Conditions.size() > 1 ? I : 0];
    Result = Item[This.Operands[Condition.Bits.isZero() ? 2 : 1]][I];
    if (!Condition.isExact())
      Result.Known = Certainty::Unknown;
  }
}

static void extractElement(WorkItem &Item, const Step &This) {
  ArrayRef<Scalar> Vector = Item[This.Operands[0]];
  const Scalar &Index = Item.operand(This, 1);
  Item.result(This) = Vector[Index.Bits.getLimitedValue(Vector.size() - 1)];
  if (!Index.isExact() || Index.Bits.uge(Vector.size()))
    Item.result(This).Known = Certainty::Unknown;
}

static void insertElement(WorkItem &Item, const Step &This) {
  const Scalar &Index = Item.operand(This, 2);
  for (auto [I, Result] : enumerate(Item[This.Result])) {
    Result =
        Index.Bits == I ? Item.operand(This, 1) : Item[This.Operands[0]][I];
    if (!Index.isExact() || Index.Bits.uge(This.Result.Count))
      Result.Known = Certainty::Unknown;
  }
}

static void shuffleVector(WorkItem &Item, const Step &This) {
  ArrayRef<int> Mask = cast<ShuffleVectorInst>(This.Source)->getShuffleMask();
  unsigned Size = This.Operands[0].Count;
  for (auto [From, Result] : zip_equal(Mask, Item[This.Result]))
    Result = From < 0 ? unknown(Item.operand(This, 0).Bits.getBitWidth())
                      : Item[This.Operands[From / Size]][From % Size];
}

/// How many scalars come before the member of \p T that \p Indices select.
static unsigned memberPosition(Type *T, ArrayRef<unsigned> Indices) {
  unsigned Position = 0;
  for (unsigned Index : Indices) {
    if (T->isArrayTy()) {
      T = T->getArrayElementType();
      Position += Index * countScalars(T);
      continue;
    }
    for (Type *Earlier : T->subtypes().take_front(Index))
      Position += countScalars(Earlier);
    T = T->getStructElementType(Index);
  }
  return Position;
}

static Action extractFrom(unsigned Position) {
  return [=](WorkItem &Item, const Step &This) {
    copy(Item[This.Operands[0]].slice(Position, This.Result.Count),
         Item[This.Result].begin());
  };
}

static Action insertAt(unsigned Position) {
  return [=](WorkItem &Item, const Step &This) {
    copy(Item[This.Operands[0]], Item[This.Result].begin());
    copy(Item[This.Operands[1]], Item[This.Result].begin() + Position);
  };
}

static Action overflowPair(const WithOverflowInst &I) {
  return [&I](WorkItem &Item, const Step &This) {
    unsigned Count = This.Operands[0].Count;
    for (unsigned N = 0; N != Count; ++N) {
      Scalar &A = Item[This.Operands[0]][N], &B = Item[This.Operands[1]][N];
      auto [Bits, Over] =
          withOverflow(I.getBinaryOp(), I.isSigned(), A.Bits, B.Bits);
      bool Exact = A.isExact() && B.isExact();
      Item[This.Result][N] = exactIf(Exact, Bits);
      Item[This.Result][Count + N] = exactIf(Exact, APInt(1, Over));
    }
  };
}

static void splitExponent(WorkItem &Item, const Step &This) {
  Type *Pair = This.Source->getType();
  const fltSemantics &Format =
      Pair->getStructElementType(0)->getScalarType()->getFltSemantics();
  unsigned Width = Pair->getStructElementType(1)->getScalarSizeInBits();
  for (auto [N, In] : enumerate(Item[This.Operands[0]])) {
    int Exponent;
    APFloat Fraction = frexp(APFloat(Format, In.Bits), Exponent,
                             RoundingMode::NearestTiesToEven);
    Item[This.Result][N] = {Fraction.bitcastToAPInt(),
                            std::max(In.Known, Fraction.isNaN()
                                                   ? Certainty::SomeNaN
                                                   : Certainty::Exact)};
    Item[This.Result][This.Operands[0].Count + N] =
        exactIf(In.isExact() && Fraction.isFinite(),
                truncated(Width, Fraction.isFinite() ? Exponent : 0));
  }
}

static Action bothParts(const std::array<LaneOperation, 2> &Parts) {
  return [=](WorkItem &Item, const Step &This) {
    for (auto [N, In] : enumerate(Item[This.Operands[0]]))
      for (auto [Which, Part] : enumerate(Parts))
        Item[This.Result][Which * This.Operands[0].Count + N] =
            apply(Part, {{&In}});
  };
}

static Action reduction(const IntrinsicInst &I) {
  static constexpr struct {
    unsigned ID, Opcode, Combiner;
  } Reductions[] = {
      {Intrinsic::vector_reduce_add, Instruction::Add, 0},
      {Intrinsic::vector_reduce_mul, Instruction::Mul, 0},
      {Intrinsic::vector_reduce_and, Instruction::And, 0},
      {Intrinsic::vector_reduce_or, Instruction::Or, 0},
      {Intrinsic::vector_reduce_xor, Instruction::Xor, 0},
      {Intrinsic::vector_reduce_fadd, Instruction::FAdd, 0},
      {Intrinsic::vector_reduce_fmul, Instruction::FMul, 0},
      {Intrinsic::vector_reduce_smin, 0, Intrinsic::smin},
      {Intrinsic::vector_reduce_smax, 0, Intrinsic::smax},
      {Intrinsic::vector_reduce_umin, 0, Intrinsic::umin},
      {Intrinsic::vector_reduce_umax, 0, Intrinsic::umax},
      {Intrinsic::vector_reduce_fmin, 0, Intrinsic::minnum},
      {Intrinsic::vector_reduce_fmax, 0, Intrinsic::maxnum},
      {Intrinsic::vector_reduce_fminimum, 0, Intrinsic::minimum},
      {Intrinsic::vector_reduce_fmaximum, 0, Intrinsic::maximum},
  };
  const auto *Row =
      find_if(Reductions, [&](auto &R) { return R.ID == I.getIntrinsicID(); });
  if (Row == std::end(Reductions))
    return nullptr;
  LaneOperation Combine =
      combiningOperation(Row->Opcode, Row->Combiner, I.getType());
  bool Loose = isa<FPMathOperator>(I) && I.getFastMathFlags().any();
  return [=](WorkItem &Item, const Step &This) {
    // Sums and products of floats start from an operand of their own.
    Scalar Total = Item.operand(This, 0);
    bool HasStart = This.Operands.size() == 2;
    for (const Scalar &Next : Item[This.Operands.back()].drop_front(!HasStart))
      Total = apply(Combine, {{&Total, &Next}});
    Item.result(This) = Loose ? exactIf(false, Total.Bits) : Total;
  };
}

static Action intrinsic(const IntrinsicInst &I) {
  if (auto *Checked = dyn_cast<WithOverflowInst>(&I))
    return overflowPair(*Checked);
  if (I.getIntrinsicID() == Intrinsic::frexp)
    return splitExponent;
  if (auto Parts = floatPair(I); Parts[0])
    return bothParts(Parts);
  if (I.getType()->isIntOrPtrTy())
    if (LaneOperation Operation = packedOperation(I))
      return onPackedOperands(Operation);
  return reduction(I);
}

Action host::valueAction(const Instruction &I, Session &S) {
  LaneOperation Operation = floatOperation(I);
  if (!Operation)
    Operation = integerOperation(I, S.DL, S.IsAMDGPU);
  if (Operation)
    return S.Strict ? withStrictChecks(I, forEachElement(Operation), S)
                    : forEachElement(Operation);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return intrinsic(*Call);
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return extractFrom(
        memberPosition(I.getOperand(0)->getType(), Extract->getIndices()));
  if (auto *Insert = dyn_cast<InsertValueInst>(&I))
    return insertAt(memberPosition(I.getType(), Insert->getIndices()));
  switch (I.getOpcode()) {
  case Instruction::Select:
    return choose;
  case Instruction::ExtractElement:
    return extractElement;
  case Instruction::InsertElement:
    return insertElement;
  case Instruction::ShuffleVector:
    return shuffleVector;
  case Instruction::Freeze:
    // It may choose any value for an unknown one, which so stays unknown.
    return extractFrom(0);
  case Instruction::BitCast:
    return [Width = S.DL.getTypeSizeInBits(I.getType()->getScalarType())](
               WorkItem &Item, const Step &This) {
      reinterpret(Item[This.Operands[0]], Item[This.Result], Width);
    };
  default:
    return nullptr;
  }
}

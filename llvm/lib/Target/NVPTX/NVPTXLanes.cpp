//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lanes, fields and bytes of words. NVPTX is little-endian.
///
//===----------------------------------------------------------------------===//

#include "NVPTXLanes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::PatternMatch;

static unsigned countLanes(const Value *V) {
  auto *Ty = dyn_cast<FixedVectorType>(V->getType());
  return Ty ? Ty->getNumElements() : 1;
}

static unsigned countBits(const Value *V) {
  return V->getType()->getPrimitiveSizeInBits().getFixedValue();
}

Lane::Lane(Value *Start, unsigned StartIndex) : V(Start), Index(StartIndex) {
  constexpr unsigned MaxSteps = 80;
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    Value *Vector, *Element;
    uint64_t At;
    if (match(V, m_ExtractElt(m_Value(Vector), m_ConstantInt(At))) &&
        At < countLanes(Vector)) {
      V = Vector;
      Index = At;
    } else if (match(V, m_InsertElt(m_Value(Vector), m_Value(Element),
                                    m_ConstantInt(At)))) {
      V = At == Index ? Element : Vector;
      Index = At == Index ? 0 : Index;
    } else if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
               Shuffle && Shuffle->getMaskValue(Index) >= 0) {
      unsigned From = Shuffle->getMaskValue(Index);
      unsigned Count = countLanes(Shuffle->getOperand(0));
      V = Shuffle->getOperand(From / Count);
      Index = From % Count;
    } else {
      break;
    }
  }
  if (auto *C = dyn_cast<Constant>(V); C && C->getType()->isVectorTy())
    if (Constant *Element = C->getAggregateElement(Index)) {
      V = Element;
      Index = 0;
    }
}

unsigned Lane::getWidth() const { return V->getType()->getScalarSizeInBits(); }

Lane Lane::getOperand(unsigned Number) const {
  return in(cast<User>(V)->getOperand(Number));
}

Value *Lane::materialize(IRBuilderBase &B) const {
  return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Index) : V;
}

bool Field::isPacked() const { return Width < countBits(Source); }

static Field findField(Lane L, unsigned Depth);

/// The field that \p L computes from the field of its first operand.
static std::optional<Field> deriveField(Lane L, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(L.get());
  const APInt *C = nullptr;
  if (!I || !(isa<ZExtInst, SExtInst, TruncInst, BitCastInst>(I) ||
              ((I->isShift() || I->getOpcode() == Instruction::And) &&
               match(I->getOperand(1), m_APInt(C)))))
    return std::nullopt;
  unsigned Width = I->getOperand(0)->getType()->getScalarSizeInBits();
  if (countLanes(I) != countLanes(I->getOperand(0)) || !Width)
    return std::nullopt;

  Lane Operand = L.getOperand(0);
  const APInt *Left;
  unsigned Dropped = 0;
  if (I->getOpcode() == Instruction::AShr &&
      match(Operand.get(), m_Shl(m_Value(), m_APInt(Left))) && Left->ule(*C)) {
    Dropped = Left->getLimitedValue(Width);
    Operand = Operand.getOperand(0);
  }
  Field F = findField(Operand, Depth + 1);
  bool IsWhole = F.Width == Width;
  bool HasSignFill = F.IsSigned && !IsWhole;

  switch (I->getOpcode()) {
  case Instruction::BitCast:
    return F;
  case Instruction::Trunc:
    F.Width = std::min(F.Width, L.getWidth());
    return F;
  case Instruction::SExt:
    F.IsSigned |= IsWhole;
    return F;
  case Instruction::ZExt:
    if (HasSignFill)
      return std::nullopt;
    return Field{F.Source, F.Offset, F.Width, false};
  case Instruction::And:
    if (!C->isMask() || (HasSignFill && C->countr_one() > F.Width))
      return std::nullopt;
    return Field{F.Source, F.Offset, std::min(F.Width, C->countr_one()), false};
  case Instruction::LShr:
  case Instruction::AShr: {
    bool IsArithmetic = I->getOpcode() == Instruction::AShr;
    if (C->uge(Width) || (HasSignFill && !IsArithmetic))
      return std::nullopt;
    unsigned Amount = C->getZExtValue() - Dropped;
    unsigned Kept = std::min(F.Width, Width - Dropped);
    if (Amount >= Kept)
      return std::nullopt;
    return Field{F.Source, F.Offset + Amount, Kept - Amount,
                 IsArithmetic && (HasSignFill || Kept == Width - Dropped)};
  }
  default:
    return std::nullopt;
  }
}

static Field findField(Lane L, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  if (Depth < MaxDepth)
    if (std::optional<Field> F = deriveField(L, Depth))
      return *F;

  Field F{L.get(), L.getIndex() * L.getWidth(), L.getWidth(), false};
  // A cast of the whole value keeps every bit in its place.
  if (auto *Cast = dyn_cast<BitCastInst>(F.Source)) {
    Value *Inner = Cast->getOperand(0);
    if (Inner->getType()->getScalarSizeInBits() % 8 != 0)
      return F;
    F.Source = Inner;
    if (!Inner->getType()->isVectorTy()) {
      Lane Scalar(Inner);
      F.Source = Scalar.get();
      F.Offset += Scalar.getIndex() * Scalar.getWidth();
    }
  }
  return F;
}

Field NVPTX::findField(Lane L) { return ::findField(L, 0); }

std::optional<Byte> NVPTX::findByte(const Field &F, unsigned Number) {
  unsigned ElementBits = F.Source->getType()->getScalarSizeInBits();
  if (ElementBits < 8 || !isPowerOf2_32(ElementBits))
    return std::nullopt;
  unsigned Shift = F.Offset % 8;
  bool IsPartOfByte = F.Width < 8;
  if (IsPartOfByte ? F.IsSigned || Shift + F.Width > 8 : Shift || F.Width % 8)
    return std::nullopt;

  unsigned Last = (F.Width - 1) / 8;
  if ((Number > Last && !F.IsSigned) || isa<UndefValue>(F.Source))
    return Byte::getConstant(0);
  if (auto *C = dyn_cast<ConstantInt>(F.Source);
      C && !F.isPacked() && Number <= Last)
    return Byte::getConstant(
        C->getValue().extractBitsAsZExtValue(8, 8 * Number));
  unsigned Position = F.Offset / 8 + std::min(Number, Last);
  unsigned Mask = maskTrailingOnes<unsigned>(std::min(F.Width, 8U));
  return Byte{
      {F.Source, Position / 4, Shift, Mask}, Position % 4, Number > Last};
}

Value *Word::materialize(IRBuilderBase &B) const {
  Value *V = Source;
  // One poison element must not spoil its neighbours in the word. Nothing
  // after this point knows what memory holds.
  if (V->getType()->isVectorTy() && V->getType()->getScalarSizeInBits() < 32 &&
      !isa<LoadInst>(V))
    V = B.CreateFreeze(V);
  unsigned Count = divideCeil(countBits(V), 32);
  if (countBits(V) % 32 != 0)
    V = B.CreateZExt(B.CreateBitCast(V, B.getIntNTy(countBits(V))),
                     B.getIntNTy(32 * Count));
  V = Count == 1
          ? B.CreateBitCast(V, B.getInt32Ty())
          : B.CreateExtractElement(
                B.CreateBitCast(V, FixedVectorType::get(B.getInt32Ty(), Count)),
                Index);
  if (Shift)
    V = B.CreateLShr(V, Shift);
  return Mask == 0xff ? V : B.CreateAnd(V, splatByte(Mask));
}

static SmallVector<Word, 4> findWords(const WordBytes &Bytes) {
  SmallVector<Word, 4> Words;
  for (const Byte &Each : Bytes)
    if (!is_contained(Words, Each.From))
      Words.push_back(Each.From);
  // A constant in second place would take the place of the immediate selector,
  // and ptxas would then build each selector in a register.
  auto *Constant = find(Words, Word());
  if (Constant != Words.end())
    std::swap(*Constant, Words.front());
  return Words;
}

unsigned NVPTX::countPermutes(const WordBytes &Bytes) {
  bool IsInPlace = all_of(enumerate(Bytes), [](const auto &Each) {
    const Byte &Value = Each.value();
    return !Value.From.Source ||
           (Value.Selector == Each.index() && !Value.IsSignFill);
  });
  return std::max<unsigned>(findWords(Bytes).size() - 1, !IsInPlace);
}

Value *NVPTX::createPermute(IRBuilderBase &B, Value *Low, Value *High,
                            unsigned Selectors) {
  return B.CreateIntrinsic(Intrinsic::nvvm_prmt,
                           {Low, High, B.getInt32(Selectors)});
}

Value *NVPTX::gather(IRBuilderBase &B, const WordBytes &Bytes) {
  unsigned Constants = 0;
  for (auto [At, Each] : enumerate(Bytes))
    if (!Each.From.Source)
      Constants |= Each.Selector << 8 * At;
  auto Materialize = [&](const Word &W) -> Value * {
    return W.Source ? W.materialize(B) : B.getInt32(Constants);
  };

  SmallVector<Word, 4> Words = findWords(Bytes);
  Value *Result = Materialize(Words.front());
  for (unsigned Step = 0, End = countPermutes(Bytes); Step < End; ++Step) {
    const Word *Next = Step + 1 < Words.size() ? &Words[Step + 1] : nullptr;
    unsigned Selectors = 0;
    for (auto [At, Each] : enumerate(Bytes)) {
      unsigned Own =
          Each.From.Source ? Each.Selector | Each.IsSignFill << 3 : At;
      unsigned Selector = At;
      if (Next && Each.From == *Next)
        Selector = Own | 4;
      else if (Step == 0 && Each.From == Words.front())
        Selector = Own;
      Selectors |= Selector << 4 * At;
    }
    Result = createPermute(B, Result, Next ? Materialize(*Next) : B.getInt32(0),
                           Selectors);
  }
  return Result;
}

bool NVPTX::isAssembly(const Value *V, StringRef Text) {
  auto *Call = dyn_cast<CallInst>(V);
  auto *Asm = Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  if (!Asm || Asm->hasSideEffects() || Asm->getConstraintString().contains('~'))
    return false;
  for (char C : Asm->getAsmString())
    if (!StringRef(" \t\n{}").contains(C) &&
        !Text.consume_front(StringRef(&C, 1)))
      return false;
  return Text.empty();
}

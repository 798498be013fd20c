//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An operation on an odd width is done in the next power of two, of at least
/// 32 bits. Each operand is extended by zeros or by its sign where the high
/// bits could reach the low bits of the result, and by anything elsewhere.
///
/// Each rewritten value is a trunc of the wide one. Its users look through
/// that, which leaves it dead.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUTypeLowering.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

static bool isOdd(const Type *Ty) {
  const auto *Integer = dyn_cast<IntegerType>(Ty);
  return Integer && Integer->getBitWidth() != 1 &&
         (Integer->getBitWidth() < 16 ||
          !isPowerOf2_32(Integer->getBitWidth()));
}

static unsigned getWidth(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static IntegerType *getWideType(Type *Ty) {
  return IntegerType::get(
      Ty->getContext(),
      std::max<unsigned>(32, PowerOf2Ceil(Ty->getIntegerBitWidth())));
}

/// The translator makes this a G_ANYEXT, if \p Wide is a zext.
static Value *forgetHighBits(IRBuilderBase &B, Value *Wide, unsigned Width) {
  Type *Ty = Wide->getType();
  return B.CreateOr(
      Wide, B.Insert(BinaryOperator::CreateShl(UndefValue::get(Ty),
                                               ConstantInt::get(Ty, Width))));
}

namespace {

enum Fill { Any, Zeros, Sign };

Fill signOrZeros(bool IsSigned) { return IsSigned ? Sign : Zeros; }

/// Rewrites one instruction.
class Widener {
public:
  Widener(IRBuilderBase &B, Instruction &I, bool FeedsPhi)
      : B(B), I(I), FeedsPhi(FeedsPhi) {}

  Value *run();

private:
  Value *fill(Value *Wide, unsigned Width, Fill How);
  Value *extend(Value *V, Fill How, Type *Ty);
  Value *get(unsigned Operand, Fill How);
  Value *narrow(Value *Wide, Type *Ty = nullptr);
  Value *clamp(Value *Wide, bool IsSigned);
  Value *toWords(Value *Wide, unsigned Count);
  Value *fromWords(SmallVector<Value *> Words);

  Value *countBits(Intrinsic::ID ID, Value *V, bool ZeroIsPoison);

  Value *rewriteBoolean();
  Value *rewriteLoad(LoadInst &Load);
  Value *rewriteStore(StoreInst &Store);
  Value *rewriteCast();
  Value *rewriteOverflow(WithOverflowInst &Call);
  Value *rewriteFunnelShift(bool IsLeft);
  Value *rewriteCall(IntrinsicInst &Call);
  Value *rewriteBinary();

  IRBuilderBase &B;
  Instruction &I;
  /// Whether I is part of the extension of an operand of a widened phi.
  const bool FeedsPhi;
};

} // namespace

/// Sets the bits of \p Wide above \p Width.
Value *Widener::fill(Value *Wide, unsigned Width, Fill How) {
  const DataLayout &DL = I.getDataLayout();
  if (How == Zeros && computeKnownBits(Wide, DL).countMaxActiveBits() > Width)
    return B.CreateAnd(Wide, APInt::getLowBitsSet(getWidth(Wide), Width));
  if (How == Sign && ComputeMaxSignificantBits(Wide, DL) > Width) {
    unsigned Spare = getWidth(Wide) - Width;
    return B.CreateAShr(B.CreateShl(Wide, Spare), Spare);
  }
  return Wide;
}

/// \p V as a \p Ty, which may also be narrower.
Value *Widener::extend(Value *V, Fill How, Type *Ty) {
  // A poison lane of a vector must not spoil the word that it is packed in.
  if (isa<UndefValue>(V))
    return Constant::getNullValue(Ty);
  const unsigned Width = getWidth(V);
  if (isOdd(V->getType())) {
    auto *Trunc = dyn_cast<TruncInst>(V);
    if (Trunc && Trunc->getSrcTy() == getWideType(V->getType()))
      V = fill(Trunc->getOperand(0), Width,
               Width < Ty->getIntegerBitWidth() ? How : Any);
    else if (Ty != getWideType(V->getType()))
      V = extend(V, How, getWideType(V->getType()));
  }
  Value *Result = B.CreateIntCast(V, Ty, How == Sign);
  // A load extends by zeros for free.
  if (How == Any && isOdd(V->getType()) && !isa<LoadInst, Constant>(V))
    return forgetHighBits(B, Result, Width);
  return Result;
}

Value *Widener::get(unsigned Operand, Fill How) {
  Value *V = I.getOperand(Operand);
  return extend(V, How, getWideType(V->getType()));
}

Value *Widener::narrow(Value *Wide, Type *Ty) {
  return B.CreateTrunc(Wide, Ty ? Ty : I.getType());
}

/// Limits \p Wide to the range of the result.
Value *Widener::clamp(Value *Wide, bool IsSigned) {
  APInt Max = APInt::getLowBitsSet(getWidth(Wide), getWidth(&I) - IsSigned);
  if (!IsSigned)
    return B.CreateBinaryIntrinsic(Intrinsic::umin, Wide, B.getInt(Max));
  Wide = B.CreateBinaryIntrinsic(Intrinsic::smin, Wide, B.getInt(Max));
  return B.CreateBinaryIntrinsic(Intrinsic::smax, Wide, B.getInt(~Max));
}

/// The low \p Count words of \p Wide.
Value *Widener::toWords(Value *Wide, unsigned Count) {
  if (Count == 1)
    return B.CreateTrunc(Wide, B.getInt32Ty());
  Value *Words = B.CreateBitCast(
      Wide, FixedVectorType::get(B.getInt32Ty(), getWidth(Wide) / 32));
  return buildVector(B, map_to_vector(seq(Count), [&](unsigned Index) {
                       return B.CreateExtractElement(Words, B.getInt32(Index));
                     }));
}

/// The result, from words and vectors of words.
Value *Widener::fromWords(SmallVector<Value *> Parts) {
  SmallVector<Value *> Words;
  for (Value *Part : Parts) {
    if (auto *Vector = dyn_cast<FixedVectorType>(Part->getType()))
      for (unsigned Index : seq(Vector->getNumElements()))
        Words.push_back(B.CreateExtractElement(Part, B.getInt32(Index)));
    else
      Words.push_back(Part);
  }
  IntegerType *Ty = getWideType(I.getType());
  Words.resize(Ty->getBitWidth() / 32, B.getInt32(0));
  return narrow(Words.size() == 1 ? Words[0]
                                  : B.CreateBitCast(buildVector(B, Words), Ty));
}

/// The legalizer can split a count only once, so this halves \p V as far.
Value *Widener::countBits(Intrinsic::ID ID, Value *V, bool ZeroIsPoison) {
  const unsigned Half = getWidth(V) / 2;
  if (Half <= 64)
    return ID == Intrinsic::ctpop
               ? B.CreateUnaryIntrinsic(ID, V)
               : B.CreateBinaryIntrinsic(ID, V, B.getInt1(ZeroIsPoison));
  Value *First = B.CreateTrunc(V, B.getIntNTy(Half));
  Value *Second = B.CreateTrunc(B.CreateLShr(V, Half), B.getIntNTy(Half));
  if (ID == Intrinsic::ctlz)
    std::swap(First, Second);
  auto Count = [&](Value *Part) {
    return B.CreateTrunc(countBits(ID, Part, false), B.getInt32Ty());
  };
  Value *Rest = Count(Second);
  if (ID != Intrinsic::ctpop)
    Rest = B.CreateSelect(B.CreateIsNull(First), Rest, B.getInt32(0));
  return B.CreateZExt(B.CreateAdd(Rest, Count(First)), V->getType());
}

/// A byte is fine as it is.
Value *Widener::rewriteLoad(LoadInst &Load) {
  const unsigned Bytes = divideCeil(getWidth(&I), 8), Count = Bytes / 4;
  if (getWidth(&I) == 8)
    return nullptr;
  SmallVector<Value *> Parts;
  Type *Word = B.getInt32Ty();
  if (Count)
    Parts.push_back(buildPartialLoad(
        B, Load, Count == 1 ? Word : FixedVectorType::get(Word, Count), 0));
  if (Bytes & 2)
    Parts.push_back(B.CreateZExt(
        buildPartialLoad(B, Load, B.getInt16Ty(), Count * 4), Word));
  if (Bytes & 1) {
    Value *Byte =
        B.CreateZExt(buildPartialLoad(B, Load, B.getInt8Ty(), Bytes - 1), Word);
    if (Bytes & 2)
      Parts.back() = B.CreateOr(B.CreateShl(Byte, 16), Parts.back());
    else
      Parts.push_back(Byte);
  }
  return fromWords(Parts);
}

Value *Widener::rewriteStore(StoreInst &Store) {
  const unsigned Width = getWidth(Store.getValueOperand());
  const unsigned Bytes = divideCeil(Width, 8), Count = Bytes / 4;
  if (Width == 8)
    return nullptr;
  Value *Wide = get(0, Width % 8 ? Zeros : Any), *Last = nullptr;
  if (Count)
    Last = buildPartialStore(B, Store, toWords(Wide, Count), 0);
  if (Bytes % 4 == 0)
    return Last;
  Value *Rest = toWords(Wide, Count + 1);
  if (Count)
    Rest = findScalarElement(Rest, Count);
  if (Bytes & 2)
    Last = buildPartialStore(B, Store, narrow(Rest, B.getInt16Ty()), Count * 4);
  if (Bytes == Count * 4 + 3)
    Rest = B.CreateLShr(Rest, 16);
  if (Bytes & 1)
    Last = buildPartialStore(B, Store, narrow(Rest, B.getInt8Ty()), Bytes - 1);
  return Last;
}

Value *Widener::rewriteCast() {
  Value *Source = I.getOperand(0);
  Type *Ty = isOdd(I.getType()) ? getWideType(I.getType()) : I.getType();
  const auto Opcode = cast<CastInst>(I).getOpcode();
  switch (Opcode) {
  case Instruction::Trunc:
    return narrow(extend(Source, Any, Ty));
  case Instruction::ZExt:
    return narrow(extend(Source, FeedsPhi ? Any : Zeros, Ty));
  case Instruction::SExt:
    return narrow(extend(Source, Sign, Ty));
  case Instruction::BitCast: {
    if (Source->getType() == I.getType())
      return Source;
    // The other side is a vector of whole words.
    unsigned Count = I.getType()->getPrimitiveSizeInBits() / 32;
    if (isOdd(Source->getType()))
      return B.CreateBitCast(toWords(get(0, Any), Count), Ty);
    return fromWords(
        {B.CreateBitCast(Source, FixedVectorType::get(B.getInt32Ty(), Count))});
  }
  default:
    if (isOdd(Source->getType()))
      return B.CreateCast(Opcode, get(0, signOrZeros(isa<SIToFPInst>(I))), Ty);
    return narrow(B.CreateCast(Opcode, Source, Ty));
  }
}

Value *Widener::rewriteOverflow(WithOverflowInst &Call) {
  const Fill How = signOrZeros(Call.isSigned());
  const unsigned Width = getWidth(Call.getLHS());
  Value *X = get(0, How), *Y = get(1, How), *Result, *Overflow = nullptr;
  if (Call.getBinaryOp() == Instruction::Mul && 2 * Width > getWidth(X)) {
    Value *Pair = B.CreateBinaryIntrinsic(Call.getIntrinsicID(), X, Y);
    Result = B.CreateExtractValue(Pair, 0);
    Overflow = B.CreateExtractValue(Pair, 1);
  } else {
    Result = B.CreateBinOp(Call.getBinaryOp(), X, Y);
  }
  Value *IsOutside = B.CreateICmpNE(fill(Result, Width, How), Result);
  Value *Pair =
      B.CreateInsertValue(PoisonValue::get(I.getType()),
                          narrow(Result, Call.getLHS()->getType()), 0);
  return B.CreateInsertValue(
      Pair, Overflow ? B.CreateOr(Overflow, IsOutside) : IsOutside, 1);
}

/// The wide type has room for a shift by the whole narrow width.
Value *Widener::rewriteFunnelShift(bool IsLeft) {
  const unsigned Width = getWidth(&I);
  Value *Amount = get(2, isPowerOf2_32(Width) ? Any : Zeros);
  Constant *Whole = ConstantInt::get(Amount->getType(), Width);
  Amount = isPowerOf2_32(Width) ? B.CreateAnd(Amount, Width - 1)
                                : B.CreateURem(Amount, Whole);
  Value *Rest = B.CreateSub(Whole, Amount);
  Value *High = B.CreateShl(get(0, Any), IsLeft ? Amount : Rest);
  return B.CreateOr(High, B.CreateLShr(get(1, Zeros), IsLeft ? Rest : Amount));
}

Value *Widener::rewriteCall(IntrinsicInst &Call) {
  if (auto *WithOverflow = dyn_cast<WithOverflowInst>(&Call))
    return rewriteOverflow(*WithOverflow);
  const Intrinsic::ID ID = Call.getIntrinsicID();
  if (!I.getType()->isIntegerTy())
    return nullptr;
  IntegerType *Ty = getWideType(I.getType());
  const unsigned Width = getWidth(&I), Spare = Ty->getBitWidth() - Width;
  auto Wide = [&](ArrayRef<Value *> Operands) {
    return B.CreateIntrinsic(Ty, ID, Operands);
  };
  switch (ID) {
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::scmp:
    return narrow(Wide({get(0, Sign), get(1, Sign)}));
  case Intrinsic::umin:
  case Intrinsic::umax:
  case Intrinsic::ucmp:
  case Intrinsic::usub_sat:
    return narrow(Wide({get(0, Zeros), get(1, Zeros)}));
  case Intrinsic::uadd_sat:
  case Intrinsic::sadd_sat:
  case Intrinsic::ssub_sat: {
    const auto &Sum = cast<SaturatingInst>(Call);
    Value *X = get(0, signOrZeros(Sum.isSigned()));
    Value *Y = get(1, signOrZeros(Sum.isSigned()));
    return narrow(
        clamp(B.CreateBinOp(Sum.getBinaryOp(), X, Y), Sum.isSigned()));
  }
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return narrow(B.CreateLShr(
        Wide({B.CreateShl(get(0, Any), Spare), get(1, Zeros)}), Spare));
  case Intrinsic::abs:
    return narrow(Wide({get(0, Sign), B.getFalse()}));
  case Intrinsic::ctpop:
    return narrow(countBits(ID, get(0, Zeros), false));
  case Intrinsic::ctlz:
    return narrow(B.CreateSub(
        countBits(ID, get(0, Zeros), I.getOperand(1) == B.getTrue()),
        ConstantInt::get(Ty, Spare)));
  case Intrinsic::cttz:
    return narrow(countBits(
        ID, B.CreateOr(get(0, Any), APInt::getOneBitSet(Width + Spare, Width)),
        true));
  case Intrinsic::bitreverse:
  case Intrinsic::bswap:
    return narrow(B.CreateLShr(Wide({get(0, Any)}), Spare));
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return narrow(rewriteFunnelShift(ID == Intrinsic::fshl));
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return narrow(clamp(Wide({I.getOperand(0)}), ID == Intrinsic::fptosi_sat));
  case Intrinsic::lrint:
  case Intrinsic::llrint:
  case Intrinsic::lround:
  case Intrinsic::llround:
    return narrow(Wide({I.getOperand(0)}));
  default:
    return nullptr;
  }
}

Value *Widener::rewriteBinary() {
  const auto Opcode = cast<BinaryOperator>(I).getOpcode();
  const Fill Exact = signOrZeros(is_contained(
      {Instruction::AShr, Instruction::SDiv, Instruction::SRem}, Opcode));
  const bool NeedsAll =
      I.isIntDivRem() || (I.isShift() && Opcode != Instruction::Shl);
  // Poison would spread to the bits above.
  if (auto *Amount = dyn_cast<ConstantInt>(I.getOperand(1));
      I.isShift() && Amount && Amount->uge(getWidth(&I)))
    return Constant::getNullValue(I.getType());
  Value *X = get(0, NeedsAll ? Exact : Any);
  Value *Y = get(1, I.isShift() ? Zeros : NeedsAll ? Exact : Any);
  return narrow(B.CreateBinOp(Opcode, X, Y));
}

/// The only amount to shift one bit by is zero, and the only divisor is one.
Value *Widener::rewriteBoolean() {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (isa<BinaryOperator>(I)) {
    if (I.isBitwiseLogicOp())
      return nullptr;
    if (is_contained({Instruction::Add, Instruction::Sub}, I.getOpcode()))
      return B.CreateXor(X, Y);
    if (is_contained({Instruction::URem, Instruction::SRem}, I.getOpcode()))
      return B.getFalse();
    return I.getOpcode() == Instruction::Mul ? B.CreateAnd(X, Y) : X;
  }
  switch (auto &Call = cast<IntrinsicInst>(I); Call.getIntrinsicID()) {
  case Intrinsic::umin:
  case Intrinsic::smax:
    return B.CreateAnd(X, Y);
  case Intrinsic::umax:
  case Intrinsic::smin:
  case Intrinsic::uadd_sat:
  case Intrinsic::sadd_sat:
    return B.CreateOr(X, Y);
  case Intrinsic::usub_sat:
  case Intrinsic::ssub_sat:
    return B.CreateAnd(X, B.CreateNot(Y));
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return B.CreateNot(X);
  case Intrinsic::fshr:
    return Y;
  case Intrinsic::abs:
  case Intrinsic::bitreverse:
  case Intrinsic::ctpop:
  case Intrinsic::fshl:
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return X;
  default:
    return rewriteCall(Call);
  }
}

Value *Widener::run() {
  if (FeedsPhi && !isa<ZExtInst>(I))
    return I.getOperand(0);
  if (auto *Field = dyn_cast<ExtractValueInst>(&I))
    return FindInsertedValue(Field->getAggregateOperand(), Field->getIndices());
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if ((Call ? Call->arg_size() : isa<BinaryOperator>(I)) &&
      I.getOperand(0)->getType()->isIntegerTy(1))
    return rewriteBoolean();
  if (!isOdd(I.getType()) &&
      none_of(I.operands(), [](Value *V) { return isOdd(V->getType()); })) {
    const bool IsCount =
        Call &&
        is_contained({Intrinsic::ctpop, Intrinsic::ctlz, Intrinsic::cttz},
                     Call->getIntrinsicID());
    return IsCount && getWidth(&I) > 128
               ? countBits(Call->getIntrinsicID(), I.getOperand(0), false)
               : nullptr;
  }
  if (Call)
    return rewriteCall(*Call);
  if (isa<CastInst>(I))
    return rewriteCast();
  if (isa<BinaryOperator>(I))
    return rewriteBinary();
  switch (I.getOpcode()) {
  case Instruction::Load:
    return rewriteLoad(cast<LoadInst>(I));
  case Instruction::Store:
    return rewriteStore(cast<StoreInst>(I));
  case Instruction::ICmp: {
    const auto &Compare = cast<ICmpInst>(I);
    Value *X = get(0, signOrZeros(Compare.isSigned()));
    return B.CreateICmp(Compare.getPredicate(), X,
                        get(1, signOrZeros(Compare.isSigned())));
  }
  case Instruction::Select: {
    Value *X = get(1, Any);
    return narrow(B.CreateSelect(I.getOperand(0), X, get(2, Any)));
  }
  case Instruction::Freeze:
    return narrow(B.CreateFreeze(get(0, Any)));
  case Instruction::GetElementPtr:
    for (Use &Index : drop_begin(I.operands()))
      if (isOdd(Index->getType()))
        Index.set(get(Index.getOperandNo(), Sign));
    return nullptr;
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    if (unsigned Index = I.getNumOperands() - 1;
        isOdd(I.getOperand(Index)->getType()))
      I.setOperand(Index, extend(I.getOperand(Index), Zeros, B.getInt32Ty()));
    return nullptr;
  default:
    return nullptr;
  }
}

static void widenPhi(PHINode &Phi, SmallPtrSetImpl<Value *> &Operands) {
  Type *Ty = Phi.getType();
  splitPhi(
      Phi,
      [&](IRBuilderBase &B, Value *V) {
        Value *Wide = isa<UndefValue>(V) ? PoisonValue::get(getWideType(Ty))
                                         : B.CreateZExt(V, getWideType(Ty));
        // Users of the phi come first, and must not count on zeros.
        if (isa<Instruction>(Wide)) {
          Operands.insert(Wide);
          Wide = forgetHighBits(B, Wide, Ty->getIntegerBitWidth());
          Operands.insert(Wide);
        }
        return SmallVector<Value *>{Wide};
      },
      [&](IRBuilderBase &B, ArrayRef<Value *> Parts) {
        return B.CreateTrunc(Parts[0], Ty);
      });
}

bool llvm::widenOddIntegers(Function &F) {
  bool Changed = false;
  SmallPtrSet<Value *, 8> PhiOperands;
  for (BasicBlock &BB : F)
    for (PHINode &Phi : make_early_inc_range(BB.phis()))
      if (isOdd(Phi.getType()) && Phi.getNumOperands()) {
        widenPhi(Phi, PhiOperands);
        Changed = true;
      }
  return rewriteInstructions(
             F,
             [&](IRBuilderBase &B, Instruction &I) {
               return Widener(B, I, PhiOperands.erase(&I)).run();
             }) ||
         Changed;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An odd vector is one whose lanes are not 16, 32 or 64 bits wide, or do not
/// fill whole registers. An operation on one is done lane by lane, which is
/// what it means. What only moves its bits works on words.
///
/// Each rewritten value is a chain of insertelement, or a bitcast of its words.
/// Its users look through those, which leaves them dead.
///
//===----------------------------------------------------------------------===//

#include "AMDGPULateCombines.h"
#include "AMDGPUTypeLowering.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

static unsigned countLanes(const Value *V) {
  return cast<FixedVectorType>(V->getType())->getNumElements();
}

static bool isOddVector(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector || Ty->isPtrOrPtrVectorTy())
    return false;
  return !is_contained({16U, 32U, 64U}, Ty->getScalarSizeInBits()) ||
         Vector->getNumElements() == 1 || Ty->getPrimitiveSizeInBits() % 32 ||
         // The legalizer can pad only a vector of words to a register class.
         (Ty->getScalarSizeInBits() != 32 &&
          Ty->getPrimitiveSizeInBits() > 12 * 32 &&
          !isPowerOf2_32(Vector->getNumElements()));
}

static Type *getWordsType(Type *Ty) {
  unsigned Bits = Ty->getPrimitiveSizeInBits();
  if (Bits % 32 || Bits == 32)
    return IntegerType::get(Ty->getContext(), Bits);
  return FixedVectorType::get(Type::getInt32Ty(Ty->getContext()), Bits / 32);
}

/// The words that \p V is a bitcast of, if it is one.
static Value *findWords(Value *V) {
  auto *Cast = dyn_cast<BitCastInst>(V);
  return Cast && Cast->getSrcTy() == getWordsType(Cast->getDestTy())
             ? Cast->getOperand(0)
             : nullptr;
}

/// CreateBitCast would fold a constant to an expression.
static Value *fromWords(IRBuilderBase &B, Value *Words, Type *Ty) {
  if (Words->getType() == Ty)
    return Words;
  return B.Insert(new BitCastInst(Words, Ty));
}

static Value *shiftLeft(IRBuilderBase &B, Value *V, unsigned Bits) {
  return Bits ? B.CreateShl(V, Bits) : V;
}

static Value *shiftRight(IRBuilderBase &B, Value *V, unsigned Bits) {
  return Bits ? B.CreateLShr(V, Bits) : V;
}

static Value *extractBits(IRBuilderBase &B, Value *Words, unsigned Start,
                          unsigned Width) {
  Type *Ty = B.getIntNTy(Width);
  if (!Words->getType()->isVectorTy())
    return B.CreateTrunc(shiftRight(B, Words, Start), Ty);
  if (Width > 32 && Width % 32 == 0)
    return B.CreateBitCast(
        B.CreateShuffleVector(Words,
                              createSequentialMask(Start / 32, Width / 32, 0)),
        Ty);
  Value *Result = nullptr;
  for (unsigned At = Start; At < Start + Width; At = alignDown(At + 32, 32)) {
    Value *Word = B.CreateExtractElement(Words, B.getInt32(At / 32));
    Value *Part = B.CreateZExtOrTrunc(shiftRight(B, Word, At % 32), Ty);
    Result = Result ? B.CreateOr(Result, B.CreateShl(Part, At - Start)) : Part;
  }
  return Result;
}

/// A scalar stands for each lane.
static Value *getLane(IRBuilderBase &B, Value *V, unsigned Lane) {
  Type *Ty = V->getType();
  if (!Ty->isVectorTy())
    return V;
  while (auto *Insert = dyn_cast<InsertElementInst>(V)) {
    auto *Index = dyn_cast<ConstantInt>(Insert->getOperand(2));
    if (!Index)
      break;
    if (Index->equalsInt(Lane))
      return Insert->getOperand(1);
    V = Insert->getOperand(0);
  }
  if (Value *Words = isOddVector(Ty) ? findWords(V) : nullptr) {
    unsigned Width = Ty->getScalarSizeInBits();
    return B.CreateBitCast(extractBits(B, Words, Lane * Width, Width),
                           Ty->getScalarType());
  }
  return B.CreateExtractElement(V, B.getInt32(Lane));
}

static Value *buildLanes(IRBuilderBase &B, unsigned Count,
                         function_ref<Value *(unsigned)> BuildLane) {
  return buildVector(B, map_to_vector(seq(Count), BuildLane));
}

static Value *getWords(IRBuilderBase &B, Value *V) {
  Type *Ty = getWordsType(V->getType());
  if (!isOddVector(V->getType()))
    return B.CreateBitCast(V, Ty);
  if (Value *Words = findWords(V))
    return Words;
  const unsigned Width = V->getType()->getScalarSizeInBits();
  const unsigned WordWidth = Ty->getScalarSizeInBits();
  SmallVector<Value *> Words(Width * countLanes(V) / WordWidth);
  for (unsigned Lane : seq(countLanes(V))) {
    Value *Bits = B.CreateBitCast(getLane(B, V, Lane), B.getIntNTy(Width));
    // A poison lane must not spoil its neighbours.
    if (isa<UndefValue>(Bits))
      continue;
    for (unsigned Start = Lane * Width, At = Start; At < Start + Width;
         At = alignDown(At + WordWidth, WordWidth)) {
      Value *Part = B.CreateZExtOrTrunc(shiftRight(B, Bits, At - Start),
                                        Ty->getScalarType());
      Part = shiftLeft(B, Part, At % WordWidth);
      Value *&Word = Words[At / WordWidth];
      Word = Word ? B.CreateOr(Part, Word) : Part;
    }
  }
  replace(Words, static_cast<Value *>(nullptr),
          static_cast<Value *>(B.getIntN(WordWidth, 0)));
  return Ty->isVectorTy() ? buildVector(B, Words) : Words.front();
}

static void splitVectorPhi(PHINode &Phi) {
  Type *Ty = Phi.getType();
  // Booleans are lane masks, and wide lanes gain nothing from packing.
  if (unsigned Width = Ty->getScalarSizeInBits(); Width != 1 && Width < 32)
    return splitPhi(
        Phi,
        [&](IRBuilderBase &B, Value *V) {
          return SmallVector<Value *>{
              isa<Constant>(V) ? getWords(B, V)
                               : B.CreateBitCast(V, getWordsType(Ty))};
        },
        [&](IRBuilderBase &B, ArrayRef<Value *> Parts) {
          return fromWords(B, Parts[0], Ty);
        });
  splitPhi(
      Phi,
      [](IRBuilderBase &B, Value *V) {
        return to_vector_of<Value *>(map_range(seq(countLanes(V)), [&](int N) {
          return B.CreateExtractElement(V, B.getInt32(N));
        }));
      },
      buildVector);
}

static Value *isLane(IRBuilderBase &B, Value *Index, unsigned Lane) {
  return B.CreateICmpEQ(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                        B.getInt32(Lane));
}

static Value *splitExtract(IRBuilderBase &B, Value *Vector, Value *Index) {
  Type *Ty = Vector->getType()->getScalarType();
  if (auto *Fixed = dyn_cast<ConstantInt>(Index))
    return Fixed->uge(countLanes(Vector))
               ? PoisonValue::get(Ty)
               : getLane(B, Vector, Fixed->getZExtValue());
  const unsigned Width = Ty->getPrimitiveSizeInBits();
  if (Value *Words = findWords(Vector);
      Words && Width * countLanes(Vector) <= 64) {
    Words = B.CreateBitCast(Words, B.getIntNTy(Width * countLanes(Vector)));
    Value *Start = B.CreateMul(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                               B.getInt32(Width));
    Words = B.CreateLShr(Words, B.CreateZExtOrTrunc(Start, Words->getType()));
    return B.CreateBitCast(B.CreateTrunc(Words, B.getIntNTy(Width)), Ty);
  }
  Value *Result = getLane(B, Vector, 0);
  for (unsigned Lane : seq(1U, countLanes(Vector))) {
    Value *IsChosen = isLane(B, Index, Lane);
    Result = B.CreateSelect(IsChosen, getLane(B, Vector, Lane), Result);
  }
  return Result;
}

/// In order, which is right with or without reassoc.
static Value *splitReduction(IRBuilderBase &B, IntrinsicInst &Call) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  Value *Vector = Call.getArgOperand(Call.arg_size() - 1);
  Value *Result = Call.arg_size() == 2 ? Call.getArgOperand(0) : nullptr;
  for (unsigned Lane : seq(countLanes(Vector))) {
    Value *Next = getLane(B, Vector, Lane);
    if (!Result)
      Result = Next;
    else if (ID == Intrinsic::vector_reduce_fminimum)
      Result = B.CreateMinimum(Result, Next);
    else if (ID == Intrinsic::vector_reduce_fmaximum)
      Result = B.CreateMaximum(Result, Next);
    else if (unsigned Opcode = getArithmeticReductionInstruction(ID);
             Instruction::isBinaryOp(Opcode))
      Result = B.CreateBinOp(Instruction::BinaryOps(Opcode), Result, Next);
    else
      Result = B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID),
                                       Result, Next);
  }
  return Result;
}

static Type *getLaneType(Type *Ty) {
  if (!Ty->isStructTy())
    return Ty->getScalarType();
  return StructType::get(Ty->getContext(),
                         map_to_vector(Ty->subtypes(), getLaneType));
}

static Value *buildOneLane(IRBuilderBase &B, Instruction &I, unsigned Lane) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  auto Operands = map_to_vector(Call ? Call->args() : I.operands(),
                                [&](Value *V) { return getLane(B, V, Lane); });
  if (Call)
    return B.CreateIntrinsic(getLaneType(I.getType()), Call->getIntrinsicID(),
                             Operands);
  if (isa<SelectInst>(I) && I.getType()->isIntOrIntVectorTy(1))
    return buildMaskSelect(B, Operands[0], Operands[1], Operands[2]);
  Instruction *New = I.clone();
  New->mutateType(I.getType()->getScalarType());
  for (auto [Index, Operand] : enumerate(Operands))
    New->setOperand(Index, Operand);
  // What follows from a flag could reach the other lanes of a word.
  if (New->getType()->isIntegerTy() && isOddVector(I.getType()))
    New->dropPoisonGeneratingFlags();
  return B.Insert(New);
}

static Value *splitLaneByLane(IRBuilderBase &B, Instruction &I) {
  if (!I.getType()->isStructTy())
    return buildLanes(B, countLanes(&I),
                      [&](unsigned Lane) { return buildOneLane(B, I, Lane); });
  auto Pairs = map_to_vector(seq(countLanes(I.getOperand(0))),
                             [&](unsigned N) { return buildOneLane(B, I, N); });
  Value *Result = PoisonValue::get(I.getType());
  for (unsigned Field : seq(I.getType()->getStructNumElements()))
    Result = B.CreateInsertValue(
        Result,
        buildLanes(
            B, Pairs.size(),
            [&](unsigned N) { return B.CreateExtractValue(Pairs[N], Field); }),
        Field);
  return Result;
}

/// Logic, or a choice between whole vectors, on operands that are in words.
static Value *splitAsWords(IRBuilderBase &B, Instruction &I) {
  const bool IsSelect = isa<SelectInst>(I);
  if (!isOddVector(I.getType()) ||
      !(IsSelect ? !I.getOperand(0)->getType()->isVectorTy()
                 : I.isBitwiseLogicOp() || isa<FreezeInst>(I)) ||
      !all_of(drop_begin(I.operands(), IsSelect),
              [](Value *V) { return isa<Constant>(V) || findWords(V); }))
    return nullptr;
  Instruction *New = I.clone();
  New->dropPoisonGeneratingFlags();
  New->mutateType(getWordsType(I.getType()));
  for (Use &Operand : drop_begin(New->operands(), IsSelect))
    Operand.set(getWords(B, Operand));
  return fromWords(B, B.Insert(New), I.getType());
}

static bool worksOnLanes(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isTriviallyScalarizable(Call->getIntrinsicID(), nullptr) ||
           isa<SaturatingInst, WithOverflowInst>(Call) ||
           is_contained(
               {Intrinsic::ptrmask, Intrinsic::sshl_sat, Intrinsic::ushl_sat},
               Call->getIntrinsicID());
  return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst,
             FreezeInst, GetElementPtrInst>(I);
}

static bool involves(const Instruction &I,
                     function_ref<bool(Type *)> IsWanted) {
  return IsWanted(I.getType()) ||
         (I.getType()->isStructTy() &&
          any_of(I.getType()->subtypes(), IsWanted)) ||
         any_of(I.operands(), [&](Value *V) { return IsWanted(V->getType()); });
}

/// No instruction computes on several pointers or bfloats. Changing the sign of
/// bfloats is logic on words.
static bool lacksVectorForm(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (isa<BitCastInst, UnaryOperator, SelectInst, FreezeInst>(I) ||
      (Call && is_contained({Intrinsic::fabs, Intrinsic::copysign},
                            Call->getIntrinsicID())))
    return false;
  return worksOnLanes(I) && involves(I, [](Type *Ty) {
           return Ty->isVectorTy() && (Ty->isPtrOrPtrVectorTy() ||
                                       Ty->getScalarType()->isBFloatTy());
         });
}

/// Changes only one word, if the vector is in words. Other inserts can stay.
static Value *insertIntoWords(IRBuilderBase &B, Instruction &I, unsigned Lane) {
  Value *Words = findWords(I.getOperand(0));
  const unsigned Width = I.getType()->getScalarSizeInBits(), At = Lane * Width;
  if (!Words || !Words->getType()->isIntOrIntVectorTy(32) || Width == 1 ||
      32 % Width)
    return nullptr;
  Value *Bits = B.CreateZExt(
      B.CreateBitCast(I.getOperand(1), B.getIntNTy(Width)), B.getInt32Ty());
  if (isa<UndefValue>(Bits))
    return I.getOperand(0);
  Value *Word = B.CreateAnd(getLane(B, Words, At / 32),
                            ~APInt::getBitsSet(32, At % 32, At % 32 + Width));
  Word = B.CreateOr(shiftLeft(B, Bits, At % 32), Word);
  if (Words->getType()->isVectorTy())
    Word = B.CreateInsertElement(Words, Word, B.getInt32(At / 32));
  return fromWords(B, Word, I.getType());
}

static Value *splitMove(IRBuilderBase &B, Instruction &I) {
  Type *Ty = I.getType();
  switch (I.getOpcode()) {
  case Instruction::Load:
    return fromWords(
        B, buildPartialLoad(B, cast<LoadInst>(I), getWordsType(Ty), 0), Ty);
  case Instruction::Store:
    return buildPartialStore(B, cast<StoreInst>(I),
                             getWords(B, I.getOperand(0)), 0);
  case Instruction::BitCast:
    return fromWords(B, getWords(B, I.getOperand(0)), Ty);
  case Instruction::ExtractElement:
    return splitExtract(B, I.getOperand(0), I.getOperand(1));
  case Instruction::InsertElement:
    if (auto *Index = dyn_cast<ConstantInt>(I.getOperand(2)))
      return Index->uge(countLanes(&I))
                 ? PoisonValue::get(Ty)
                 : insertIntoWords(B, I, Index->getZExtValue());
    return buildLanes(B, countLanes(&I), [&](unsigned Lane) {
      Value *IsChosen = isLane(B, I.getOperand(2), Lane);
      return B.CreateSelect(IsChosen, I.getOperand(1),
                            getLane(B, I.getOperand(0), Lane));
    });
  case Instruction::ShuffleVector:
    return buildLanes(B, countLanes(&I), [&](unsigned Lane) -> Value * {
      int From = cast<ShuffleVectorInst>(I).getMaskValue(Lane);
      int Count = countLanes(I.getOperand(0));
      return From < 0 ? PoisonValue::get(Ty->getScalarType())
                      : getLane(B, I.getOperand(From / Count), From % Count);
    });
  default:
    // The calling convention takes the vector apart again.
    for (Use &Operand : I.operands())
      if (isOddVector(Operand->getType()) && isa<Instruction>(Operand))
        Operand.set(buildLanes(B, countLanes(Operand), [&](unsigned Lane) {
          return getLane(B, Operand, Lane);
        }));
    return nullptr;
  }
}

static bool holdsOddVector(Type *Ty) {
  return isOddVector(Ty) || any_of(Ty->subtypes(), holdsOddVector);
}

static Value *splitInstruction(IRBuilderBase &B, Instruction &I);

/// A freeze or select of an aggregate is one of each field.
static Value *splitFieldByField(IRBuilderBase &B, Instruction &I) {
  Type *Ty = I.getType();
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Field :
       seq<unsigned>(Ty->isStructTy() ? Ty->getStructNumElements()
                                      : Ty->getArrayNumElements())) {
    Instruction *New = I.clone();
    New->dropPoisonGeneratingFlags();
    New->mutateType(ExtractValueInst::getIndexedType(Ty, Field));
    for (Use &Operand : drop_begin(New->operands(), isa<SelectInst>(I)))
      Operand.set(B.CreateExtractValue(Operand, Field));
    Value *Split = splitInstruction(B, *B.Insert(New));
    Result = B.CreateInsertValue(Result, Split ? Split : New, Field);
  }
  return Result;
}

static Value *splitInstruction(IRBuilderBase &B, Instruction &I) {
  if (isa<FreezeInst, SelectInst>(I) && I.getType()->isAggregateType())
    return holdsOddVector(I.getType()) ? splitFieldByField(B, I) : nullptr;
  if (auto *Field = dyn_cast<ExtractValueInst>(&I))
    return FindInsertedValue(Field->getAggregateOperand(), Field->getIndices());
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call &&
      Call->getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
    return splitReduction(B, *Call);
  if (!involves(I, isOddVector) && !lacksVectorForm(I))
    return nullptr;
  if (isa<BitCastInst>(I) || !worksOnLanes(I))
    return splitMove(B, I);
  Value *Whole = splitAsWords(B, I);
  return Whole ? Whole : splitLaneByLane(B, I);
}

bool llvm::splitOddVectors(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    for (PHINode &Phi : make_early_inc_range(BB.phis()))
      if (isOddVector(Phi.getType()) && Phi.getNumOperands()) {
        splitVectorPhi(Phi);
        Changed = true;
      }
  return rewriteInstructions(F, splitInstruction) || Changed;
}

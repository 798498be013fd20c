//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The table has each operation alone, between arguments and a return. This
/// file takes off what the neighbours of a real one absorb.
///
/// A vectorizer asks about operations that do not exist yet. Only a few have an
/// instruction for several lanes. The rest are split again, which gains nothing
/// and can hide what the scalars would have fused with. So those cost no less
/// than their lanes do.
///
//===----------------------------------------------------------------------===//

#include "GCNCostModel.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace PatternMatch;
using TTI = TargetTransformInfo;

static LanewiseOptimization
    CostModel("cost-model",
              "AMDGPU: an operation costs what the back end emits for it");

namespace {

enum Element : uint8_t { I8, I16, I32, I64, I128, F16, BF16, F32, F64 };

enum Form : uint8_t {
  Plain = 0,
  Flushing = 1,
  Approximate = 2,
  NoNaNs = 4,
  Reassociated = 6,
  ByConstant = 8,
  ByPowerOf2 = 10,
  Splat = 12,
  Reverse = 14,
};

enum GPUFamily { GFX90A, GFX942, GFX950, GFX1030, GFX11, GFX12, NumFamilies };

/// By family, then for 1, 2 and 4 lanes, the instructions and the issue slots.
using Costs = std::array<uint16_t, NumFamilies * 3 * 2>;

struct Row {
  uint64_t Key;
  Costs Values;
};

} // namespace

static constexpr unsigned intrinsic(Intrinsic::ID ID) {
  return Instruction::OtherOpsEnd + ID;
}

static constexpr uint64_t makeKey(unsigned Operation, unsigned Form,
                                  Element From, Element To) {
  return uint64_t(Operation) << 16 | Form << 8 | From << 4 | To;
}

static const Costs *findRow(uint64_t Key) {
  static constexpr Row Rows[] = {
#define ROW(OPERATION, FORM, FROM, TO, ...)                                    \
  {makeKey(OPERATION, FORM, FROM, TO), {__VA_ARGS__}},
#include "GCNCostTable.def"
#undef ROW
  };
  static const auto Index = [] {
    DenseMap<uint64_t, const Costs *> Map(std::size(Rows));
    for (const Row &R : Rows)
      Map[R.Key] = &R.Values;
    return Map;
  }();
  return Index.lookup(Key);
}

/// An odd width costs about as much as the next that has a row.
static std::optional<Element> getElement(Type *Ty) {
  Ty = Ty->getScalarType();
  if (Ty->is16bitFPTy())
    return Ty->isHalfTy() ? F16 : BF16;
  if (Ty->isFloatTy() || Ty->isDoubleTy())
    return Ty->isFloatTy() ? F32 : F64;
  if (!Ty->isIntegerTy() || Ty->isIntegerTy(1) ||
      Ty->getIntegerBitWidth() > 128)
    return std::nullopt;
  return Element(I8 + Log2_32_Ceil(divideCeil(Ty->getIntegerBitWidth(), 8)));
}

static unsigned countLanes(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

static std::optional<unsigned> getFamily(const GCNSubtarget &ST) {
  if (!CostModel.isEnabled() || ST.hasGFX1250Insts())
    return std::nullopt;
  if (ST.hasGFX90AInsts())
    return ST.hasGFX950Insts() ? GFX950 : ST.hasGFX940Insts() ? GFX942 : GFX90A;
  if (ST.getGeneration() >= AMDGPUSubtarget::GFX11)
    return ST.getGeneration() == AMDGPUSubtarget::GFX11 ? GFX11 : GFX12;
  return ST.hasGFX10_3Insts() ? std::optional<unsigned>(GFX1030) : std::nullopt;
}

struct GCNCostModel::Query {
  unsigned Operation;
  Form Variant;
  Type *From, *To;
  Kind K;
};

GCNCostModel::GCNCostModel(const GCNSubtarget &ST, const Function &F)
    : ST(ST), DL(F.getDataLayout()), Family(getFamily(ST)),
      FlushesDenormals(F.getDenormalMode(APFloat::IEEEsingle()) ==
                       DenormalMode::getPreserveSign()) {}

GCNCostModel::Answer GCNCostModel::look(const Query &Q) const {
  std::optional<Element> From = getElement(Q.From), To = getElement(Q.To);
  if (!Family || !From || !To || Q.From->isScalableTy())
    return std::nullopt;
  const Costs *Found = nullptr;
  for (unsigned Variant :
       {unsigned(Q.Variant | FlushesDenormals), unsigned(Q.Variant),
        unsigned(Q.Variant == ByPowerOf2 ? ByConstant : Plain), 0U})
    if (!Found)
      Found = findRow(makeKey(Q.Operation, Variant, *From, *To));
  if (!Found)
    return std::nullopt;
  auto Get = [&](unsigned Column) -> int64_t {
    return (*Found)[(*Family * 3 + Column) * 2 + (Q.K != TTI::TCK_CodeSize)];
  };
  const int64_t Lanes = countLanes(Q.From);
  if (Lanes <= 2)
    return Get(Lanes - 1);
  // Each further pair adds what the second did.
  return Get(1) +
         divideCeil((Lanes - 2) * std::max<int64_t>(Get(2) - Get(1), 0), 2);
}

/// Whether the result of \p I is returned, as in the table.
static bool isReturned(const Instruction *I) {
  return I && I->hasOneUse() && isa<ReturnInst>(I->user_back());
}

/// Whether a question about \p Ty is a vectorizer's, and not about \p I itself.
static bool isNewVector(Type *Ty, const Instruction *I) {
  return Ty->isVectorTy() && (!I || !(I->getType()->isVectorTy() ||
                                      any_of(I->operands(), [&](Value *V) {
                                        return V->getType() == Ty;
                                      })));
}

static bool isFMA(const Value *V) {
  return match(V, m_CombineOr(m_Intrinsic<Intrinsic::fma>(),
                              m_Intrinsic<Intrinsic::fmuladd>()));
}

/// Such a product takes one slot, where a full one may take four.
static bool isProductOf24Bits(Type *Ty, ArrayRef<const Value *> Factors,
                              const DataLayout &DL) {
  return Ty->isIntegerTy(32) && !Factors.empty() &&
         all_of(Factors, [&](const Value *V) {
           return V->getType() == Ty && ComputeMaxSignificantBits(V, DL) <= 24;
         });
}

/// Whether \p I becomes part of another instruction.
bool GCNCostModel::isFused(const Instruction &I) const {
  Type *Ty = I.getType();
  const Instruction *User = I.hasOneUse() ? I.user_back() : nullptr;
  switch (I.getOpcode()) {
  case Instruction::FMul:
    return User && !Ty->getScalarType()->isBFloatTy() &&
           is_contained({Instruction::FAdd, Instruction::FSub},
                        User->getOpcode()) &&
           I.hasAllowContract() && User->hasAllowContract();
  case Instruction::FPExt: // v_fma_mix takes and gives halves.
    return Ty->isFloatTy() && I.getOperand(0)->getType()->isHalfTy() &&
           !I.use_empty() && all_of(I.users(), isFMA);
  case Instruction::FPTrunc:
    return Ty->isHalfTy() && isFMA(I.getOperand(0)) &&
           I.getOperand(0)->getType()->isFloatTy();
  case Instruction::ZExt:
  case Instruction::SExt: // A load of less than a word extends it.
    return Ty->isIntegerTy(32) && isa<LoadInst>(I.getOperand(0));
  default: // A sign is a modifier of an operand.
    return (match(&I, m_FNeg(m_Value())) || match(&I, m_FAbs(m_Value()))) &&
           !Ty->getScalarType()->isBFloatTy() &&
           none_of(I.users(), IsaPred<ReturnInst, StoreInst, PHINode>);
  }
}

GCNCostModel::Answer GCNCostModel::lookInContext(const Query &Q,
                                                 const Instruction *I) const {
  Answer Whole = look(Q);
  if (!Whole)
    return Whole;
  if (!isNewVector(Q.From, I))
    return I && isFused(*I) ? 0 : Whole;
  InstructionCost Lanes =
      *look({Q.Operation, Q.Variant, Q.From->getScalarType(),
             Q.To->getScalarType(), Q.K}) *
      countLanes(Q.From);
  // A packed instruction at least halves the cost. A packed fmul fuses too.
  if (*Whole * 2 <= Lanes + 1 && Q.From == Q.To)
    return I && I->getOpcode() == Instruction::FMul && isFused(*I) ? 0 : Whole;
  return std::max(*Whole, Lanes) + 1;
}

static Form getForm(FastMathFlags Flags) {
  return Flags.approxFunc() ? Approximate : Plain;
}

GCNCostModel::Answer GCNCostModel::getArithmetic(
    unsigned Opcode, Type *Ty, Kind K, TTI::OperandValueInfo Right,
    ArrayRef<const Value *> Operands, const Instruction *I) const {
  // IndVarSimplify asks this before it widens a counter. A counter is scalar,
  // where the sum takes two instructions even if a vector one exists.
  if (Family && !I && Opcode == Instruction::Add && Ty->isIntegerTy(64))
    return 2;
  if (Family && Opcode == Instruction::Mul &&
      isProductOf24Bits(Ty, Operands, DL))
    return 1;
  Form Variant = Plain;
  if (Ty->isFPOrFPVectorTy())
    Variant = isa_and_nonnull<FPMathOperator>(I)
                  ? getForm(I->getFastMathFlags())
                  : Plain;
  else if (Right.isConstant())
    Variant = Right.isPowerOf2() ? ByPowerOf2 : ByConstant;
  return lookInContext({Opcode, Variant, Ty, Ty, K}, I);
}

GCNCostModel::Answer GCNCostModel::getCast(unsigned Opcode, Type *To,
                                           Type *From, Kind K,
                                           const Instruction *I) const {
  return lookInContext({Opcode, Plain, From, To, K}, I);
}

GCNCostModel::Answer
GCNCostModel::getCompareOrSelect(unsigned Opcode, Type *Ty, Kind K,
                                 const Instruction *I) const {
  if (!Family || !getElement(Ty))
    return std::nullopt;
  const unsigned Lanes = countLanes(Ty), Penalty = isNewVector(Ty, I);
  if (Opcode != Instruction::Select) {
    // Returning a boolean takes a select for each lane.
    Answer Cost = look({Opcode, Plain, Ty, Ty, K});
    return !Cost || isReturned(I)
               ? Cost
               : std::max<InstructionCost>(*Cost - Lanes, 1) + Penalty;
  }
  const Value *Condition =
      isa_and_nonnull<SelectInst>(I) ? I->getOperand(0) : nullptr;
  const bool IsWhole =
      Condition && !Penalty && !Condition->getType()->isVectorTy();
  const unsigned Bits = Ty->getScalarSizeInBits();
  const unsigned Words = IsWhole && Bits >= 16 ? divideCeil(Lanes * Bits, 32)
                                               : Lanes * divideCeil(Bits, 32);
  // An argument is a bit in a VGPR, which a mask and a compare make a
  // condition.
  const unsigned Conditions = isa_and_nonnull<Argument>(Condition)
                                  ? countLanes(Condition->getType())
                                  : 0;
  const unsigned Packing =
      !IsWhole && Bits == 16 && !ST.useRealTrue16Insts() ? Lanes / 2 * 2 : 0;
  return Words + 2 * Conditions + Packing + Penalty;
}

/// Only the result of another operation is known to need no quieting.
static bool needsNoQuieting(const IntrinsicCostAttributes &Call) {
  return Call.getFlags().noNaNs() ||
         (!Call.getArgs().empty() &&
          all_of(Call.getArgs(),
                 IsaPred<Constant, BinaryOperator, IntrinsicInst, CastInst>));
}

GCNCostModel::Answer
GCNCostModel::getIntrinsic(const IntrinsicCostAttributes &Call, Kind K) const {
  if (Call.getArgTypes().empty())
    return std::nullopt;
  const Intrinsic::ID ID = Call.getID();
  Type *From = Call.getArgTypes().front(), *To = nullptr;
  Form Variant = getForm(Call.getFlags());
  switch (ID) {
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    To = Call.getReturnType();
    break;
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    From = Call.getArgTypes().back();
    Variant = Call.getFlags().allowReassoc() ? Reassociated : Plain;
    break;
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    if (Call.getArgs().size() == 3 && isa<Constant>(Call.getArgs().back()))
      Variant = ByConstant;
    break;
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum:
    Variant = needsNoQuieting(Call) ? NoNaNs : Plain;
    break;
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    Variant = Call.getFlags().noNaNs() ? NoNaNs : Plain;
    break;
  default:
    break;
  }
  return lookInContext({intrinsic(ID), Variant, From, To ? To : From, K},
                       Call.getInst());
}

/// The table would credit the vector with steps that fuse in threes. The
/// scalars do that too, or fuse with what they add up, which saves about half
/// the steps.
static GCNCostModel::Answer forEachLane(GCNCostModel::Answer Step, Type *Ty) {
  if (!Step)
    return Step;
  const unsigned Unpacking = Ty->getScalarSizeInBits() < 32;
  return (*Step * 3 + Unpacking) * countLanes(Ty) / 2;
}

GCNCostModel::Answer
GCNCostModel::getNewReduction(unsigned Opcode, VectorType *Ty, Kind K) const {
  Type *Lane = Ty->getElementType();
  return forEachLane(look({Opcode, Plain, Lane, Lane, K}), Ty);
}

GCNCostModel::Answer GCNCostModel::getNewMinMaxReduction(Intrinsic::ID ID,
                                                         VectorType *Ty,
                                                         FastMathFlags Flags,
                                                         Kind K) const {
  Type *Lane = Ty->getElementType();
  return forEachLane(
      look({intrinsic(ID), Flags.noNaNs() ? NoNaNs : Plain, Lane, Lane, K}),
      Ty);
}

/// Whether \p Index varies, but is a constant in each iteration of \p L and of
/// the loops around it.
static bool isFunctionOfCounters(Value *Index, const Loop &L,
                                 ScalarEvolution &SE) {
  if (L.isLoopInvariant(Index))
    return false;
  auto IsCounter = [&](Value *V) {
    if (!isa<PHINode>(V) || !V->getType()->isIntegerTy())
      return false;
    const auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V));
    return Counter && all_of(Counter->operands(), IsaPred<SCEVConstant>);
  };
  SmallVector<Value *, 8> Leaves = {Index};
  for (unsigned Budget = 32; !Leaves.empty() && Budget; --Budget) {
    Value *V = Leaves.pop_back_val();
    if (isa<BinaryOperator, CastInst>(V))
      append_range(Leaves, cast<Instruction>(V)->operand_values());
    else if (!isa<ConstantInt>(V) && !IsCounter(V))
      return false;
  }
  return Leaves.empty();
}

GCNCostModel::Answer GCNCostModel::getLaneAccess(unsigned Opcode, Type *Ty,
                                                 unsigned Index, Kind K,
                                                 const Value *Inserted) const {
  if (!Family || !getElement(Ty))
    return std::nullopt;
  if (Index == ~0U)
    return look({Opcode, Plain, Ty, Ty, K});
  // A lane that starts a register can be read in place. Writing one is a move,
  // except that a new vector starts wherever its first lane is.
  if (Opcode == Instruction::InsertElement) {
    const auto *Source = dyn_cast_or_null<Instruction>(Inserted);
    const unsigned Unfusing = Source && isFused(*Source);
    return (Index != 0 || !isPackedPair(Ty)) + Unfusing;
  }
  return Index * Ty->getScalarSizeInBits() % 32 != 0;
}

/// Integers are left out, since their logic has no op_sel.
bool GCNCostModel::isPackedPair(Type *Ty) const {
  Type *Lane = Ty->getScalarType();
  return countLanes(Ty) == 2 &&
         (Lane->isHalfTy() || (Lane->isFloatTy() && ST.hasPackedFP32Ops()));
}

bool GCNCostModel::isFreeSplat(ArrayRef<int> Mask, Type *Ty,
                               const Instruction *I) const {
  // op_sel gives both halves of a packed instruction the same lane.
  return Family && !Mask.empty() && all_equal(Mask) && isPackedPair(Ty) &&
         !isReturned(I);
}

unsigned GCNCostModel::getIndexingCost(const Loop &L,
                                       ScalarEvolution &SE) const {
  if (!Family)
    return 0;
  InstructionCost Cost = 0;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if (!isa<InsertElementInst, ExtractElementInst>(I))
        continue;
      if (isFunctionOfCounters(I.getOperand(I.getNumOperands() - 1), L, SE))
        Cost += getLaneAccess(I.getOpcode(), I.getOperand(0)->getType(), ~0U,
                              TTI::TCK_CodeSize)
                    .value_or(0);
    }
  return Cost.getValue();
}

GCNCostModel::Answer GCNCostModel::getShuffle(const Instruction *I,
                                              Kind K) const {
  const auto *Shuffle = dyn_cast_or_null<ShuffleVectorInst>(I);
  if (!Shuffle || Shuffle->changesLength())
    return std::nullopt;
  const Form Variant = Shuffle->isZeroEltSplat() ? Splat
                       : Shuffle->isReverse()    ? Reverse
                                                 : Plain;
  return look(
      {Instruction::ShuffleVector, Variant, I->getType(), I->getType(), K});
}

/// An instruction moves up to four words. The load and store vectorizer joins
/// neighbours anyway, so another vectorizer gains nothing by doing it first.
GCNCostModel::Answer GCNCostModel::getMemoryAccess(Type *Ty,
                                                   const Instruction *I) const {
  if (!Family || !getElement(Ty) || Ty->isScalableTy())
    return std::nullopt;
  if (isNewVector(Ty, I))
    return countLanes(Ty);
  return divideCeil(DL.getTypeStoreSize(Ty).getFixedValue(), 16);
}

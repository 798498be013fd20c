//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Floating-point operations, computed with APFloat rather than with the
/// emulator's arithmetic so that each checks the other.
///
//===----------------------------------------------------------------------===//

#include "Host/LaneOperations.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Operator.h"
#include <cmath>

using namespace llvm;
using namespace llvm::gpurun::host;

namespace {

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

/// Operands, read in the format that they share.
struct Floats {
  Inputs In;
  const fltSemantics &Format;

  APFloat operator[](unsigned I) const { return APFloat(Format, In[I]); }
};

using FloatOperation = std::function<Scalar(Floats)>;

} // namespace

static Scalar computed(const APFloat &Value) {
  return {Value.bitcastToAPInt(),
          Value.isNaN() ? Certainty::SomeNaN : Certainty::Exact};
}

static APFloat convert(APFloat Value, const fltSemantics &To) {
  bool Inexact;
  Value.convert(To, Nearest, &Inexact);
  return Value;
}

/// Computes in double precision, which is enough for the one more rounding of
/// a narrower square root to be correct.
static Scalar onHost(Floats F, double (*Function)(double, double)) {
  auto Operand = [&](unsigned I) {
    return convert(F[I], APFloat::IEEEdouble()).convertToDouble();
  };
  double Result = Function(Operand(0), Operand(F.In.Operands.size() - 1));
  return computed(convert(APFloat(Result), F.Format));
}

static FloatOperation arithmetic(unsigned Opcode, RoundingMode Mode = Nearest) {
  return [=](Floats F) {
    APFloat Result = F[0];
    if (Opcode == Instruction::FAdd)
      Result.add(F[1], Mode);
    else if (Opcode == Instruction::FSub)
      Result.subtract(F[1], Mode);
    else if (Opcode == Instruction::FMul)
      Result.multiply(F[1], Mode);
    else if (Opcode == Instruction::FDiv)
      Result.divide(F[1], Mode);
    else
      Result.mod(F[1]);
    return computed(Result);
  };
}

static FloatOperation fused(RoundingMode Mode) {
  return [=](Floats F) {
    APFloat Result = F[0];
    Result.fusedMultiplyAdd(F[1], F[2], Mode);
    return computed(Result);
  };
}

static FloatOperation toIntegral(RoundingMode Mode) {
  return [=](Floats F) {
    APFloat Result = F[0];
    Result.roundToIntegral(Mode);
    return computed(Result);
  };
}

/// Releases of LLVM differ on what minnum and maxnum do with a signalling NaN
/// and with zeros of both signs, so those results count as open.
static Scalar minMaxNum(Floats F, const APFloat &Result) {
  bool Zeros = F[0].isZero() && F[1].isZero() && F.In[0] != F.In[1];
  if (Zeros || F[0].isSignaling() || F[1].isSignaling())
    return exactIf(false, Result.bitcastToAPInt());
  return computed(Result);
}

/// Changes only the sign, so a NaN keeps what is known of its payload.
static Scalar withSign(Floats F, bool Negative) {
  Scalar Result = *F.In.Operands[0];
  Result.Bits.setBitVal(Result.Bits.getBitWidth() - 1, Negative);
  return Result;
}

static Scalar copySign(Floats F) {
  Scalar Result = withSign(F, F.In[1].isNegative());
  return F.In.isExact(1) ? Result : exactIf(false, Result.Bits);
}

static Scalar classify(Floats F) {
  auto Wanted = FPClassTest(F.In.value(1));
  bool SplitsNaNs = !(Wanted & fcSNan) != !(Wanted & fcQNan);
  return exactIf(F.In.isExact(0) || !SplitsNaNs,
                 APInt(1, (F[0].classify() & Wanted) != 0));
}

static FloatOperation toInteger(unsigned Width, bool Signed, bool Saturates,
                                RoundingMode Mode = RoundingMode::TowardZero) {
  return [=](Floats F) {
    APSInt Result(Width, !Signed);
    bool Exact;
    // APFloat saturates, and turns a NaN into zero.
    bool Fits =
        F[0].convertToInteger(Result, Mode, &Exact) != APFloat::opInvalidOp;
    return exactIf(Fits || Saturates, Result);
  };
}

static Scalar integerPower(Floats F) {
  double Base = convert(F[0], APFloat::IEEEdouble()).convertToDouble();
  APFloat Result(std::pow(Base, double(F.In[1].getSExtValue())));
  return exactIf(false, convert(Result, F.Format).bitcastToAPInt());
}

static Scalar fraction(Floats F) {
  APFloat Whole = F[0];
  Whole.roundToIntegral(RoundingMode::TowardZero);
  APFloat Part = F[0].isInfinity() ? APFloat::getZero(F.Format) : F[0] - Whole;
  return computed(APFloat::copySign(Part, F[0]));
}

static Scalar median(Floats F) {
  APFloat Result = maximumnum(minimumnum(F[0], F[1]),
                              minimumnum(maximumnum(F[0], F[1]), F[2]));
  bool AnyNaN = F[0].isNaN() || F[1].isNaN() || F[2].isNaN();
  return exactIf(!AnyNaN && !Result.isZero(), Result.bitcastToAPInt());
}

static FloatOperation intrinsic(unsigned ID, unsigned Width) {
#define OPERATION(NAME, ...)                                                   \
  case Intrinsic::NAME:                                                        \
    return [](Floats F) { return __VA_ARGS__; }
  switch (ID) {
    OPERATION(fabs, withSign(F, false));
    OPERATION(copysign, copySign(F));
    OPERATION(canonicalize, computed(F[0]));
    OPERATION(minnum, minMaxNum(F, minimumnum(F[0], F[1])));
    OPERATION(maxnum, minMaxNum(F, maximumnum(F[0], F[1])));
    OPERATION(minimum, computed(minimum(F[0], F[1])));
    OPERATION(maximum, computed(maximum(F[0], F[1])));
    OPERATION(minimumnum, computed(minimumnum(F[0], F[1])));
    OPERATION(maximumnum, computed(maximumnum(F[0], F[1])));
    OPERATION(sqrt, onHost(F, [](double X, double) { return std::sqrt(X); }));
    OPERATION(ldexp, computed(scalbn(
                         F[0], F.In[1].sext(128).truncSSat(20).getSExtValue(),
                         Nearest)));
    OPERATION(powi, integerPower(F));
    OPERATION(is_fpclass, classify(F));
    OPERATION(amdgcn_class, classify(F));
    OPERATION(amdgcn_fmed3, median(F));
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return fused(Nearest);
  case Intrinsic::floor:
    return toIntegral(RoundingMode::TowardNegative);
  case Intrinsic::ceil:
    return toIntegral(RoundingMode::TowardPositive);
  case Intrinsic::trunc:
    return toIntegral(RoundingMode::TowardZero);
  case Intrinsic::round:
    return toIntegral(RoundingMode::NearestTiesToAway);
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return toIntegral(Nearest);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return toInteger(Width, ID == Intrinsic::fptosi_sat, /*Saturates=*/true);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return toInteger(Width, /*Signed=*/true, /*Saturates=*/false, Nearest);
  case Intrinsic::lround:
  case Intrinsic::llround:
    return toInteger(Width, /*Signed=*/true, /*Saturates=*/false,
                     RoundingMode::NearestTiesToAway);
  default:
    return nullptr;
  }
#undef OPERATION
}

/// The intrinsics whose accuracy is the target's choice. \p Name is what
/// follows the target's prefix, as "ex2.approx.f" does "llvm.nvvm.".
static FloatOperation approximation(StringRef Name, bool IsAMDGPU) {
#define FUNCTION(...)                                                          \
  [](double X, [[maybe_unused]] double Y) { return __VA_ARGS__; }
  using HostFunction = double (*)(double, double);
  // AMDGPU's own sin and cos take whole turns, and its log is to base 2.
  HostFunction Function =
      StringSwitch<HostFunction>(Name.split('.').first)
          .Case("sin", IsAMDGPU ? +FUNCTION(std::sin(X * 2 * numbers::pi))
                                : +FUNCTION(std::sin(X)))
          .Case("cos", IsAMDGPU ? +FUNCTION(std::cos(X * 2 * numbers::pi))
                                : +FUNCTION(std::cos(X)))
          .Case("log",
                IsAMDGPU ? +FUNCTION(std::log2(X)) : +FUNCTION(std::log(X)))
          .Cases({"log2", "lg2"}, FUNCTION(std::log2(X)))
          .Case("log10", FUNCTION(std::log10(X)))
          .Case("exp", FUNCTION(std::exp(X)))
          .Cases({"exp2", "ex2"}, FUNCTION(std::exp2(X)))
          .Case("exp10", FUNCTION(std::pow(10, X)))
          .Case("pow", FUNCTION(std::pow(X, Y)))
          .Case("tanh", FUNCTION(std::tanh(X)))
          .Case("sqrt", FUNCTION(std::sqrt(X)))
          .Cases({"rsq", "rsqrt"}, FUNCTION(1 / std::sqrt(X)))
          .Case("rcp", FUNCTION(1 / X))
          .Cases({"div", "fdiv"}, FUNCTION(X / Y))
          .Default(nullptr);
#undef FUNCTION
  bool IsHelper = IsAMDGPU && Name.starts_with("div.");
  if (!Function || IsHelper)
    return nullptr;
  return [=](Floats F) { return exactIf(false, onHost(F, Function).Bits); };
}

/// NVVM's operations with a rounding mode in their name, such as "add.rz.f".
static FloatOperation roundedByName(StringRef Name) {
  auto [Operation, Rest] = Name.split('.');
  auto [Rounding, Format] = Rest.split('.');
  RoundingMode Mode = StringSwitch<RoundingMode>(Rounding)
                          .Case("rn", Nearest)
                          .Case("rz", RoundingMode::TowardZero)
                          .Case("rm", RoundingMode::TowardNegative)
                          .Case("rp", RoundingMode::TowardPositive)
                          .Default(RoundingMode::Invalid);
  if (Mode == RoundingMode::Invalid || Format.contains('.'))
    return nullptr;
  return StringSwitch<FloatOperation>(Operation)
      .Case("add", arithmetic(Instruction::FAdd, Mode))
      .Case("mul", arithmetic(Instruction::FMul, Mode))
      .Case("div", arithmetic(Instruction::FDiv, Mode))
      .Case("fma", fused(Mode))
      .Default(nullptr);
}

static FloatOperation call(const IntrinsicInst &I) {
  if (FloatOperation Known =
          intrinsic(I.getIntrinsicID(), I.getType()->getScalarSizeInBits()))
    return Known;
  if (any_of(I.args(), [&](Value *V) { return V->getType() != I.getType(); }))
    return nullptr;
  StringRef Name = I.getCalledFunction()->getName().drop_front(strlen("llvm."));
  if (Name.consume_front("nvvm."))
    if (FloatOperation Rounded = roundedByName(Name))
      return Rounded;
  bool IsAMDGPU = Name.consume_front("amdgcn.");
  return approximation(Name, IsAMDGPU);
}

static FloatOperation fromFloat(const Instruction &I) {
  Type *Result = I.getType()->getScalarType();
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return call(*Call);
  if (I.isBinaryOp())
    return arithmetic(I.getOpcode());
  switch (I.getOpcode()) {
  case Instruction::FNeg:
    return [](Floats F) { return withSign(F, !F.In[0].isNegative()); };
  case Instruction::FCmp:
    return [Predicate = cast<FCmpInst>(I).getPredicate()](Floats F) -> Scalar {
      return {APInt(1, FCmpInst::compare(F[0], F[1], Predicate))};
    };
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return [=](Floats F) {
      return computed(convert(F[0], Result->getFltSemantics()));
    };
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return toInteger(Result->getIntegerBitWidth(), isa<FPToSIInst>(I),
                     /*Saturates=*/false);
  default:
    return nullptr;
  }
}

/// Flushes a denormal if \p Flushes, and opens the values that the flags of \p
/// I rule out. \p Value is one element of an operand or result of type \p T.
static void applyModes(Scalar &Value, Type *T, const Instruction &I,
                       bool Flushes) {
  if (!T->isFPOrFPVectorTy())
    return;
  APFloat Float(T->getScalarType()->getFltSemantics(), Value.Bits);
  if (Flushes && Float.isDenormal())
    Value = exactIf(false,
                    Value.Bits & APInt::getSignMask(Value.Bits.getBitWidth()));
  if (isa<FPMathOperator>(I) && ((I.hasNoNaNs() && Float.isNaN()) ||
                                 (I.hasNoInfs() && Float.isInfinity()) ||
                                 (I.hasNoSignedZeros() && Float.isZero())))
    Value.Known = Certainty::Unknown;
}

static bool flushesDenormals(const Instruction &I, Type *T) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool KeepsBits = Call ? is_contained({Intrinsic::fabs, Intrinsic::copysign,
                                        Intrinsic::is_fpclass},
                                       Call->getIntrinsicID())
                        : I.getOpcode() == Instruction::FNeg;
  if (KeepsBits || !T->isFPOrFPVectorTy())
    return false;
  return I.getFunction()
      ->getDenormalMode(T->getScalarType()->getFltSemantics())
      .outputsAreZero();
}

/// Adds the effects of fast-math flags and of the function's denormal mode.
static LaneOperation withModes(const Instruction &I, LaneOperation Operation) {
  FastMathFlags Flags;
  if (isa<FPMathOperator>(I))
    Flags = I.getFastMathFlags();
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool Loose = Flags.allowReassoc() || Flags.allowContract() ||
               Flags.allowReciprocal() || Flags.approxFunc() ||
               I.hasMetadata(LLVMContext::MD_fpmath) ||
               (Call && Call->getIntrinsicID() == Intrinsic::fmuladd);
  bool FlushIn = flushesDenormals(I, I.getOperand(0)->getType());
  bool FlushOut = flushesDenormals(I, I.getType());
  if (!Loose && !FlushIn && !FlushOut && Flags.none())
    return Operation;
  return [=, &I](Inputs In) {
    Scalars Copies;
    for (auto [N, Operand] : enumerate(In.Operands))
      applyModes(Copies.emplace_back(*Operand), I.getOperand(N)->getType(), I,
                 FlushIn);
    auto Pointers = to_vector_of<const Scalar *, 4>(make_pointer_range(Copies));
    Scalar Result = apply(Operation, {Pointers});
    applyModes(Result, I.getType(), I, FlushOut);
    return Loose ? exactIf(false, Result.Bits) : Result;
  };
}

static LaneOperation inFormat(Type *T, FloatOperation Operation) {
  if (!Operation)
    return nullptr;
  const fltSemantics &Format = T->getScalarType()->getFltSemantics();
  return [&Format, Operation](Inputs In) { return Operation({In, Format}); };
}

LaneOperation gpurun::host::floatOperation(const Instruction &I) {
  if (isa<SIToFPInst, UIToFPInst>(I))
    return [&I](Inputs In) {
      APFloat Result(I.getType()->getScalarType()->getFltSemantics());
      Result.convertFromAPInt(In[0], isa<SIToFPInst>(I), Nearest);
      bool Broken = I.hasPoisonGeneratingFlags() && In[0].isNegative();
      return exactIf(!Broken, Result.bitcastToAPInt());
    };
  if (!I.getNumOperands() || !I.getOperand(0)->getType()->isFPOrFPVectorTy())
    return nullptr;
  LaneOperation Operation = inFormat(I.getOperand(0)->getType(), fromFloat(I));
  return Operation ? withModes(I, Operation) : nullptr;
}

LaneOperation gpurun::host::floatCombiningOperation(unsigned Opcode,
                                                    unsigned IntrinsicID,
                                                    Type *T) {
  return inFormat(T,
                  IntrinsicID ? intrinsic(IntrinsicID, 0) : arithmetic(Opcode));
}

std::array<LaneOperation, 2> gpurun::host::floatPair(const IntrinsicInst &I) {
  std::array<FloatOperation, 2> Parts;
  if (I.getIntrinsicID() == Intrinsic::modf)
    Parts = {fraction, toIntegral(RoundingMode::TowardZero)};
  else if (I.getIntrinsicID() == Intrinsic::sincos)
    Parts = {approximation("sin", false), approximation("cos", false)};
  else
    return {};
  Type *T = I.getArgOperand(0)->getType();
  return {inFormat(T, Parts[0]), inFormat(T, Parts[1])};
}

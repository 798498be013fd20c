//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Floating-point arithmetic.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include "llvm/ADT/FloatingPointMode.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

using Word = uint64_t;

void ptx::takeFloatMode(Decoder &D, Type T) {
  FloatMode &Mode = D.F.Mode;
  Mode.FlushInputs = Mode.FlushOutputs = D.take("ftz");
  // Only doubles keep a NaN's payload.
  Mode.NaNs = T == F64 ? NaNStyle::Propagate : NaNStyle::AllOnes;
}

bool ptx::takeRounding(Decoder &D) {
  std::optional<unsigned> Direction = D.takeAny({"rn", "rp", "rm", "rz"});
  D.F.Mode.Round = Rounding(Direction.value_or(0));
  return Direction.has_value();
}

static Type takeFloat(Decoder &D) {
  Type T = D.F.T = D.F.From = D.takeType();
  D.require(T.isHalf() || T.isFloat(FloatFormat::F32) || T == F64);
  takeFloatMode(D, T);
  return T;
}

/// An operation on a whole instruction's operands, from one on elements.
template <auto Op, typename... Operands> static auto elementwise() {
  return [](Form F, Operands... Values) {
    auto OnElement = [F](Operands... Elements) {
      return clampFloat(F, Op(F.T.Format, Elements..., F.Mode));
    };
    return perElement(F.T, OnElement, Values...);
  };
}

/// Takes the modifiers of add, sub, mul and fma. Returns whether the operands
/// but the last are halves, to be widened to the f32 of the result.
static bool takeArithmetic(Decoder &D, bool NeedsRounding) {
  Type T = takeFloat(D);
  D.require(takeRounding(D) || !NeedsRounding);
  D.require(!T.isHalf() || D.F.Mode.Round == Rounding::NearestEven);
  D.require(T != F64 || !D.F.Mode.FlushInputs);
  D.F.Saturate = T != F64 && D.take("sat");
  if (T != F32 || !D.hasFloatType())
    return false;
  D.F.From = D.takeType();
  D.require(D.F.From.isHalf() && D.F.From.Count == 1);
  return true;
}

static Word widen(Form F, Word Half) {
  return floatConvert(FloatFormat::F32, F.From.Format, Half, {});
}

/// Whether nothing but the arithmetic itself is left to do. Kernels spend most
/// of their time in such instructions, so they get handlers of their own.
static bool isOrdinaryF32(Form F) {
  return F.T == F32 && F.Mode.Round == Rounding::NearestEven &&
         !F.Mode.FlushInputs && !F.Saturate;
}
constexpr FloatMode OrdinaryMode = {Rounding::NearestEven, false, false,
                                    NaNStyle::AllOnes};

template <auto Op> static void decodeBinary(Decoder &D) {
  if (takeArithmetic(D, /*NeedsRounding=*/false)) {
    D.require(D.opcode() != "mul");
    return D.compute(F32, {D.F.From, F32}, [](Form F, Word A, Word B) {
      return clampFloat(F, Op(FloatFormat::F32, widen(F, A), B, F.Mode));
    });
  }
  Type T = D.F.T;
  if (isOrdinaryF32(D.F))
    return D.compute(T, {T, T}, [](Form, Word A, Word B) {
      return Op(FloatFormat::F32, A, B, OrdinaryMode);
    });
  D.compute(T, {T, T}, elementwise<Op, Word, Word>());
}

static void decodeFma(Decoder &D) {
  if (takeArithmetic(D, /*NeedsRounding=*/true))
    return D.compute(
        F32, {D.F.From, D.F.From, F32}, [](Form F, Word A, Word B, Word C) {
          return clampFloat(F, floatFma(FloatFormat::F32, widen(F, A),
                                        widen(F, B), C, F.Mode));
        });
  Type T = D.F.T;
  D.F.Relu = T.isHalf() && D.take("relu");
  if (isOrdinaryF32(D.F))
    return D.compute(T, {T, T, T}, [](Form, Word A, Word B, Word C) {
      return floatFma(FloatFormat::F32, A, B, C, OrdinaryMode);
    });
  D.compute(T, {T, T, T}, elementwise<floatFma, Word, Word, Word>());
}

static Type takeSingleOrDouble(Decoder &D) {
  Type T = takeFloat(D);
  D.require(T == F32 || T == F64);
  return T;
}

/// div.approx multiplies by a reciprocal, which is zero above 2^126.
static Word divideApproximately(FloatFormat Format, Word A, Word B,
                                FloatMode Mode) {
  if (std::fabs(toDouble(Format, B)) > 0x1p126)
    return floatMul(Format, A, B & signBit(Format), Mode);
  return floatDiv(Format, A, B, Mode);
}

static void decodeDiv(Decoder &D) {
  Type T = takeSingleOrDouble(D);
  D.I.Class = InstClass::Transcendental;
  if (T == F32 && D.take("approx"))
    return D.compute(T, {T, T}, elementwise<divideApproximately, Word, Word>());
  D.require((T == F32 && D.take("full")) || takeRounding(D));
  D.compute(T, {T, T}, elementwise<floatDiv, Word, Word>());
}

template <Approximation Function>
static Word approximate(FloatFormat Format, Word A, FloatMode Mode) {
  return floatApproximate(Function, Format, A, Mode);
}

/// The .approx.ftz.f64 forms see and produce only the high word.
template <Approximation Function>
static Word approximateHighWord(FloatFormat Format, Word A, FloatMode Mode) {
  constexpr Word HighWord = ~lowMask(32);
  Mode.NaNs = NaNStyle::AllOnes;
  return floatApproximate(Function, Format, A & HighWord, Mode) & HighWord;
}

template <Approximation Function> static void decodeApproximate(Decoder &D) {
  Type T = takeFloat(D);
  D.I.Class = InstClass::Transcendental;
  D.require(D.take("approx"));
  if (T == F64 && D.F.Mode.FlushInputs)
    D.compute(T, {T}, elementwise<approximateHighWord<Function>, Word>());
  else
    D.compute(T, {T}, elementwise<approximate<Function>, Word>());
  D.require(T != F64 || D.opcode() == "rcp" || D.opcode() == "rsqrt");
}

static Word reciprocal(FloatFormat Format, Word A, FloatMode Mode) {
  return floatDiv(Format, floatOne(Format), A, Mode);
}

static void decodeRcp(Decoder &D) {
  if (!takeRounding(D))
    return decodeApproximate<Approximation::Reciprocal>(D);
  Type T = takeSingleOrDouble(D);
  D.I.Class = InstClass::Transcendental;
  D.compute(T, {T}, elementwise<reciprocal, Word>());
}

static void decodeSqrt(Decoder &D) {
  Type T = takeSingleOrDouble(D);
  D.I.Class = InstClass::Transcendental;
  D.require((T == F32 && D.take("approx")) || takeRounding(D));
  D.compute(T, {T}, elementwise<floatSqrt, Word>());
}

template <auto Op>
static Word changeSign(FloatFormat Format, Word A, FloatMode Mode) {
  return Op(Format, flushInput(Format, A, Mode));
}

template <auto Op> static void decodeSignChange(Decoder &D) {
  Type T = takeFloat(D);
  D.compute(T, {T}, elementwise<changeSign<Op>, Word>());
}

static void decodeCopysign(Decoder &D) {
  Type T = takeSingleOrDouble(D);
  D.compute(T, {T, T}, [](Form F, Word Sign, Word Magnitude) {
    return bitSelect(signBit(F.T.Format), Sign, Magnitude);
  });
}

/// The bits of Form::Secondary for min and max.
constexpr uint8_t OfMagnitudes = 1, XorsSigns = 2;

template <auto Op> static Word choose(Form F, Word A, Word B) {
  FloatFormat Format = F.T.Format;
  Word Sign = F.Secondary & XorsSigns ? (A ^ B) & signBit(Format) : 0;
  if (F.Secondary & OfMagnitudes) {
    A = floatAbs(Format, A);
    B = floatAbs(Format, B);
  }
  Word Result = Op(Format, A, B, MinMaxNaN(F.Variant), F.Mode);
  return isNaN(Format, Result) ? Result : Result | Sign;
}

template <auto Op> static void decodeMinMax(Decoder &D) {
  Type T = takeFloat(D);
  D.F.Variant =
      uint8_t(D.take("NaN") ? MinMaxNaN::Propagate : MinMaxNaN::Ignore);
  D.F.Secondary = D.take("abs") * OfMagnitudes | D.take("xorsign") * XorsSigns;
  D.compute(T, {T, T}, [](Form F, Word A, Word B) {
    return perElement(
        F.T, [F](Word X, Word Y) { return choose<Op>(F, X, Y); }, A, B);
  });
  if (T != F32 || !D.hasMoreOperands())
    return;
  D.source(T);
  D.I.Run = perLane([](Form F, Word A, Word B, Word C) {
    return choose<Op>(F, choose<Op>(F, A, B), C);
  });
}

static void decodeTestp(Decoder &D) {
  // Zeros count as normal.
  static constexpr FPClassTest Classes[] = {
      fcFinite, fcInf, ~fcNan, fcNan, fcNormal | fcZero, fcSubnormal};
  D.F.Variant = D.takeOne(
      {"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  Type T = takeSingleOrDouble(D);
  D.compute(Pred, {T}, [](Form F, Word A) {
    return (floatClass(F.T.Format, A) & unsigned(Classes[F.Variant])) != 0;
  });
}

ArrayRef<OpcodeEntry> ptx::floatOpcodes() {
  static constexpr OpcodeEntry Table[] = {
      {"abs", decodeSignChange<floatAbs>},
      {"add", decodeBinary<floatAdd>},
      {"copysign", decodeCopysign},
      {"cos", decodeApproximate<Approximation::Cos>},
      {"div", decodeDiv},
      {"ex2", decodeApproximate<Approximation::Exp2>},
      {"fma", decodeFma},
      {"lg2", decodeApproximate<Approximation::Log2>},
      {"mad", decodeFma},
      {"max", decodeMinMax<floatMax>},
      {"min", decodeMinMax<floatMin>},
      {"mul", decodeBinary<floatMul>},
      {"neg", decodeSignChange<floatNeg>},
      {"rcp", decodeRcp},
      {"rsqrt", decodeApproximate<Approximation::ReciprocalSqrt>},
      {"sin", decodeApproximate<Approximation::Sin>},
      {"sqrt", decodeSqrt},
      {"sub", decodeBinary<floatSub>},
      {"tanh", decodeApproximate<Approximation::Tanh>},
      {"testp", decodeTestp},
  };
  return Table;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Conversions of values (cvt) and of addresses (cvta, isspacep).
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

using Word = uint64_t;

static bool takeIntegerRounding(Decoder &D) {
  std::optional<unsigned> Direction = D.takeAny({"rni", "rpi", "rmi", "rzi"});
  if (Direction)
    D.F.Mode.Round = Rounding(*Direction);
  return Direction.has_value();
}

static Handler decodeIntToInt(Decoder &D) {
  if (D.F.Saturate)
    return perLane([](Form F, Word A) {
      return F.T.asInt().saturate(F.From.asInt().value(A));
    });
  return perLane([](Form F, Word A) {
    return F.T.asInt().extend(F.From.asInt().extend(A));
  });
}

static Handler decodeIntToFloat(Decoder &D) {
  D.require(takeRounding(D) && D.F.T.isPlain());
  return perLane([](Form F, Word A) {
    IntType From = F.From.asInt();
    return clampFloat(
        F, intToFloat(F.T.Format, From.extend(A), From.Signed, F.Mode));
  });
}

static Handler decodeFloatToInt(Decoder &D) {
  D.require(takeIntegerRounding(D) && D.F.From.isPlain());
  return perLane([](Form F, Word A) {
    IntType To = F.T.asInt();
    // A NaN gives zero, unless either type has 64 bits.
    if ((To.Bits == 64 || F.From == F64) && isNaN(F.From.Format, A))
      return To.extend(Word(1) << (To.Bits - 1));
    return floatToInt(F.From.Format, A, To.Bits, To.Signed, F.Mode);
  });
}

static Word convertElement(Form F, Word A) {
  // The 6-bit formats are padded to a byte.
  if (F.From.Count == 2)
    A &= lowMask(bitWidth(F.From.Format));
  return clampFloat(F, floatConvert(F.T.Format, F.From.Format, A, F.Mode,
                                    Overflow(F.Variant)));
}

static Word convertPair(Form F, Word High, Word Low) {
  return convertElement(F, High) << F.T.elementBits() | convertElement(F, Low);
}

static Handler decodeFloatToFloat(Decoder &D) {
  Form &F = D.F;
  if (takeIntegerRounding(D)) {
    D.require(F.T == F.From && F.T.isPlain());
    return perLane([](Form F, Word A) {
      return clampFloat(
          F, floatRoundToIntegral(F.T.Format, A, F.Mode.Round, F.Mode));
    });
  }
  bool Rounds = takeRounding(D);
  if (F.T.Format == FloatFormat::TF32 && !Rounds && (Rounds = D.take("rna")))
    F.Mode.Round = Rounding::NearestAway;
  D.require(Rounds || bitWidth(F.T.Format) >= bitWidth(F.From.Format));
  F.Relu = D.take("relu");
  F.Variant =
      uint8_t(D.take("satfinite") ? Overflow::ClampAll : Overflow::ToInfinity);

  if (F.T.Count == 1) {
    D.require(F.T.isPlain() && F.From.isPlain());
    if (F.T.Format != FloatFormat::TF32 && !F.Saturate && !F.Relu)
      return perLane([](Form F, Word A) {
        return floatConvert(F.T.Format, F.From.Format, A, F.Mode,
                            Overflow(F.Variant));
      });
    return perLane([](Form F, Word A) {
      return convertElement(F, A)
             << (F.T.Format == FloatFormat::TF32 ? TF32Padding : 0);
    });
  }
  if (F.From.Count == 2)
    return perLane([](Form F, Word A) {
      return convertPair(F, A >> F.From.elementBits(), A);
    });
  D.require(F.From == F32 && F.T.Bits <= 32);
  return perLane([](Form F, Word A, Word B) { return convertPair(F, A, B); });
}

/// cvt.pack.sat puts two saturated integers below what is left of a third.
static void decodePack(Decoder &D) {
  Type T = D.F.T = D.takeType();
  D.require(D.take("sat") && D.takeType() == S32 && T.isInteger() &&
            T.Count == 1 && T.Bits <= 16);
  D.compute(B32, {B32, B32}, [](Form F, Word A, Word B, Word Rest) {
    for (Word Value : {A, B})
      Rest =
          Rest << F.T.Bits |
          (F.T.asInt().saturate(S32.asInt().value(Value)) & lowMask(F.T.Bits));
    return Rest;
  });
  if (T.Bits == 16)
    return D.constant(0);
  D.require(D.take("b32"));
  D.source(B32);
}

/// A ue8m0 is a scale factor: the exponent field of an F32, except that 0 means
/// 2^-127 and 0xff means NaN.
constexpr int ScaleBias = 127, ScaleNaN = 0xff;

static Word encodeScale(Form F, Word A) {
  double Magnitude = std::fabs(toDouble(F.From.Format, A));
  if (std::isnan(Magnitude))
    return ScaleNaN;
  int Exponent = std::clamp(std::ilogb(Magnitude), -ScaleBias, ScaleBias + 1);
  Exponent +=
      F.Mode.Round == Rounding::Up && Magnitude > std::ldexp(1, Exponent);
  return std::min(Exponent + ScaleBias, ScaleNaN - F.Saturate);
}

static Word decodeScale(Form F, int Scale) {
  return fromDouble(FloatFormat::BF16,
                    Scale == ScaleNaN ? NAN : std::ldexp(1, Scale - ScaleBias),
                    F.Mode);
}

static void decodeScaleConversion(Decoder &D) {
  constexpr Type B16 = {Type::Untyped, 16};
  bool FromScale = D.I.Mnemonic.ends_with("ue8m0x2");
  Type Other = D.F.From = D.takeType();
  bool Packed = Other.isFloat(FloatFormat::BF16) && Other.Count == 2;
  D.require(takeRounding(D) && (Packed || (Other == F32 && !FromScale)));
  takeFloatMode(D, Other);
  if (FromScale)
    return D.compute(B32, {B16}, [](Form F, Word A) {
      return decodeScale(F, A >> 8) << 16 | decodeScale(F, A & 0xff);
    });
  D.require(D.F.Mode.Round == Rounding::Up ||
            D.F.Mode.Round == Rounding::TowardZero);
  D.F.Saturate = D.take("satfinite");
  if (Packed)
    return D.compute(B16, {B32}, [](Form F, Word A) {
      return encodeScale(F, A >> 16) << 8 | encodeScale(F, A & 0xffff);
    });
  D.compute(B16, {F32, F32}, [](Form F, Word A, Word B) {
    return encodeScale(F, A) << 8 | encodeScale(F, B);
  });
}

static bool isConvertible(Type T) {
  return T.isFloat() || (T.isInteger() && T.Count == 1 && T.Bits >= 8);
}

static void decodeCvt(Decoder &D) {
  if (D.take("pack"))
    return decodePack(D);
  if (D.take("ue8m0x2"))
    return decodeScaleConversion(D);
  Type To = D.F.T = D.takeType(), From = D.F.From = D.takeType();
  D.require(isConvertible(To) && isConvertible(From) &&
            !From.isFloat(FloatFormat::TF32) &&
            (From.isFloat() || !To.isFloat(FloatFormat::TF32)));
  D.F.Saturate = D.take("sat");
  takeFloatMode(D, To);
  // .ftz concerns only single precision.
  D.F.Mode.FlushInputs &= From == F32;
  D.F.Mode.FlushOutputs &= To == F32;
  if (From.isFloat())
    D.I.Run = To.isFloat() ? decodeFloatToFloat(D) : decodeFloatToInt(D);
  else
    D.I.Run = To.isFloat() ? decodeIntToFloat(D) : decodeIntToInt(D);

  D.result(To, Fit::Wider);
  D.source(From, Fit::Wider);
  if (To.Count > From.Count)
    D.source(From, Fit::Wider);
}

static void decodeCvta(Decoder &D) {
  bool ToGeneric = !D.take("to");
  D.takeSpace();
  Type T = D.takeType();
  D.require(D.F.Where != Space::Generic && T.isInteger() && T.Bits == 64);
  // A buffer passed as constant memory keeps its address.
  if (ToGeneric)
    return D.compute(B64, {B64}, [](Form F, Word Address) {
      bool InBuffer = F.Where == Space::Const &&
                      int64_t(Address) >= int64_t(DeviceMemory::FirstAddress);
      return InBuffer ? Address : Address + windowOf(F.Where);
    });
  D.compute(B64, {B64}, [](Form F, Word Address) {
    bool InBuffer =
        F.Where == Space::Const && Address < DeviceMemory::EndAddress;
    return InBuffer ? Address : Address - windowOf(F.Where);
  });
}

static void decodeIsspacep(Decoder &D) {
  D.takeSpace();
  D.require(D.F.Where != Space::Generic);
  D.compute(Pred, {B64}, [](Form F, Word Address) {
    // The window of kernel parameters is inside that of global memory.
    Space Found = spaceOf(Address);
    return Found == F.Where ||
           (Found == Space::Param && F.Where == Space::Global);
  });
}

ArrayRef<OpcodeEntry> ptx::convertOpcodes() {
  static constexpr OpcodeEntry Table[] = {
      {"cvt", decodeCvt}, {"cvta", decodeCvta}, {"isspacep", decodeIsspacep}};
  return Table;
}

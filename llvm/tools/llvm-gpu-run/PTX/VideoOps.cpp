//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The video instructions, scalar and SIMD, without operand selectors.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

using Word = uint64_t;

namespace {
/// Form::Variant. Below Add, it is the mask of a comparison.
enum VideoOp : uint8_t {
  Add = 16,
  Sub,
  Average,
  Difference,
  Min,
  Max,
  ShiftLeftWrap,
  ShiftLeftClamp,
  ShiftRightWrap,
  ShiftRightClamp,
};

/// Form::Secondary: these, and what is done with the last operand.
constexpr uint8_t SecondIsSigned = 4, MergeMask = 3;
enum Merge : uint8_t { NoMerge, MergeAdd, MergeMin, MergeMax };
} // namespace

static WideInt apply(uint8_t Op, WideInt A, WideInt B) {
  switch (Op) {
  case Add:
    return A + B;
  case Sub:
    return A - B;
  case Average:
    return (A + B + (A + B >= 0)) >> 1;
  case Difference:
    return A < B ? B - A : A - B;
  case Min:
    return std::min(A, B);
  case Max:
    return std::max(A, B);
  case ShiftLeftWrap:
    return A * (WideInt(1) << (B & 31));
  case ShiftLeftClamp:
    return A * (WideInt(1) << std::clamp<WideInt>(B, 0, 32));
  case ShiftRightWrap:
    return A >> (B & 31);
  case ShiftRightClamp:
    return A >> std::clamp<WideInt>(B, 0, 32);
  default:
    return (orderOf(A, B) & Op) != 0;
  }
}

static Word computeVideo(Form F, Word A, Word B, Word C) {
  uint8_t Bits = 32 / F.Elements, Merge = F.Secondary & MergeMask;
  IntType To = {Bits, F.T.Kind == Type::Signed};
  IntType First = {Bits, F.From.Kind == Type::Signed};
  IntType Second = {Bits, bool(F.Secondary & SecondIsSigned)};
  WideInt Merged = Merge == NoMerge ? 0 : F.T.asInt().value(C);
  for (unsigned Shift = 0; Shift != 32; Shift += Bits) {
    WideInt Value =
        apply(F.Variant, First.value(A >> Shift), Second.value(B >> Shift));
    if (F.Saturate)
      Value = To.value(To.saturate(Value));
    if (Merge == NoMerge)
      Merged |= (Value & lowMask(Bits)) << Shift;
    else
      Merged = apply(Merge == MergeAdd   ? Add
                     : Merge == MergeMin ? Min
                                         : Max,
                     Merged, Value);
  }
  return Word(Merged);
}

static uint8_t takeOperation(Decoder &D, StringRef Name) {
  if (Name == "vset")
    return takeComparison(D, S32);
  if (Name == "vshl" || Name == "vshr")
    return (Name == "vshl" ? ShiftLeftWrap : ShiftRightWrap) +
           D.takeOne({"wrap", "clamp"});
  return StringSwitch<VideoOp>(Name)
      .Case("vadd", Add)
      .Case("vsub", Sub)
      .Case("vavrg", Average)
      .Case("vabsdiff", Difference)
      .Case("vmin", Min)
      .Default(Max);
}

static void decodeVideo(Decoder &D) {
  Form &F = D.F;
  StringRef Name = D.opcode();
  F.Elements = Name.consume_back("4") ? 4 : Name.consume_back("2") ? 2 : 1;
  F.Variant = takeOperation(D, Name);
  auto TakeType = [&] {
    return Type{D.takeOne({"u32", "s32"}) ? Type::Signed : Type::Unsigned, 32};
  };
  F.T = Name == "vset" ? B32 : TakeType();
  F.From = TakeType();
  F.Secondary = TakeType() == S32 ? SecondIsSigned : 0;
  F.Saturate = D.take("sat");
  std::optional<unsigned> Merge = D.takeAny({"add", "min", "max"});
  F.Secondary |= Merge ? MergeAdd + *Merge : NoMerge;
  D.compute(B32, {B32, B32}, [](Form F, Word A, Word B, Word C) {
    return computeVideo(F, A, B, C);
  });
  if (Merge || F.Elements > 1)
    D.source(B32);
  else
    D.constant(0);
}

ArrayRef<OpcodeEntry> ptx::videoOpcodes() {
  static constexpr OpcodeEntry Table[] = {
      {"vabsdiff", decodeVideo},  {"vabsdiff2", decodeVideo},
      {"vabsdiff4", decodeVideo}, {"vadd", decodeVideo},
      {"vadd2", decodeVideo},     {"vadd4", decodeVideo},
      {"vavrg2", decodeVideo},    {"vavrg4", decodeVideo},
      {"vmax", decodeVideo},      {"vmax2", decodeVideo},
      {"vmax4", decodeVideo},     {"vmin", decodeVideo},
      {"vmin2", decodeVideo},     {"vmin4", decodeVideo},
      {"vset", decodeVideo},      {"vset2", decodeVideo},
      {"vset4", decodeVideo},     {"vshl", decodeVideo},
      {"vshr", decodeVideo},      {"vsub", decodeVideo},
      {"vsub2", decodeVideo},     {"vsub4", decodeVideo}};
  return Table;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves, comparisons and selections.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

using Word = uint64_t;

/// Joins the bits of the sources and deals them out to the results, the low
/// bits first.
static void runRepack(Execution &E) {
  unsigned Operands = E.I->Operands.size(), Results = E.form().Elements;
  unsigned ResultBits = E.form().T.Bits / Results;
  unsigned SourceBits = E.form().T.Bits / (Operands - Results);
  Register Words[2] = {};
  for (unsigned Index = Results, Bit = 0; Index != Operands;
       ++Index, Bit += SourceBits) {
    Source Part = E.source(Index);
    for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
      Words[Bit / 64][Lane] |= Part[Lane] << Bit % 64;
  }
  for (unsigned Index = 0, Bit = 0; Index != Results;
       ++Index, Bit += ResultBits) {
    Register &Part = E.result(Index);
    for (unsigned Lane : E.lanes())
      Part[Lane] = Words[Bit / 64][Lane] >> Bit % 64;
  }
}

/// Reads one side of a mov: a whole value, or a list of its parts.
static void decodeMovSide(Decoder &D, bool IsResult) {
  Type T = D.F.T;
  unsigned Parts = D.peekListLength();
  if (Parts > 1 && (T.Kind != Type::Untyped || (Parts != 2 && Parts != 4) ||
                    T.Bits / Parts < 8))
    return D.Lex.error(D.I.Mnemonic + " cannot have " + Twine(Parts) +
                       " parts");
  if (Parts > 1)
    T.Bits /= Parts;
  if (IsResult)
    D.results(T, std::max(Parts, 1u));
  else
    D.sources(T, std::max(Parts, 1u));
}

static void decodeMov(Decoder &D) {
  Type T = D.F.T = D.takeType();
  D.require(T.Bits >= 16 || T == Pred);
  decodeMovSide(D, /*IsResult=*/true);
  D.F.Elements = D.I.Operands.size();
  decodeMovSide(D, /*IsResult=*/false);
  D.I.Run = D.I.Operands.size() == 2 ? perLane([](Form, Word A) { return A; })
                                     : runRepack;
}

uint8_t ptx::takeComparison(Decoder &D, Type T) {
  // In the order of their masks, from 1.
  if (T.isFloat())
    return 1 + D.takeOne({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                          "ltu", "equ", "leu", "gtu", "neu", "geu"});
  if (T.Kind == Type::Unsigned)
    if (std::optional<unsigned> Found =
            D.takeAny({"lo", "eq", "ls", "hi", "ne", "hs"}))
      return 1 + *Found;
  uint8_t Mask = 1 + D.takeOne({"lt", "eq", "le", "gt", "ne", "ge"});
  D.require(T.isInteger() || Mask == OrderEqual ||
            Mask == (OrderLess | OrderGreater));
  return Mask;
}

static bool holdsForIntegers(Form F, Word A, Word B) {
  // Flipping the sign bits puts signed values in unsigned order.
  Word Flip = Word(F.From.Kind == Type::Signed) << (F.From.Bits - 1);
  return orderOf(A ^ Flip, B ^ Flip) & F.Variant;
}

static bool holds(Form F, Word A, Word B) {
  return F.From.isFloat()
             ? floatCompare(F.From.Format, A, B, F.Mode) & F.Variant
             : holdsForIntegers(F, A, B);
}

/// Form::Secondary is the truth table of .and, .or or .xor.
static bool combine(Form F, bool Outcome, Word Other) {
  return F.Secondary >> (2 * Outcome + Other) & 1;
}

static void decodeComparisonSources(Decoder &D, Type From) {
  static constexpr uint8_t TruthTables[] = {0b1000, 0b1110, 0b0110};
  D.F.From = From;
  D.require(From.isPlain() ? !From.isFloat(FloatFormat::TF32) : From.isHalf());
  D.F.Variant = takeComparison(D, From);
  if (From.isFloat())
    takeFloatMode(D, From);
  std::optional<unsigned> Combination = D.takeAny({"and", "or", "xor"});
  D.F.Secondary = TruthTables[Combination.value_or(0)];
  D.source(From);
  D.source(From);
  if (Combination)
    D.source(Pred);
  else
    D.constant(1);
}

/// The second result is for the high halves or, without those, the opposite.
static void runSetp(Execution &E) {
  const Form F = E.form();
  Source A = E.source(2), B = E.source(3), C = E.source(4);
  Register &First = E.result(0), &Second = E.result(1);
  for (unsigned Lane : E.lanes()) {
    Word X = A[Lane], Y = B[Lane], Other = C[Lane];
    bool Packed = F.From.Count == 2;
    bool Low = Packed ? holds(F, X & 0xffff, Y & 0xffff) : holds(F, X, Y);
    First[Lane] = combine(F, Low, Other);
    Second[Lane] =
        combine(F, Packed ? holds(F, X >> 16, Y >> 16) : !Low, Other);
  }
}

static void decodeSetp(Decoder &D) {
  Type From = D.takeType();
  D.result(Pred);
  D.optionalSecondResult();
  decodeComparisonSources(D, From);
  D.I.Run = runSetp;
  SmallVector<Operand, 4> &Operands = D.I.Operands;
  if (D.Lex.failed() || !D.isSupported() || From.Count != 1 ||
      Operands[1].Index != SinkRegister || D.I.Mnemonic.count('.') != 2)
    return;
  // Nearly every setp is a plain comparison with one result.
  Operands.pop_back();
  Operands.erase(Operands.begin() + 1);
  if (From == F32)
    D.I.Run = perLane([](Form F, Word A, Word B) {
      return (floatCompare(FloatFormat::F32, A, B, F.Mode) & F.Variant) != 0;
    });
  else if (From.isFloat())
    D.I.Run = perLane([](Form F, Word A, Word B) { return holds(F, A, B); });
  else
    D.I.Run = perLane(
        [](Form F, Word A, Word B) { return holdsForIntegers(F, A, B); });
}

static void decodeSet(Decoder &D) {
  Type T = D.F.T = D.takeType(), From = D.takeType();
  D.require((T.isInteger() || T == F32 || T.isHalf()) && T.Bits >= 16 &&
            T.Bits <= 32 && T.Count <= From.Count);
  D.result(T);
  decodeComparisonSources(D, From);
  D.I.Run = perLane([](Form F, Word A, Word B, Word Other) {
    Word True = F.T.isFloat() ? floatOne(F.T.Format) : ~Word(0);
    auto OnElement = [&](Word X, Word Y) {
      return combine(F, holds(F, X, Y), Other) ? True : 0;
    };
    return perElement(F.From, OnElement, A, B);
  });
}

static void decodeSelp(Decoder &D) {
  Type T = D.takeType();
  D.require(T.isPlain());
  D.compute(T, {T, T, Pred},
            [](Form, Word A, Word B, Word C) { return bitSelect(-C, A, B); });
}

static void decodeSlct(Decoder &D) {
  Type T = D.takeType(), From = D.F.From = D.takeType();
  D.require(T.isPlain() && (From == S32 || From == F32));
  takeFloatMode(D, From);
  D.F.Variant = OrderGreater | OrderEqual;
  D.compute(T, {T, T, From}, [](Form F, Word A, Word B, Word C) {
    return holds(F, C, 0) ? A : B;
  });
}

ArrayRef<OpcodeEntry> ptx::moveOpcodes() {
  static constexpr OpcodeEntry Table[] = {{"mov", decodeMov},
                                          {"selp", decodeSelp},
                                          {"set", decodeSet},
                                          {"setp", decodeSetp},
                                          {"slct", decodeSlct}};
  return Table;
}

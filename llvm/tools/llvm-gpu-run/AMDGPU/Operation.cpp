//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Indexes the tables of operations by mnemonic, and fits operands to them.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

std::optional<ValueType> ValueType::parse(StringRef Name) {
  ValueType Type;
  Type.IsPair = Name.consume_front("2");
  bool IsBFloat = Name.consume_front("bf");
  Type.IsFloat = IsBFloat || Name.consume_front("f");
  Type.Int.Signed = Name.starts_with("i");
  if (Name.ltrim("iub").getAsInteger(10, Type.Int.Bits))
    return std::nullopt;
  Type.Format = IsBFloat              ? FloatFormat::BF16
                : Type.Int.Bits == 16 ? FloatFormat::F16
                : Type.Int.Bits == 64 ? FloatFormat::F64
                                      : FloatFormat::F32;
  return Type;
}

LaneBlock::LaneBlock(const Wave &W, const Instruction &I, uint64_t Active)
    : W(W), I(I), Active(Active), Begin(countr_zero(Active)),
      End(bit_width(Active)) {
  const ValueType &From = I.Op->Sources[0], &Result = I.Op->Result;
  T = From.Int;
  F = From.Format;
  To = Result.Format;
  if (!From.IsFloat && !Result.IsFloat)
    return;
  M = W.Mode.of(To);
  M.FlushInputs = W.Mode.of(F).FlushInputs;
  if (F == FloatFormat::F64)
    M.Round = W.Mode.of(F).Round;
  if (I.Op->Flags & FlushesF32 && F == FloatFormat::F32)
    M.FlushInputs = M.FlushOutputs = true;
}

static Operation instantiate(const OperationRow &Row, StringRef Suffix) {
  auto Parse = [&](StringRef Name) {
    return *ValueType::parse(Name == "#" ? Suffix : Name);
  };
  Operation Op = {Row.Compute, Row.Flags};
  auto [Result, Sources] = StringRef(Row.Signature).split(' ');
  Op.HasResult = Result != "-";
  if (Op.HasResult)
    Op.Result = Parse(Result);
  for (StringRef Source : split(Sources, ' '))
    Op.Sources[Op.NumSources++] = Parse(Source);
  return Op;
}

static StringMap<Operation> indexOperations() {
  StringMap<Operation> Index;
  for (ArrayRef<OperationRow> Table :
       {integerOperations(), floatOperations(), divisionOperations()}) {
    for (const OperationRow &Row : Table) {
      for (StringRef Suffix : split(Row.Types, ' ')) {
        Operation Op = instantiate(Row, Suffix);
        for (StringRef Pattern : split(Row.Names, ' ')) {
          auto [Before, After] = Pattern.split('#');
          StringRef Middle = Pattern.contains('#') ? Suffix : "";
          Index.try_emplace((Before + Middle + After).str(), Op);
        }
      }
    }
  }
  return Index;
}

const Operation *amdgpu::findOperation(StringRef Mnemonic) {
  static const StringMap<Operation> Index = indexOperations();
  auto It = Index.find(Mnemonic);
  return It == Index.end() ? nullptr : &It->second;
}

const Operation *amdgpu::findComparison(StringRef PredicateAndType,
                                        Instruction &I) {
  // Each one's position is its mask of Ordering bits.
  static constexpr StringLiteral Predicates[] = {
      "f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
      "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "t"};
  auto [Predicate, Type] = PredicateAndType.split('_');
  if (Predicate == "class")
    return findOperation(("v_cmp_class_" + Type).str());
  const StringLiteral *It = find(Predicates, StringSwitch<StringRef>(Predicate)
                                                 .Case("ne", "lg")
                                                 .Case("tru", "t")
                                                 .Default(Predicate));
  if (It == std::end(Predicates))
    return nullptr;
  I.Immediate = It - Predicates;
  return findOperation(("v_cmp_" + Type).str());
}

SourceView amdgpu::viewSource(const Instruction &I, const Operand &Source,
                              ValueType Type, bool Upper) {
  unsigned Bits = Type.Int.Bits;
  bool Neg = Source.Neg, Abs = Source.Abs;
  SourceView View;
  IntType Field = Type.Int;
  if (Source.Part != Select::Dword) {
    bool IsByte = Source.Part <= Select::Byte3;
    unsigned Position = unsigned(Source.Part) % 4;
    View.Shift = Position * (IsByte ? 8 : 16);
    if (IsByte || Bits > 16)
      Field = {uint8_t(IsByte ? 8 : 16), Source.SignExtend};
  } else if (I.has(IsPacked) || Type.IsPair) {
    bool IsSelectable = I.has(IsVOP3P) && I.has(HasOpSel);
    bool High = !IsSelectable ? Upper : Upper ? Source.OpSelHi : Source.OpSel;
    View.Shift = High ? Bits : 0;
    if (I.has(IsVOP3P)) {
      Neg = Upper ? Source.Abs : Source.Neg;
      Abs = false;
    }
  } else if (Bits == 16 && Source.OpSel) {
    View.Shift = 16;
  }

  View.Field = lowMask(Field.Bits);
  View.Sign = uint64_t(Field.Signed) << (Field.Bits - 1);
  // An SDWA field is extended to the operand's width and no further.
  if (!Type.Int.Signed || Type.IsPair)
    View.Keep = lowMask(Bits);
  // Bit operations such as v_cndmask take the float modifiers too.
  uint64_t Sign = Type.Int.Signed ? 0 : uint64_t(1) << (Bits - 1);
  View.Keep &= Abs ? ~Sign : ~uint64_t(0);
  View.Flip = Neg ? Sign : 0;
  View.IsPlain = !View.Shift && !Neg && !Abs && !Type.IsPair &&
                 Field.Bits == 32 * Source.Count &&
                 (!Field.Signed || Bits == 64);
  return View;
}

bool amdgpu::bindOperation(Instruction &I, const Operation &Op) {
  I.Op = &Op;
  if (Op.Flags & Transcendental)
    I.Class = InstClass::Transcendental;
  if (Op.HasResult != bool(I.Dst))
    return false;
  if (Operand &Last = I.Src[Op.NumSources - 1]; !Last) {
    Last = I.Dst;
    Last.Part = Select::Dword;
  }
  for (unsigned Index = 0; Index != Op.NumSources; ++Index) {
    Operand &Source = I.Src[Index];
    ValueType Type = Op.Sources[Index];
    if (!Source)
      return false;
    // A 32-bit literal is sign-extended only for a signed operand.
    if (Type.Int.Signed && Type.Int.Bits == 64 && isUInt<32>(Source.Value))
      Source.Value = SignExtend64<32>(Source.Value);
    for (bool Upper : {false, true})
      I.Views[Upper][Index] = viewSource(I, Source, Type, Upper);
    if (Source.Kind == Operand::Vector && Type.Int.Bits == 16 && !Type.IsPair &&
        !I.has(IsPacked))
      Source.Touched = I.Views[0][Index].Shift >= 16 ? HighHalf : LowHalf;
  }
  return true;
}

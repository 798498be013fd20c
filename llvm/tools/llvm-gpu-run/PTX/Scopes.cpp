//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Scopes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::gpurun::ptx;

void Scopes::enterFunction(Function &F) {
  Current = &F;
  enterBlock();
}

void Scopes::leaveFunction() {
  while (depth())
    leaveBlock();
  for (const LabelUse &Use : Stack.back().LabelUses)
    Lex.errorAt(Use.Line, "label '" + Use.Name + "' is not defined");
  Current = nullptr;
}

void Scopes::enterBlock() {
  if (depth() > MaxNesting)
    Lex.error("blocks nest more than " + Twine(MaxNesting) + " deep");
  uint32_t ParamBytes = Stack.back().ParamBytes;
  Stack.emplace_back().ParamBytes = ParamBytes;
}

void Scopes::leaveBlock() {
  Scope &Inner = Stack.back(), &Outer = Stack[Stack.size() - 2];
  for (const LabelUse &Use : Inner.LabelUses) {
    if (Lex.failed())
      break;
    auto Found = Inner.Symbols.find(Use.Name);
    if (Found == Inner.Symbols.end() ||
        Found->second.Value.Kind != OperandKind::Label)
      Outer.LabelUses.push_back(Use);
    else
      Current->Code[Use.Instruction].Operands[Use.Operand] =
          Found->second.Value;
  }
  Stack.pop_back();
}

Operand Scopes::declare(StringRef Name, Symbol Meaning) {
  if (!Stack.back().Symbols.try_emplace(Name, Meaning).second)
    Lex.error("'" + Name + "' is defined twice");
  return Meaning.Value;
}

Symbol Scopes::newRegister(StringRef Name, Type T) {
  std::vector<std::string> &Names = Current->RegisterNames;
  Operand Register = {OperandKind::Register, T.Bits, false,
                      uint32_t(Names.size())};
  Names.push_back(Name.str());
  if (T == B128)
    Names.push_back((Name + ".high").str());
  return {Register};
}

Operand Scopes::declareRegister(StringRef Name, Type T) {
  return declare(Name, newRegister(Name, T));
}

void Scopes::declareRegisters(StringRef Prefix, uint64_t Count, Type T) {
  if (!Stack.back().RegisterRanges.try_emplace(Prefix, Count, T).second)
    Lex.error("'" + Prefix + "' is defined twice");
}

Operand Scopes::declareInFrame(const Variable &V, OperandKind Kind) {
  bool IsParam = Kind == OperandKind::FrameParam;
  uint32_t &Used = IsParam ? Stack.back().ParamBytes : Current->LocalBytes;
  uint64_t Offset = alignTo(Used, V.Alignment);
  if (Offset + V.Size > MaxPrivateBytes) {
    Lex.error("'" + V.Name + "' exceeds the limit of " +
              Twine(MaxPrivateBytes) + " bytes of local memory");
    return {};
  }
  Used = Offset + V.Size;
  Current->ParamBytes = std::max(Current->ParamBytes, Stack.back().ParamBytes);
  Current->FrameAlignment =
      std::max<uint32_t>(Current->FrameAlignment, V.Alignment);
  Operand Address = {Kind, 64, false, uint32_t(V.Size), Offset};
  return declare(V.Name, {Address, V.Where, V.Size});
}

void Scopes::declareLabel(StringRef Name) {
  declare(Name, {{OperandKind::Label, 64, false, 0, Current->Code.size()}});
}

void Scopes::declareTargets(StringRef Name, std::vector<StringRef> Labels) {
  Stack.back().TargetLists[Name] = std::move(Labels);
}

const Symbol *Scopes::findInRanges(Scope &S, StringRef Name) {
  constexpr size_t MostDigits = 10;
  for (size_t Digits = 1; Digits < std::min(Name.size(), MostDigits);
       ++Digits) {
    StringRef Suffix = Name.take_back(Digits);
    uint64_t Number;
    if (!to_integer(Suffix, Number, 10))
      break;
    auto Range = S.RegisterRanges.find(Name.drop_back(Digits));
    if (Range != S.RegisterRanges.end() && Number < Range->second.first &&
        (Digits == 1 || Suffix.front() != '0'))
      return &(S.Symbols[Name] = newRegister(Name, Range->second.second));
  }
  return nullptr;
}

const Symbol *Scopes::find(StringRef Name) {
  for (Scope &S : reverse(Stack)) {
    if (auto Found = S.Symbols.find(Name); Found != S.Symbols.end())
      return &Found->second;
    if (!S.RegisterRanges.empty())
      if (const Symbol *Register = findInRanges(S, Name))
        return Register;
  }
  return nullptr;
}

const std::vector<StringRef> *Scopes::findTargets(StringRef Name) const {
  for (const Scope &S : reverse(Stack))
    if (auto Found = S.TargetLists.find(Name); Found != S.TargetLists.end())
      return &Found->second;
  return nullptr;
}

void Scopes::useLabel(StringRef Name, unsigned OperandIndex) {
  Stack.back().LabelUses.push_back(
      {Name, uint32_t(Current->Code.size()), OperandIndex, Lex.line()});
}

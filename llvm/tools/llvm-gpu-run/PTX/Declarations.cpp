//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Declarations.h"
#include "PTX/Constants.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

/// Device memory has a lower limit, for the variables that a kernel uses.
constexpr uint64_t MaxVariableBytes = uint64_t(1) << 40;

std::optional<Space> ptx::consumeSpace(Lexer &Lex) {
  std::optional<Space> Where;
  if (Lex.at(TokenKind::Directive) &&
      (Where = spaceNamed(Lex.peek().drop_front())))
    Lex.next();
  return Where;
}

static uint64_t parseAlignment(Lexer &Lex, uint64_t Largest) {
  uint64_t Alignment = parseCount(Lex, Largest);
  if (!isPowerOf2_64(Alignment))
    Lex.error("the alignment is not a power of two");
  return Alignment;
}

/// Parses what follows .ptr, and tells whether it points to shared memory.
static bool parsePointee(Lexer &Lex) {
  std::optional<Space> Where = consumeSpace(Lex);
  if (Lex.consume(".align"))
    parseAlignment(Lex, UINT64_MAX);
  return Where == Space::Shared;
}

VariableAttributes ptx::parseAttributes(Lexer &Lex) {
  constexpr uint64_t MaxAlignment = 1 << 16;
  VariableAttributes Result;
  std::optional<Type> T;
  while (Lex.at(TokenKind::Directive)) {
    StringRef Name = Lex.next().drop_front();
    if (Name == "align") {
      Result.Alignment = parseAlignment(Lex, MaxAlignment);
    } else if (Name == "v2" || Name == "v4" || Name == "v8") {
      Result.VectorSize = Name[1] - '0';
    } else if (Name == "ptr") {
      Result.PointsToShared = parsePointee(Lex);
    } else if (Name == "attribute") {
      Lex.skipTo(")");
      while (Lex.consume(")"))
        continue;
    } else if (Name == "texref" || Name == "samplerref" || Name == "surfref") {
      T = B64;
    } else if (T || !(T = typeNamed(Name)) || (T->Bits < 8 && *T != Pred)) {
      Lex.error("'." + Name + "' is not a type or an attribute of a variable");
    }
  }
  if (!T)
    Lex.expected("a type");
  Result.T = T.value_or(B32);
  return Result;
}

Declarator ptx::parseDeclarator(Lexer &Lex, Space Where,
                                const VariableAttributes &Attributes) {
  if (Attributes.T == Pred)
    Lex.error("only a register can be a predicate");
  Declarator D{{Lex.expectName(), Where}, Attributes.T};
  D.V.Size = Attributes.T.bytes() * Attributes.VectorSize;
  D.V.Alignment = std::max<uint64_t>(
      Attributes.Alignment ? Attributes.Alignment : D.V.Size, 1);
  D.V.PointsToShared = Attributes.PointsToShared;
  for (uint64_t Bytes = D.V.Size; Lex.consume("["); Lex.expect("]")) {
    bool Unsized = D.Dimensions.empty() && Lex.peek() == "]";
    uint64_t Length = Unsized ? 0 : parseInteger(Lex);
    Bytes = SaturatingMultiply(Bytes, std::max<uint64_t>(Length, 1));
    if (Bytes > MaxVariableBytes || D.Dimensions.size() == MaxNesting)
      Lex.error("'" + D.V.Name + "' exceeds the limit of " +
                Twine(MaxVariableBytes) + " bytes in " + Twine(MaxNesting) +
                " dimensions");
    D.Dimensions.push_back(Length);
    D.V.Size *= Length;
  }
  if (Attributes.VectorSize > 1)
    D.Dimensions.push_back(Attributes.VectorSize);
  return D;
}

namespace {
class InitializerParser {
public:
  InitializerParser(Lexer &Lex, Scopes &Names, Declarator &D)
      : Lex(Lex), Names(Names), V(D.V), Element(D.Element) {}

  /// Returns the bytes that the value takes.
  uint64_t parseValue(uint64_t Offset, ArrayRef<uint64_t> Dimensions);

private:
  void parseElement(uint64_t Offset);
  void parseAddress(uint64_t Offset, unsigned FirstByte, unsigned Bytes);
  void store(uint64_t Offset, uint64_t Value);

  Lexer &Lex;
  Scopes &Names;
  Variable &V;
  Type Element;
};
} // namespace

void InitializerParser::store(uint64_t Offset, uint64_t Value) {
  auto &Runs = V.Initializer;
  if (Runs.empty() || Runs.back().first + Runs.back().second.size() != Offset)
    Runs.push_back({Offset, {}});
  for (unsigned Byte = 0; Byte != Element.bytes(); ++Byte, Value >>= 8)
    Runs.back().second.push_back(Value);
}

void InitializerParser::parseAddress(uint64_t Offset, unsigned FirstByte,
                                     unsigned Bytes) {
  bool Generic = Lex.consume("generic");
  if (Generic)
    Lex.expect("(");
  StringRef Name = Lex.expectName();
  const Symbol *S = Names.find(Name);
  if (!S || (S->Value.Kind != OperandKind::Variable &&
             S->Value.Kind != OperandKind::Function))
    return Lex.error("'" + Name + "' is not a declared variable or function");
  if (Generic)
    Lex.expect(")");
  Operand Target = S->Value;
  Target.Value = parseOffset(Lex);
  V.Relocations.push_back(
      {Offset, Target, Generic, uint8_t(FirstByte), uint8_t(Bytes)});
}

void InitializerParser::parseElement(uint64_t Offset) {
  if (!atConstant(Lex)) {
    if (Element.Bits != 32 && Element.Bits != 64)
      Lex.error("an address takes 32 or 64 bits");
    return parseAddress(Offset, 0, Element.bytes());
  }
  uint64_t Value = parseConstant(Lex, Element.Bits == 8 ? B64 : Element);
  if (Element.Bits != 8 || !Lex.consume("("))
    return store(Offset, Value);

  // MASK(VALUE) is one byte of the value.
  unsigned Shift = countr_zero(Value);
  if (Value == 0 || Shift % 8 || Value >> Shift != 0xff)
    return Lex.error("a mask selects exactly one byte");
  if (atConstant(Lex))
    store(Offset, parseInteger(Lex) >> Shift);
  else
    parseAddress(Offset, Shift / 8, 1);
  Lex.expect(")");
}

uint64_t InitializerParser::parseValue(uint64_t Offset,
                                       ArrayRef<uint64_t> Dimensions) {
  if (Dimensions.empty()) {
    parseElement(Offset);
    return Element.bytes();
  }
  uint64_t Stride = Element.bytes(), Count = 0;
  for (uint64_t Length : Dimensions.drop_front())
    Stride *= Length;
  uint64_t Length = Dimensions.front();
  uint64_t Most =
      Length ? Length : MaxVariableBytes / std::max<uint64_t>(Stride, 1);
  Lex.expect("{");
  if (Lex.peek() != "}") {
    do {
      if (Count == Most || Stride == 0)
        Lex.error("'" + V.Name + "' has too many initial values");
      parseValue(Offset + Stride * Count++, Dimensions.drop_front());
    } while (Lex.consume(","));
  }
  Lex.expect("}");
  return Stride * (Length ? Length : Count);
}

void ptx::parseInitializer(Lexer &Lex, Scopes &Names, Declarator &D) {
  if (D.V.Where != Space::Global && D.V.Where != Space::Const)
    return Lex.error("only .global and .const variables have initial values");
  // The settings of a sampler matter only to image instructions.
  if (D.Dimensions.empty() && D.Element == B64 && Lex.peek() == "{")
    return Lex.skipTo(";");
  D.V.Size = InitializerParser(Lex, Names, D).parseValue(0, D.Dimensions);
}

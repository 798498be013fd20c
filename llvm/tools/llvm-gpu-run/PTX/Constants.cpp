//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Constants.h"
#include "PTX/Module.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

static uint64_t parseLiteral(Lexer &Lex) {
  StringRef Digits = Lex.peek();
  Digits.consume_back("U");
  uint64_t Value = 0;
  if (!Lex.at(TokenKind::Number) || Digits.getAsInteger(0, Value))
    Lex.expected("an integer");
  Lex.next();
  return Value;
}

static unsigned precedenceOf(StringRef Operator) {
  return StringSwitch<unsigned>(Operator)
      .Cases({"*", "/"}, 6)
      .Cases({"+", "-"}, 5)
      .Cases({"<<", ">>"}, 4)
      .Case("&", 3)
      .Case("^", 2)
      .Case("|", 1)
      .Default(0);
}

static uint64_t applyOperator(Lexer &Lex, char Operator, uint64_t A,
                              uint64_t B) {
  constexpr IntType Int64 = {64, true};
  switch (Operator) {
  case '*':
    return A * B;
  case '/':
    if (B == 0)
      Lex.error("division by zero");
    return B ? uint64_t(Int64.value(A) / Int64.value(B)) : 0;
  case '+':
    return A + B;
  case '-':
    return A - B;
  case '<':
    return shiftLeft(A, B);
  case '>':
    return shiftRight(Int64, A, B);
  case '&':
    return A & B;
  case '^':
    return A ^ B;
  default:
    return A | B;
  }
}

static uint64_t parseExpression(Lexer &Lex, unsigned Above, unsigned Depth);

static uint64_t parseTerm(Lexer &Lex, unsigned Depth) {
  if (Depth > MaxNesting)
    Lex.error("the expression nests more than " + Twine(MaxNesting) + " deep");
  if (Lex.consume("-"))
    return -parseTerm(Lex, Depth + 1);
  if (Lex.consume("+"))
    return parseTerm(Lex, Depth + 1);
  if (Lex.consume("~"))
    return ~parseTerm(Lex, Depth + 1);
  if (Lex.consume("!"))
    return !parseTerm(Lex, Depth + 1);
  if (Lex.consume("WARP_SZ"))
    return WarpSize;
  if (!Lex.consume("("))
    return parseLiteral(Lex);
  uint64_t Value = parseExpression(Lex, 0, Depth + 1);
  Lex.expect(")");
  return Value;
}

/// Takes the operators whose precedence is more than \p Above.
static uint64_t parseExpression(Lexer &Lex, unsigned Above, unsigned Depth) {
  uint64_t Value = parseTerm(Lex, Depth);
  while (precedenceOf(Lex.peek()) > Above) {
    StringRef Operator = Lex.next();
    uint64_t Right = parseExpression(Lex, precedenceOf(Operator), Depth);
    Value = applyOperator(Lex, Operator.front(), Value, Right);
  }
  return Value;
}

uint64_t ptx::parseInteger(Lexer &Lex) { return parseExpression(Lex, 0, 0); }

uint64_t ptx::parseCount(Lexer &Lex, uint64_t Largest) {
  uint64_t Value = parseLiteral(Lex);
  if (Value <= Largest)
    return Value;
  Lex.error(Twine(Value) + " exceeds the limit of " + Twine(Largest));
  return 0;
}

uint64_t ptx::parseOffset(Lexer &Lex) {
  return Lex.peek() == "+" || Lex.peek() == "-" ? parseInteger(Lex) : 0;
}

namespace {
struct FloatLiteral {
  FloatFormat Format;
  uint64_t Bits;
};
} // namespace

static std::optional<FloatLiteral> decodeFloat(StringRef Text) {
  if (Text.empty() || !(isDigit(Text.front()) || Text.front() == '.'))
    return std::nullopt;
  uint64_t Bits;
  if (Text.starts_with_insensitive("0f") && Text.size() == 10 &&
      to_integer(Text.drop_front(2), Bits, 16))
    return FloatLiteral{FloatFormat::F32, Bits};
  if (Text.starts_with_insensitive("0d") && Text.size() == 18 &&
      to_integer(Text.drop_front(2), Bits, 16))
    return FloatLiteral{FloatFormat::F64, Bits};
  double Value;
  if (!Text.starts_with_insensitive("0x") &&
      Text.find_first_of(".eE") != StringRef::npos && !Text.getAsDouble(Value))
    return FloatLiteral{FloatFormat::F64, bit_cast<uint64_t>(Value)};
  return std::nullopt;
}

uint64_t ptx::parseConstant(Lexer &Lex, Type T) {
  Lexer Ahead = Lex;
  bool Negative = Ahead.consume("-");
  std::optional<FloatLiteral> Literal = decodeFloat(Ahead.peek());
  if (!Literal) {
    if (T == F32 || T == F64)
      Lex.expected("a floating-point constant");
    uint64_t Value = parseInteger(Lex);
    return T == Pred ? Value != 0 : Value & lowMask(T.Bits);
  }
  if (T.isInteger() || T == Pred || T.Count != 1)
    Ahead.expected("an integer");
  Lex = std::move(Ahead);
  Lex.next();
  auto [Format, Bits] = *Literal;
  if (Negative)
    Bits = floatNeg(Format, Bits);
  // As with ptxas, an untyped value gets the low bits of the literal.
  if (!T.isFloat() || T.Format == Format)
    return Bits & lowMask(T.Bits);
  return floatConvert(T.Format, Format, Bits, {});
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include "PTX/Constants.h"
#include "PTX/SpecialRegisters.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

Decoder::Decoder(Lexer &Lex, Scopes &Names, Instruction &I)
    : Lex(Lex), Names(Names), I(I), F(I.Modifiers) {
  I.Mnemonic.split(Modifiers, '.');
  Opcode = Modifiers.front();
  Modifiers.erase(Modifiers.begin());
}

bool Decoder::take(StringRef Modifier) {
  StringRef *Found = find(Modifiers, Modifier);
  if (Found == Modifiers.end())
    return false;
  Modifiers.erase(Found);
  return true;
}

std::optional<unsigned>
Decoder::takeAny(std::initializer_list<StringRef> Choices) {
  for (StringRef *It = Modifiers.begin(); It != Modifiers.end(); ++It)
    if (const StringRef *Found = find(Choices, *It); Found != Choices.end()) {
      Modifiers.erase(It);
      return Found - Choices.begin();
    }
  return std::nullopt;
}

unsigned Decoder::takeOne(std::initializer_list<StringRef> Choices) {
  std::optional<unsigned> Choice = takeAny(Choices);
  require(Choice.has_value());
  return Choice.value_or(0);
}

Type Decoder::takeType() {
  std::optional<Type> T = takeParsed(typeNamed);
  require(T.has_value());
  return T.value_or(B32);
}

/// One instruction runs at a time, which satisfies every order and scope.
bool Decoder::takeOrdering() {
  bool HasOrder =
      takeAny({"relaxed", "acquire", "release", "acq_rel"}).has_value();
  return takeAny({"cta", "cluster", "gpu", "sys"}).has_value() || HasOrder;
}

bool Decoder::hasFloatType() const {
  return any_of(Modifiers, [](StringRef Modifier) {
    return typeNamed(Modifier).value_or(B32).isFloat();
  });
}

void Decoder::separate() {
  if (std::exchange(CommaIsDue, true))
    Lex.expect(",");
}

bool Decoder::open(StringRef Bracket) {
  separate();
  CommaIsDue = false;
  return Lex.consume(Bracket);
}

void Decoder::close(StringRef Bracket) {
  Lex.expect(Bracket);
  CommaIsDue = true;
}

unsigned Decoder::peekListLength() const {
  Lexer Ahead = Lex;
  Ahead.consume(",");
  if (!Ahead.consume("{"))
    return 0;
  unsigned Length = 1;
  while (!Ahead.atEnd() && Ahead.peek() != "}" && Ahead.peek() != ";")
    Length += Ahead.next() == ",";
  return Length;
}

const Symbol *Decoder::parseSymbol() {
  StringRef Name = Lex.expectName();
  const Symbol *S = Names.find(Name);
  if (S && S->Value.Kind != OperandKind::Label)
    return S;
  // Such as the byte selector in %r1.b0.
  require(!Name.contains('.') || !Names.find(Name.split('.').first));
  Lex.error("'" + Name + "' is not declared");
  return nullptr;
}

void Decoder::addRegister(StringRef Name, Operand Register, Type T, Fit How) {
  if (!Register.isRegister())
    return Lex.error("'" + Name + "' is not a register");
  bool MayBeWider = How == Fit::Wider && Register.Bits <= 64;
  if (Register.Bits != T.Bits && !(MayBeWider && Register.Bits > T.Bits)) {
    auto Describe = [](unsigned Bits) {
      return Bits == 1 ? "a predicate" : "a " + utostr(Bits) + "-bit register";
    };
    return Lex.error("'" + Name + "' is " + Describe(Register.Bits) + ", but " +
                     I.Mnemonic + " takes " + Describe(T.Bits) + " there");
  }
  Register.Bits =
      std::min<uint8_t>((Register.IsResult ? Register.Bits : T.Bits), 64);
  I.Operands.push_back(Register);
  if (T == B128) {
    ++Register.Index;
    I.Operands.push_back(Register);
  }
}

void Decoder::addAddressOf(const Symbol &S, unsigned Bits) {
  Operand Address = S.Value;
  Address.Bits = Bits;
  Address.Value += parseOffset(Lex);
  if (Address.Kind == OperandKind::Variable ||
      Address.Kind == OperandKind::Function)
    Names.function().References.emplace_back(Address.Kind, Address.Index);
  I.Operands.push_back(Address);
}

void Decoder::result(Type T, Fit How) {
  separate();
  StringRef Name = Lex.peek();
  if (Lex.consume("_")) {
    I.Operands.append(T == B128 ? 2 : 1,
                      {OperandKind::Register, 64, true, SinkRegister});
  } else if (const Symbol *S = parseSymbol()) {
    Operand Register = S->Value;
    Register.IsResult = true;
    addRegister(Name, Register, T, How);
  }
}

void Decoder::optionalSecondResult() {
  if (!Lex.consume("|"))
    return I.Operands.push_back({OperandKind::Register, 1, true, SinkRegister});
  CommaIsDue = false;
  result(Pred);
}

void Decoder::source(Type T, Fit How) {
  separate();
  bool Negated = T == Pred && Lex.consume("!");
  if (atConstant(Lex)) {
    require(T != B128);
    return constant(parseConstant(Lex, T) ^ Negated);
  }
  StringRef Name = Lex.peek();
  if (!Names.find(Name))
    if (std::optional<uint32_t> Special = findSpecialRegister(Name)) {
      Lex.next();
      require(T != B128);
      return I.Operands.push_back(
          {OperandKind::Special, T.Bits, false, *Special});
    }
  const Symbol *S = parseSymbol();
  if (!S)
    return;
  if (!S->Value.isRegister() && !T.isFloat() && (T.Bits == 32 || T.Bits == 64))
    return addAddressOf(*S, T.Bits);
  addRegister(Name, S->Value, T, How);
  if (Negated && !Lex.failed())
    I.Operands.back().Kind = OperandKind::NegatedPredicate;
}

void Decoder::list(unsigned Count, function_ref<void()> ParseElement) {
  bool Braced = open("{");
  if (!Braced && Count != 1)
    Lex.expected("'{'");
  for (unsigned Index = 0; Index != Count; ++Index)
    ParseElement();
  if (Braced)
    close("}");
}

void Decoder::results(Type T, unsigned Count, Fit How) {
  list(Count, [&] { result(T, How); });
}

void Decoder::sources(Type T, unsigned Count, Fit How) {
  list(Count, [&] {
    // A store leaves out the elements that are "_".
    Lexer Ahead = Lex;
    Ahead.consume(",");
    if (Opcode == "st" && Ahead.peek() == "_")
      result(T);
    else
      source(T, How);
  });
}

void Decoder::address(Space &Where) {
  if (!open("["))
    Lex.expected("'['");
  StringRef Name = Lex.peek();
  bool InFrame = Where == Space::Param && !Names.function().IsKernel;
  if (atConstant(Lex)) {
    constant(parseInteger(Lex));
  } else if (const Symbol *S = parseSymbol(); S && S->Value.isRegister()) {
    addRegister(Name, S->Value, S->Value.Bits == 32 ? B32 : B64, Fit::Exact);
    if (!Lex.failed())
      I.Operands.back().Value = parseOffset(Lex);
  } else if (S) {
    InFrame = S->Value.Kind == OperandKind::FrameParam;
    if (S->Value.Kind == OperandKind::Function ||
        (Where != Space::Generic && Where != S->Where &&
         !(InFrame && Where == Space::Local)))
      Lex.error("'" + Name + "' is not in the state space of " + I.Mnemonic);
    Where = S->Where;
    addAddressOf(*S, 64);
    uint64_t Offset = I.Operands.back().Value - S->Value.Value;
    uint64_t Size = bit_width(I.UsedBytes & lowMask(F.T.bytes() * F.Elements));
    OverrunsParameter |=
        InFrame && !DeviceMemory::isInBounds(Offset, Size, S->Size);
  }
  if (InFrame)
    Where = Space::Local;
  close("]");
}

void Decoder::callOperand(bool IsResult) {
  separate();
  if (!IsResult && atConstant(Lex))
    return constant(parseConstant(Lex, B64));
  StringRef Name = Lex.peek();
  const Symbol *S = parseSymbol();
  if (!S)
    return;
  Operand Op = S->Value;
  if (Op.Kind == OperandKind::Function && !IsResult)
    Names.function().References.emplace_back(Op.Kind, Op.Index);
  else if (Op.Kind != OperandKind::FrameParam && !Op.isRegister())
    Lex.error("'" + Name + "' is not a register or a parameter");
  require(Op.Bits <= 64);
  Op.IsResult = IsResult;
  I.Operands.push_back(Op);
}

void Decoder::label(StringRef Name) {
  Names.useLabel(Name, I.Operands.size());
  I.Operands.push_back({OperandKind::Label});
}

using OpcodeMap = StringMap<void (*)(Decoder &)>;

static OpcodeMap
indexOpcodes(std::initializer_list<ArrayRef<OpcodeEntry>> Tables) {
  OpcodeMap Map;
  for (ArrayRef<OpcodeEntry> Table : Tables)
    for (const OpcodeEntry &Entry : Table)
      Map[Entry.Name] = Entry.Decode;
  return Map;
}

static void decodeOperation(Decoder &D) {
  static const OpcodeMap ForFloats = indexOpcodes({floatOpcodes()});
  static const OpcodeMap Others =
      indexOpcodes({asyncOpcodes(), controlOpcodes(), convertOpcodes(),
                    integerOpcodes(), matrixOpcodes(), memoryOpcodes(),
                    moveOpcodes(), videoOpcodes(), warpOpcodes()});
  auto *Decode = ForFloats.lookup(D.opcode());
  if (!Decode || !D.hasFloatType())
    Decode = Others.lookup(D.opcode());
  D.require(Decode);
  if (Decode)
    Decode(D);
}

static void runUnsupported(Execution &E) {
  E.fail(FaultKind::Unsupported,
         "the emulator lacks the instruction " + E.I->Mnemonic);
}

static void runParameterOverrun(Execution &E) {
  E.fail(FaultKind::OutOfBounds, "the access is outside the parameter",
         countr_zero(E.Active));
}

static bool isImageOpcode(StringRef Opcode) {
  return is_contained(
      {"tex", "tld4", "txq", "suld", "sust", "sured", "suq", "istypep"},
      Opcode);
}

static void decodeGuard(Lexer &Lex, Scopes &Names, Instruction &I) {
  I.Mnemonic = "a guard";
  Decoder(Lex, Names, I).source(Pred);
  if (!Lex.failed())
    I.Guard = I.Operands.pop_back_val();
}

Instruction ptx::decodeInstruction(Lexer &Lex, Scopes &Names,
                                   uint32_t UsedBytes) {
  Instruction I;
  I.UsedBytes = UsedBytes;
  I.Line = Lex.line();
  const char *Begin = Lex.peek().begin();
  if (Lex.consume("@"))
    decodeGuard(Lex, Names, I);
  if (!Lex.at(TokenKind::Word))
    Lex.expected("an instruction");
  I.Mnemonic = Lex.next();

  Lexer AtOperands = Lex;
  Decoder D(Lex, Names, I);
  decodeOperation(D);
  if (!D.isSupported()) {
    Lex = std::move(AtOperands);
    Lex.skipTo(";");
    I.Status = isImageOpcode(D.opcode()) ? Support::Image : Support::Missing;
    I.Run = runUnsupported;
  } else if (D.overrunsParameter()) {
    I.Run = runParameterOverrun;
  }
  I.Source = StringRef(Begin, Lex.peek().begin() - Begin);
  Lex.expect(";");
  return I;
}

std::string Instruction::text() const {
  SmallVector<StringRef> Words;
  SplitString(Source, Words);
  return join(Words, " ");
}

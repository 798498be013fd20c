//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses directives and the structure of functions. Decoder parses each
/// instruction.
///
//===----------------------------------------------------------------------===//

#include "PTX/Constants.h"
#include "PTX/Declarations.h"
#include "PTX/Decoder.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

namespace {
class Parser {
public:
  explicit Parser(StringRef Text) : Lex(Text), Names(Lex) {}

  Expected<Module> parse();

private:
  void parseHeader();
  void parseTopLevel();
  bool parseAnnotation();
  void parseAlias();
  void parseVariables(Space Where, bool Extern);
  uint32_t declareVariable(const Variable &V);
  void parseRegisters();

  void parseFunction(bool IsKernel);
  uint32_t declareFunction(StringRef Name);
  void parseParameters(SmallVectorImpl<Operand> &List);
  void parseTuning(Function &F);
  Dim3 parseExtent();
  void parseBody(Function &F);
  void parseStatement(Function &F);
  void parseLabeled(StringRef Name);

  Lexer Lex;
  Scopes Names;
  Module M;
  /// What a pragma has said of the next instruction.
  uint32_t UsedBytes = ~0u;
};
} // namespace

void Parser::parseHeader() {
  Lex.expect(".version");
  if (!Lex.at(TokenKind::Number))
    Lex.expected("a version");
  Lex.next();
  Lex.expect(".target");
  do
    Lex.expectName();
  while (Lex.consume(","));
  if (!Lex.consume(".address_size") || parseInteger(Lex) != 64)
    Lex.error("only .address_size 64 is supported");
}

/// Debug information and pragmas.
bool Parser::parseAnnotation() {
  if (Lex.peek() == ".loc" || Lex.peek() == ".file") {
    Lex.skipLine(Lex.line());
  } else if (Lex.consume(".section")) {
    Lex.skipTo("}");
    Lex.expect("}");
  } else if (Lex.consume(".pragma")) {
    do {
      if (!Lex.at(TokenKind::String))
        Lex.expected("a string");
      StringRef Text = Lex.next().trim('"');
      if (Text.consume_front("used_bytes_mask") &&
          (!to_integer(Text.trim(), UsedBytes) || !UsedBytes))
        Lex.error("expected a nonzero 32-bit mask after used_bytes_mask");
    } while (Lex.consume(","));
    Lex.expect(";");
  } else {
    return false;
  }
  return true;
}

/// Returns the variable's index. A module may declare one, then define it.
uint32_t Parser::declareVariable(const Variable &V) {
  const Symbol *Earlier = Names.depth() ? nullptr : Names.find(V.Name);
  if (Earlier && Earlier->Value.Kind == OperandKind::Variable &&
      Earlier->Where == V.Where &&
      !(V.Defined && M.Variables[Earlier->Value.Index].Defined))
    return Earlier->Value.Index;
  uint32_t Index = M.Variables.size();
  M.Variables.push_back(V);
  Names.declare(V.Name,
                {{OperandKind::Variable, 64, false, Index}, V.Where, V.Size});
  return Index;
}

void Parser::parseVariables(Space Where, bool Extern) {
  VariableAttributes Attributes = parseAttributes(Lex);
  do {
    Declarator D = parseDeclarator(Lex, Where, Attributes);
    if (Where == Space::Param || Where == Space::Local) {
      if (!Names.depth())
        return Lex.error("'" + D.V.Name + "' must be inside a function");
      Names.declareInFrame(D.V, Where == Space::Param
                                    ? OperandKind::FrameParam
                                    : OperandKind::FrameLocal);
      continue;
    }
    D.V.Defined = !Extern;
    uint32_t Index = declareVariable(D.V);
    if (!Extern && Lex.consume("="))
      parseInitializer(Lex, Names, D);
    if (!Extern)
      M.Variables[Index] = std::move(D.V);
  } while (Lex.consume(","));
  Lex.expect(";");
}

static Type parseRegisterType(Lexer &Lex) {
  VariableAttributes Attributes = parseAttributes(Lex);
  if (Attributes.VectorSize != 1)
    Lex.error("vector registers are not supported");
  return Attributes.T;
}

void Parser::parseRegisters() {
  Type T = parseRegisterType(Lex);
  do {
    StringRef Name = Lex.expectName();
    if (Lex.consume("<")) {
      Names.declareRegisters(Name, parseCount(Lex, UINT32_MAX), T);
      Lex.expect(">");
    } else {
      Names.declareRegister(Name, T);
    }
  } while (Lex.consume(","));
  Lex.expect(";");
}

void Parser::parseParameters(SmallVectorImpl<Operand> &List) {
  if (!Lex.consume("(") || Lex.consume(")"))
    return;
  bool InKernel = Names.function().IsKernel;
  do {
    if (!InKernel && Lex.consume(".reg")) {
      Type T = parseRegisterType(Lex);
      if (T == B128)
        Lex.error("pass a 128-bit value in .param space");
      List.push_back(Names.declareRegister(Lex.expectName(), T));
      continue;
    }
    Lex.expect(".param");
    Variable V = parseDeclarator(Lex, Space::Param, parseAttributes(Lex)).V;
    if (InKernel)
      List.push_back({OperandKind::Variable, 64, false, declareVariable(V)});
    else
      List.push_back(Names.declareInFrame(V, OperandKind::FrameParam));
  } while (Lex.consume(","));
  Lex.expect(")");
}

Dim3 Parser::parseExtent() {
  Dim3 Extent;
  for (uint32_t *Axis : {&Extent.X, &Extent.Y, &Extent.Z})
    if (Axis == &Extent.X || Lex.consume(","))
      *Axis = parseCount(Lex, 1 << 20);
  return Extent;
}

/// The directives between a function's parameters and its body.
void Parser::parseTuning(Function &F) {
  static constexpr StringLiteral WithCount[] = {
      ".minnctapersm",   ".maxnctapersm", ".maxnreg",
      ".maxclusterrank", ".abi_preserve", ".abi_preserve_control"};
  static constexpr StringLiteral Bare[] = {".noreturn", ".explicitcluster",
                                           ".blocksareclusters"};
  while (Lex.at(TokenKind::Directive)) {
    if (parseAnnotation())
      continue;
    StringRef Name = Lex.next();
    if (Name == ".reqntid")
      F.RequiredBlock = parseExtent();
    else if (Name == ".maxntid")
      F.LargestBlock = parseExtent();
    else if (Name == ".reqnctapercluster")
      F.Cluster = parseExtent();
    else if (is_contained(WithCount, Name))
      parseInteger(Lex);
    else if (!is_contained(Bare, Name))
      Lex.error("'" + Name + "' is not a directive of a function");
  }
}

void Parser::parseLabeled(StringRef Name) {
  if (Lex.consume(".callprototype") || Lex.consume(".calltargets")) {
    // A call is checked against the function that it reaches instead.
    Lex.skipTo(";");
  } else if (Lex.consume(".branchtargets")) {
    std::vector<StringRef> Labels;
    do
      Labels.push_back(Lex.expectName());
    while (Lex.consume(","));
    Names.declareTargets(Name, std::move(Labels));
  } else {
    return Names.declareLabel(Name);
  }
  Lex.expect(";");
}

void Parser::parseStatement(Function &F) {
  if (Lex.at(TokenKind::Directive)) {
    if (Lex.consume(".reg"))
      parseRegisters();
    else if (std::optional<Space> Where = consumeSpace(Lex))
      parseVariables(*Where, /*Extern=*/false);
    else if (!parseAnnotation())
      Lex.expected("a declaration or an instruction");
    return;
  }
  Lexer Ahead = Lex;
  StringRef Name = Ahead.next();
  if (Lex.at(TokenKind::Word) && Ahead.consume(":")) {
    Lex = std::move(Ahead);
    return parseLabeled(Name);
  }
  F.Code.push_back(
      decodeInstruction(Lex, Names, std::exchange(UsedBytes, ~0u)));
}

void Parser::parseBody(Function &F) {
  Lex.expect("{");
  unsigned Outside = Names.depth();
  Names.enterBlock();
  while (Names.depth() != Outside && !Lex.failed()) {
    if (Lex.atEnd())
      Lex.expected("'}'");
    else if (Lex.consume("{"))
      Names.enterBlock();
    else if (Lex.consume("}"))
      Names.leaveBlock();
    else if (!Lex.consume(";"))
      parseStatement(F);
  }
  Lexer Return("ret;");
  F.Code.push_back(decodeInstruction(Return, Names));
  F.Code.back().Line = Lex.line();
}

uint32_t Parser::declareFunction(StringRef Name) {
  const Symbol *Earlier = Names.find(Name);
  if (Earlier && Earlier->Value.Kind == OperandKind::Function)
    return Earlier->Value.Index;
  uint32_t Index = M.Functions.size();
  M.Functions.emplace_back().Name = Name;
  Names.declare(Name, {{OperandKind::Function, 64, false, Index}});
  return Index;
}

void Parser::parseFunction(bool IsKernel) {
  // The name belongs to the module's scope, but follows the results.
  Lexer Ahead = Lex;
  if (Ahead.consume("(")) {
    Ahead.skipTo(")");
    Ahead.next();
  }
  Function F{Ahead.peek(), IsKernel};
  uint32_t Index = declareFunction(F.Name);

  Names.enterFunction(F);
  if (!IsKernel)
    parseParameters(F.Results);
  Lex.expectName();
  parseParameters(F.Parameters);
  parseTuning(F);
  bool IsDefinition = !Lex.consume(";");
  if (IsDefinition && !M.Functions[Index].Code.empty())
    Lex.error("'" + F.Name + "' is defined twice");
  if (IsDefinition)
    parseBody(F);
  Names.leaveFunction();
  if (IsDefinition && !Lex.failed()) {
    rankInstructions(F);
    M.Functions[Index] = std::move(F);
  }
}

void Parser::parseAlias() {
  auto ParseFunctionName = [&](StringRef Terminator) {
    const Symbol *S = Names.find(Lex.peek());
    if (!S || S->Value.Kind != OperandKind::Function)
      Lex.expected("a declared function");
    Lex.next();
    Lex.expect(Terminator);
    return S;
  };
  const Symbol *Alias = ParseFunctionName(",");
  const Symbol *Target = ParseFunctionName(";");
  if (Lex.failed())
    return;
  Function &F = M.Functions[Alias->Value.Index];
  F.AliasOf = Target->Value.Index;
  F.References.emplace_back(OperandKind::Function, *F.AliasOf);
}

void Parser::parseTopLevel() {
  if (parseAnnotation())
    return;
  if (Lex.consume(".alias"))
    return parseAlias();
  bool Extern = Lex.consume(".extern");
  if (is_contained({".visible", ".weak", ".common"}, Lex.peek()))
    Lex.next();
  if (Lex.peek() == ".entry" || Lex.peek() == ".func")
    parseFunction(/*IsKernel=*/Lex.next() == ".entry");
  else if (std::optional<Space> Where = consumeSpace(Lex))
    parseVariables(*Where, Extern);
  else
    Lex.expected("a function or a variable");
}

Expected<Module> Parser::parse() {
  parseHeader();
  while (!Lex.atEnd())
    parseTopLevel();
  if (Error E = Lex.takeError())
    return E;
  return std::move(M);
}

Expected<Module> ptx::parseModule(StringRef Text) {
  return Parser(Text).parse();
}

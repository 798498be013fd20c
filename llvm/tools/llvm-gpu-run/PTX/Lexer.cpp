//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::gpurun::ptx;

static bool isNameCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '$';
}

void Lexer::skipBlanks() {
  while (!Rest.empty()) {
    size_t Length = 1;
    if (Rest.starts_with("//")) {
      Length = std::min(Rest.find('\n'), Rest.size());
    } else if (Rest.starts_with("/*")) {
      Length = Rest.find("*/", 2);
      if (Length == StringRef::npos)
        return errorAt(Line, "the comment has no end");
      Line += Rest.take_front(Length += 2).count('\n');
    } else if (isSpace(Rest.front())) {
      Line += Rest.front() == '\n';
    } else {
      return;
    }
    Rest = Rest.drop_front(Length);
  }
}

/// Sets the kind of the token at the front of the text, and returns its length.
size_t Lexer::scanToken() {
  auto At = [&](size_t I) { return I < Rest.size() ? Rest[I] : '\0'; };
  char First = At(0);
  size_t End = 1;
  if (isDigit(First) || (First == '.' && isDigit(At(1)))) {
    Kind = TokenKind::Number;
    bool Decimal = !isAlpha(At(1)) || toLower(At(1)) == 'e';
    while (isAlnum(At(End)) || At(End) == '.' ||
           (Decimal && toLower(At(End - 1)) == 'e' &&
            (At(End) == '+' || At(End) == '-')))
      ++End;
  } else if (First == '.' && isNameCharacter(At(1))) {
    Kind = TokenKind::Directive;
    while (isNameCharacter(At(End)))
      ++End;
  } else if (isNameCharacter(First) ||
             (First == '%' && isNameCharacter(At(1)))) {
    Kind = TokenKind::Word;
    while (isNameCharacter(At(End)) || At(End) == '.' ||
           (At(End) == ':' && At(End + 1) == ':'))
      End += At(End) == ':' ? 2 : 1;
  } else if (First == '"') {
    Kind = TokenKind::String;
    while (At(End) && At(End) != '"' && At(End) != '\n')
      End += At(End) == '\\' ? 2 : 1;
    if (At(End++) != '"')
      errorAt(Line, "the string has no end");
  } else if (isPunct(First)) {
    Kind = TokenKind::Punctuation;
    End += (First == '<' || First == '>') && At(1) == First;
  } else {
    errorAt(Line, "unexpected byte 0x" + utohexstr(uint8_t(First), true));
  }
  return End;
}

StringRef Lexer::next() {
  StringRef Previous = Token;
  PreviousLine = Line;
  skipBlanks();
  Kind = TokenKind::End;
  size_t Length = Rest.empty() ? 0 : scanToken();
  Token = Rest.take_front(Length);
  Rest = Rest.drop_front(Token.size());
  return Previous;
}

void Lexer::errorAt(unsigned Number, const Twine &Message) {
  if (!failed())
    Failure = ("line " + Twine(Number) + ": " + Message).str();
  Token = Rest = Rest.take_back(0);
  Kind = TokenKind::End;
}

void Lexer::expected(const Twine &What) {
  std::string Found =
      atEnd() ? "the end of the file" : "'" + Token.take_front(80).str() + "'";
  errorAt(Line, "expected " + What + ", but found " + Found);
}

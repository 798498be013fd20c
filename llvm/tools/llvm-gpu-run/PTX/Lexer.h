//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits PTX into tokens, and holds the first error in it.
///
/// After an error the lexer stays at the end of the file, so a parser need only
/// check for the end in its loops.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_LEXER_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_LEXER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>

namespace llvm::gpurun::ptx {

/// Of blocks, initializers and parentheses.
constexpr unsigned MaxNesting = 256;

enum class TokenKind : uint8_t {
  End,
  /// A name with any suffixes: %r1, %tid.x, ld.shared::cta.b32.
  Word,
  /// One dot and a name: .reg
  Directive,
  Number,
  String,
  Punctuation,
};

class Lexer {
public:
  explicit Lexer(StringRef Text) : Rest(Text) { next(); }

  StringRef peek() const { return Token; }
  bool at(TokenKind Wanted) const { return Kind == Wanted; }
  bool atEnd() const { return at(TokenKind::End); }
  unsigned line() const { return Line; }

  /// Moves on, and returns the token that was current.
  StringRef next();
  bool consume(StringRef Text) {
    if (Token != Text)
      return false;
    next();
    return true;
  }
  void expect(StringRef Text) {
    if (!consume(Text))
      expected("'" + Text + "'");
  }
  StringRef expectName() {
    if (!at(TokenKind::Word))
      expected("a name");
    return next();
  }
  /// Skips the remaining tokens of line \p Number.
  void skipLine(unsigned Number) {
    while (!atEnd() && Line == Number)
      next();
  }
  /// Skips to the next \p Text, without consuming it.
  void skipTo(StringRef Text) {
    while (!atEnd() && Token != Text)
      next();
  }

  /// Blames the line of the last token consumed.
  void error(const Twine &Message) { errorAt(PreviousLine, Message); }
  void errorAt(unsigned Number, const Twine &Message);
  /// "expected WHAT, but found" the current token.
  void expected(const Twine &What);
  bool failed() const { return !Failure.empty(); }
  Error takeError() const {
    return failed() ? createStringError(Failure) : Error::success();
  }

private:
  void skipBlanks();
  size_t scanToken();

  StringRef Rest, Token;
  TokenKind Kind = TokenKind::End;
  unsigned Line = 1, PreviousLine = 1;
  std::string Failure;
};

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_LEXER_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Literals and constant expressions.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_CONSTANTS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_CONSTANTS_H

#include "PTX/Lexer.h"
#include "PTX/Types.h"

namespace llvm::gpurun::ptx {

/// Parses an integer expression, in 64 bits.
uint64_t parseInteger(Lexer &Lex);

/// Parses one integer literal from 0 to \p Largest.
uint64_t parseCount(Lexer &Lex, uint64_t Largest);

/// Parses a constant, and returns its bits as a value of type \p T.
uint64_t parseConstant(Lexer &Lex, Type T);

/// Parses the "+4" or "-4" that may follow a name.
uint64_t parseOffset(Lexer &Lex);

/// Whether a constant, rather than a name, comes next.
inline bool atConstant(const Lexer &Lex) {
  return !Lex.at(TokenKind::Word) || Lex.peek() == "WARP_SZ";
}

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_CONSTANTS_H

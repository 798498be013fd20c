//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The syntax of a variable: its attributes, its dimensions and its
/// initializer.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_DECLARATIONS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_DECLARATIONS_H

#include "PTX/Scopes.h"

namespace llvm::gpurun::ptx {

/// Consumes a directive that names a state space, if one comes next.
std::optional<Space> consumeSpace(Lexer &Lex);

/// What stands between the state space and the name.
struct VariableAttributes {
  Type T;
  unsigned VectorSize = 1;
  /// Zero if not given.
  uint64_t Alignment = 0;
  bool PointsToShared = false;
};

VariableAttributes parseAttributes(Lexer &Lex);

struct Declarator {
  Variable V;
  Type Element;
  /// Outermost first, with a vector as the last; zero stands for "[]".
  SmallVector<uint64_t, 2> Dimensions;
};

/// Parses a name and any dimensions.
Declarator parseDeclarator(Lexer &Lex, Space Where,
                           const VariableAttributes &Attributes);

/// Parses what follows "=" into D.V.
void parseInitializer(Lexer &Lex, Scopes &Names, Declarator &D);

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_DECLARATIONS_H

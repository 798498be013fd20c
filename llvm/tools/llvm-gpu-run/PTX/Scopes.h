//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What names mean at one point of a PTX file.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_SCOPES_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_SCOPES_H

#include "PTX/Lexer.h"
#include "PTX/Module.h"
#include "llvm/ADT/StringMap.h"

namespace llvm::gpurun::ptx {

struct Symbol {
  /// What naming it yields. A 128-bit register takes two register numbers.
  Operand Value;
  /// Of a variable.
  Space Where = Space::Generic;
  uint64_t Size = 0;
};

/// The module's scope, and inside a function its nested blocks.
class Scopes {
public:
  explicit Scopes(Lexer &Lex) : Lex(Lex), Stack(1) {}

  void enterFunction(Function &F);
  void leaveFunction();
  void enterBlock();
  /// Resolves the uses of the block's labels.
  void leaveBlock();
  /// Zero outside functions, and one among a function's parameters.
  unsigned depth() const { return Stack.size() - 1; }
  Function &function() const { return *Current; }

  Operand declare(StringRef Name, Symbol Meaning);
  Operand declareRegister(StringRef Name, Type T);
  /// Declares Prefix0 and so on, as in ".reg .b32 %r<10>".
  void declareRegisters(StringRef Prefix, uint64_t Count, Type T);
  /// \p Kind is FrameParam or FrameLocal.
  Operand declareInFrame(const Variable &V, OperandKind Kind);
  /// Labels the next instruction.
  void declareLabel(StringRef Name);
  void declareTargets(StringRef Name, std::vector<StringRef> Labels);

  const Symbol *find(StringRef Name);
  const std::vector<StringRef> *findTargets(StringRef Name) const;
  /// Notes that an operand of the next instruction names a label.
  void useLabel(StringRef Name, unsigned OperandIndex);

private:
  struct LabelUse {
    StringRef Name;
    uint32_t Instruction, Operand, Line;
  };
  struct Scope {
    StringMap<Symbol> Symbols;
    /// Their registers get numbers when first used.
    StringMap<std::pair<uint64_t, Type>> RegisterRanges;
    StringMap<std::vector<StringRef>> TargetLists;
    std::vector<LabelUse> LabelUses;
    /// Blocks that follow one another share the space for parameters.
    uint32_t ParamBytes = 0;
  };

  Symbol newRegister(StringRef Name, Type T);
  const Symbol *findInRanges(Scope &S, StringRef Name);

  Lexer &Lex;
  std::deque<Scope> Stack;
  Function *Current = nullptr;
};

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_SCOPES_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A decoded PTX file.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_MODULE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_MODULE_H

#include "Core/Launch.h"
#include "Core/Statistics.h"
#include "PTX/Types.h"
#include "llvm/ADT/SmallVector.h"
#include <deque>
#include <vector>

namespace llvm::gpurun::ptx {

constexpr unsigned WarpSize = 32;

class Execution;
using Handler = void (*)(Execution &);

/// Every function's registers start with these two: where results written to
/// "_" go, and the carry flag.
constexpr uint32_t SinkRegister = 0, CarryRegister = 1;

enum class OperandKind : uint8_t {
  /// Number Index. In an address, Value is added to it.
  Register,
  NegatedPredicate,
  Constant,
  /// Entry Index of the table of special registers.
  Special,
  /// The address of Module::Variables[Index], plus Value.
  Variable,
  /// The address of Module::Functions[Index].
  Function,
  /// A local address: Value bytes into the frame's parameters, or into its
  /// .local variables. Index is the variable's size.
  FrameParam,
  FrameLocal,
  /// Instruction number Value.
  Label,
};

struct Operand {
  OperandKind Kind = OperandKind::Constant;
  /// How many bits are read, or the width of a register that is written.
  uint8_t Bits = 64;
  bool IsResult = false;
  uint32_t Index = 0;
  uint64_t Value = 0;

  bool isRegister() const {
    return Kind == OperandKind::Register ||
           Kind == OperandKind::NegatedPredicate;
  }
};

/// An instruction's modifiers.
struct Form {
  Type T;
  /// The type of the sources, where it is not T.
  Type From;
  FloatMode Mode;
  Space Where = Space::Generic;
  /// Which of its forms, in a numbering of the instruction's own.
  uint8_t Variant = 0;
  /// The operation that follows the main one, likewise.
  uint8_t Secondary = 0;
  /// The elements of a vector access.
  uint8_t Elements = 1;
  bool Saturate = false;
  bool Relu = false;
};

enum class Support : uint8_t { Implemented, Missing, Image };

struct Instruction {
  Handler Run = nullptr;
  /// For an instruction that waits for other lanes, what runs once they have
  /// all arrived.
  Handler Complete = nullptr;
  /// Results first.
  SmallVector<Operand, 4> Operands;
  std::optional<Operand> Guard;
  Form Modifiers;
  InstClass Class = InstClass::VectorALU;
  Support Status = Support::Implemented;
  /// Whether the next instruction can follow, when there is no guard.
  bool FallsThrough = true;
  /// Whether a spin loop could be waiting on this instruction.
  bool Polls = false;
  /// One bit for each byte of a load or store that really is accessed.
  uint32_t UsedBytes = ~0u;
  /// See rankInstructions.
  uint32_t Rank = 0, RankAfterBackEdge = 0;
  uint32_t Line = 0;
  StringRef Mnemonic, Source;

  /// The source on one line.
  std::string text() const;
};

/// A function or a variable, as the operand that takes its address.
using SymbolRef = std::pair<OperandKind, uint32_t>;

struct Relocation {
  uint64_t Offset;
  Operand Target;
  bool Generic;
  /// The bytes of the address that are stored.
  uint8_t FirstByte, Bytes;
};

struct Variable {
  StringRef Name;
  Space Where = Space::Global;
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  /// False if .extern; such a shared variable is dynamic shared memory.
  bool Defined = true;
  /// A kernel parameter declared .ptr .shared.
  bool PointsToShared = false;
  /// Runs of bytes, with their offsets. The rest is zero.
  std::vector<std::pair<uint64_t, std::vector<uint8_t>>> Initializer;
  std::vector<Relocation> Relocations;
};

struct Function {
  StringRef Name;
  bool IsKernel = false;
  /// Variables for a kernel; otherwise registers and frame parameters.
  SmallVector<Operand, 4> Results, Parameters;
  /// Empty for a declaration. Otherwise it ends in a ret that the file lacks.
  std::vector<Instruction> Code;
  std::vector<std::string> RegisterNames = {"_", "CC.CF"};
  uint32_t ParamBytes = 0, LocalBytes = 0, FrameAlignment = 16;
  std::vector<SymbolRef> References;
  std::optional<uint32_t> AliasOf;
  std::optional<Dim3> RequiredBlock, LargestBlock, Cluster;
};

struct Module {
  std::deque<Function> Functions;
  std::deque<Variable> Variables;
};

/// The module refers to \p Text.
Expected<Module> parseModule(StringRef Text);

/// Orders a function's instructions so that divergent lanes meet again as early
/// as they can, whatever the layout of its blocks: the lanes whose next
/// instruction has the lowest rank run first. Each instruction ranks after
/// those that lead to it, and a loop before what follows it. Lanes that have
/// taken a back edge rank last in the loop, so they wait for the others.
void rankInstructions(Function &F);

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_MODULE_H

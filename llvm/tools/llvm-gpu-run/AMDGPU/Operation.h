//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the ALU instructions compute, apart from where their operands come
/// from.
///
/// An operation is written once for all its types, generations and encodings,
/// and for the scalar and the vector unit. It sees integers extended to 64 bits
/// as their type says, and returns the exact result, so that the clamp bit can
/// saturate it. Floats are bit patterns.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_OPERATION_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_OPERATION_H

#include "AMDGPU/Wave.h"
#include <optional>

namespace llvm::gpurun::amdgpu {

struct ValueType {
  /// The width of any type, and the signedness of an integer.
  IntType Int = {32, false};
  bool IsFloat = false;
  FloatFormat Format = FloatFormat::F32;
  /// Two 16-bit elements, each with its own modifiers.
  bool IsPair = false;

  unsigned width() const { return IsPair ? 32 : Int.Bits; }

  /// Parses a suffix such as "u16" or "f32"; "2f16" is a pair.
  static std::optional<ValueType> parse(StringRef Name);
};

/// The operands and results of one operation, for all lanes.
struct LaneBlock {
  LaneBlock(const Wave &W, const Instruction &I, uint64_t Active);

  bool flag(unsigned Lane) const { return FlagsIn >> Lane & 1; }
  /// Sets the lane's carry or condition, and passes \p Value on.
  uint64_t withFlag(unsigned Lane, bool Flag, uint64_t Value = 0) {
    FlagsOut |= uint64_t(Flag) << Lane;
    return Value;
  }

  const Wave &W;
  const Instruction &I;
  uint64_t Active;
  /// A span that holds the active lanes.
  const unsigned Begin, End;
  uint64_t FlagsIn = 0, FlagsOut = 0;
  /// The type of the first source, and the format of the result.
  IntType T;
  FloatFormat F, To;
  /// Flushes as those two formats say, and rounds as the result's does.
  FloatMode M;
  uint64_t Sources[3][MaxLanes];
  uint64_t Results[MaxLanes];
};

/// Evaluates an expression for the active lanes of the block X and, since a
/// loop without gaps is faster, for those between them.
#define FOR_EACH_LANE(...)                                                     \
  _Pragma("GCC unroll 1") for (size_t L = X.Begin, End = X.End; L < End;       \
                               ++L) {                                          \
    [[maybe_unused]] const uint64_t &A = X.Sources[0][L],                      \
                                    &B = X.Sources[1][L],                      \
                                    &C = X.Sources[2][L];                      \
    X.Results[L] = (__VA_ARGS__);                                              \
  }

/// The function for an operation. The expression may use the sources A, B and
/// C, the lane L, the block X, and its T, F and M.
#define LANEWISE(...)                                                          \
  [](LaneBlock &X) {                                                           \
    [[maybe_unused]] const IntType T = X.T;                                    \
    [[maybe_unused]] const FloatFormat F = X.F;                                \
    [[maybe_unused]] const FloatMode M = X.M;                                  \
    FOR_EACH_LANE(__VA_ARGS__)                                                 \
  }

enum OperationFlag : uint8_t {
  /// The flag is SCC for the scalar unit, and a lane mask for the vector unit.
  ReadsFlag = 1 << 0,
  WritesFlag = 1 << 1,
  /// On the scalar unit, SCC says whether the result is not zero.
  TestsResult = 1 << 2,
  Transcendental = 1 << 3,
  /// Flushes single-precision denormals whatever the mode.
  FlushesF32 = 1 << 4,
};

/// One line of a table of operations.
struct OperationRow {
  /// Every generation's mnemonics, with # for each of Types.
  const char *Names;
  const char *Types;
  /// The types of the result ("-" for none) and of the sources. If the encoding
  /// has one source too few, the last is the destination's old value.
  const char *Signature;
  void (*Compute)(LaneBlock &);
  uint8_t Flags = 0;
};

ArrayRef<OperationRow> integerOperations();
ArrayRef<OperationRow> floatOperations();
ArrayRef<OperationRow> divisionOperations();

struct Operation {
  void (*Compute)(LaneBlock &);
  uint8_t Flags;
  bool HasResult = true;
  uint8_t NumSources = 0;
  ValueType Result = {}, Sources[3] = {};
};

/// Null if there is none. Comparisons go by "v_cmp_f32" and so on, and have
/// their predicate in Instruction::Immediate.
const Operation *findOperation(StringRef Mnemonic);

/// Finds the operation of a comparison such as "lt_f32" and sets its predicate.
const Operation *findComparison(StringRef PredicateAndType, Instruction &I);

/// Works out the view of a source of this type from its modifiers. \p Upper is
/// for the upper element of a packed source.
SourceView viewSource(const Instruction &I, const Operand &Source,
                      ValueType Type, bool Upper = false);

/// Gives \p I its operation, completes its sources and works out their views.
/// Returns false if the operands do not fit.
bool bindOperation(Instruction &I, const Operation &Op);

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_OPERATION_H

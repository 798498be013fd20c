//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Traces lanes and bytes back to the 32-bit words that hold them, whether the
/// IR spells them with vectors or with shifts and masks.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXLANES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXLANES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <optional>
#include <tuple>

namespace llvm {

class IRBuilderBase;
class Value;

namespace NVPTX {

/// A scalar, or one element of a vector. Inserts, extracts and shuffles are
/// looked through, so `get()` is what computes it.
class Lane {
public:
  Lane(Value *V, unsigned Index = 0);

  Value *get() const { return V; }
  unsigned getIndex() const { return Index; }
  unsigned getWidth() const;
  /// The same lane of \p Operand, an operand of a lane-wise operation.
  Lane in(Value *Operand) const { return {Operand, Index}; }
  Lane getOperand(unsigned Number) const;
  Value *materialize(IRBuilderBase &B) const;

private:
  Value *V;
  unsigned Index;
};

/// Bits of Source, which are extended to give the value of a lane.
struct Field {
  Value *Source;
  unsigned Offset;
  unsigned Width;
  bool IsSigned;

  /// Whether it takes an instruction to get the field out of its register.
  bool isPacked() const;
};

/// At worst, the field is the lane itself.
Field findField(Lane L);

/// Word Index of Source, with each byte shifted right and masked. Without a
/// source, it stands for whichever constants are needed.
struct Word {
  Value *Source = nullptr;
  unsigned Index = 0;
  unsigned Shift = 0;
  unsigned Mask = 0xff;

  auto getKey() const { return std::tuple(Source, Index, Shift, Mask); }
  bool operator==(const Word &Other) const {
    return getKey() == Other.getKey();
  }
  Value *materialize(IRBuilderBase &B) const;
};

struct Byte {
  Word From;
  /// The position in the word, or the value of a constant.
  unsigned Selector = 0;
  /// Each bit is the sign of the selected byte.
  bool IsSignFill = false;

  static Byte getConstant(unsigned Value) { return {{}, Value & 0xff}; }
};

/// Byte \p Number of the extended field, if one byte of a word supplies it.
std::optional<Byte> findByte(const Field &F, unsigned Number);

using WordBytes = std::array<Byte, 4>;

/// How many permutes gather() needs.
unsigned countPermutes(const WordBytes &Bytes);
Value *gather(IRBuilderBase &B, const WordBytes &Bytes);
Value *createPermute(IRBuilderBase &B, Value *Low, Value *High,
                     unsigned Selectors);

constexpr unsigned splatByte(unsigned Value) { return Value * 0x01010101U; }

/// Whether \p V is side-effect-free inline assembly of just \p Text, which has
/// no blanks or braces. CUDA's headers spell their conversions that way.
bool isAssembly(const Value *V, StringRef Text);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXLANES_H

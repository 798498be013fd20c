//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The truth table of v_bitop3, for both instruction selectors.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUTRUTHTABLE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUTRUTHTABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include <optional>

namespace llvm::AMDGPU {

/// What a value is, as far as bitwise logic goes.
template <typename ValueT> struct LogicNode {
  enum { Opaque, Zeros, Ones, And, Or, Xor } Kind = Opaque;
  ValueT LHS = {};
  ValueT RHS = {};
};

/// Evaluate \p Root for all eight combinations of up to three \p Inputs; the
/// first input is the most significant bit of a row's number. \p Decode maps a
/// value to its LogicNode. Fails if \p Root depends on anything else.
template <typename ValueT, typename DecodeT>
std::optional<uint8_t> getTruthTable(ValueT Root, ArrayRef<ValueT> Inputs,
                                     DecodeT Decode, unsigned Depth = 0) {
  constexpr uint8_t Columns[] = {0xf0, 0xcc, 0xaa};
  constexpr unsigned MaxDepth = 10;
  if (const auto *Input = find(Inputs, Root); Input != Inputs.end())
    return Columns[Input - Inputs.begin()];

  LogicNode<ValueT> Node = Decode(Root);
  if (Node.Kind == Node.Zeros || Node.Kind == Node.Ones)
    return Node.Kind == Node.Ones ? 0xff : 0;
  if (Node.Kind == Node.Opaque || Depth == MaxDepth)
    return std::nullopt;

  auto LHS = getTruthTable(Node.LHS, Inputs, Decode, Depth + 1);
  auto RHS = LHS ? getTruthTable(Node.RHS, Inputs, Decode, Depth + 1) : LHS;
  if (!RHS)
    return std::nullopt;
  if (Node.Kind == Node.And)
    return *LHS & *RHS;
  return Node.Kind == Node.Or ? *LHS | *RHS : *LHS ^ *RHS;
}

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUTRUTHTABLE_H

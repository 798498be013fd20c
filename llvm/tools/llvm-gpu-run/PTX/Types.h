//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// PTX's fundamental types and state spaces.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_TYPES_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_TYPES_H

#include "Semantics/Float.h"
#include "Semantics/Integer.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm::gpurun::ptx {

struct Type {
  enum KindType : uint8_t { Untyped, Unsigned, Signed, Float, Predicate };

  KindType Kind = Untyped;
  /// Of all the elements together.
  uint8_t Bits = 32;
  /// 2 for a packed type, such as f16x2.
  uint8_t Count = 1;
  FloatFormat Format = FloatFormat::F32;

  constexpr unsigned bytes() const { return Bits / 8; }
  constexpr uint8_t elementBits() const { return Bits >> (Count - 1); }
  /// Of one element.
  constexpr IntType asInt() const { return {elementBits(), Kind == Signed}; }
  constexpr Type widened() const { return {Kind, uint8_t(2 * Bits)}; }

  constexpr bool isInteger() const {
    return Kind == Unsigned || Kind == Signed;
  }
  constexpr bool isFloat() const { return Kind == Float; }
  constexpr bool isFloat(FloatFormat F) const {
    return isFloat() && Format == F;
  }
  /// f16 or bf16, packed or not.
  constexpr bool isHalf() const {
    return isFloat(FloatFormat::F16) || isFloat(FloatFormat::BF16);
  }
  /// One element of 16, 32 or 64 bits: what most instructions take.
  constexpr bool isPlain() const {
    return Count == 1 && Bits >= 16 && Bits <= 64;
  }

  constexpr bool operator==(const Type &) const = default;
};

constexpr Type Pred = {Type::Predicate, 1};
constexpr Type B32 = {Type::Untyped, 32};
constexpr Type B64 = {Type::Untyped, 64};
constexpr Type B128 = {Type::Untyped, 128};
constexpr Type S32 = {Type::Signed, 32};
constexpr Type F32 = {Type::Float, 32, 1, FloatFormat::F32};
constexpr Type F64 = {Type::Float, 64, 1, FloatFormat::F64};

/// A register holds a TF32 as the F32 of the same value.
constexpr unsigned TF32Padding = 13;

/// \p Name has no leading dot.
std::optional<Type> typeNamed(StringRef Name);

/// Param is the space of a kernel's parameters. Those of other functions live
/// in local memory.
enum class Space : uint8_t { Generic, Global, Shared, Local, Const, Param };

std::optional<Space> spaceNamed(StringRef Name);

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_TYPES_H

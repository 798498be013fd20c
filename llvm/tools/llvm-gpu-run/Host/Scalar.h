//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Run-time values. A vector or an aggregate is a flat run of scalars.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_HOST_SCALAR_H
#define LLVM_TOOLS_LLVM_GPU_RUN_HOST_SCALAR_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::gpurun::host {

/// How much of a value the IR determines. The bits are always one valid choice.
enum class Certainty : uint8_t {
  Exact,
  /// A NaN of any sign and payload.
  SomeNaN,
  /// Poison, undef, an approximation, or the outcome of a race.
  Unknown,
};

struct Scalar {
  APInt Bits = APInt();
  Certainty Known = Certainty::Exact;

  bool isExact() const { return Known == Certainty::Exact; }
  uint64_t value() const { return Bits.getZExtValue(); }
};

using Scalars = SmallVector<Scalar, 4>;

inline Scalar exactIf(bool Condition, APInt Bits) {
  return {std::move(Bits), Condition ? Certainty::Exact : Certainty::Unknown};
}
inline Scalar unknown(unsigned Width) {
  return exactIf(false, APInt(Width, 0));
}

/// The low \p Width bits of \p Value.
inline APInt truncated(unsigned Width, uint64_t Value) {
  return APInt(Width, Value, /*isSigned=*/false, /*implicitTrunc=*/true);
}

/// Where a type's scalars lie in memory.
struct Layout {
  struct Field {
    uint64_t BitOffset;
    unsigned Width;
  };
  SmallVector<Field, 4> Fields;
  uint64_t Bytes = 0;

  Layout(Type *T, const DataLayout &DL);
};

/// Saturates rather than overflows.
uint64_t countScalars(Type *T);

/// Reinterprets the bits of \p From as those of \p To, whose scalars are all
/// \p Width bits wide.
void reinterpret(ArrayRef<Scalar> From, MutableArrayRef<Scalar> To,
                 unsigned Width);

} // namespace llvm::gpurun::host

#endif // LLVM_TOOLS_LLVM_GPU_RUN_HOST_SCALAR_H

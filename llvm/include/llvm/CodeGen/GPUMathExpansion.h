//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inline expansions of math functions, for targets that have no library to
/// call. All take and return scalars.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GPUMATHEXPANSION_H
#define LLVM_CODEGEN_GPUMATHEXPANSION_H

#include "llvm/IR/Intrinsics.h"

namespace llvm {

class IRBuilderBase;
class Value;

/// pow, exp, exp10, log, log2, log10, sin, cos or tanh, as \p ID says, of a
/// float or narrower type. The result is within one unit in the last place, and
/// special cases are as in C. \p Y is null except for pow.
Value *buildAccurateMath(IRBuilderBase &B, Intrinsic::ID ID, Value *X,
                         Value *Y);

/// A power or logarithm from the target's approximations of exp2 and log2.
Value *buildApproximateMath(IRBuilderBase &B, Intrinsic::ID ID, Value *X,
                            Value *Y, Intrinsic::ID Log2);

} // namespace llvm

#endif // LLVM_CODEGEN_GPUMATHEXPANSION_H

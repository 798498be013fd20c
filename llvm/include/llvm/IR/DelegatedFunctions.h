//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How the legacy pass manager learns that another process compiles a function.
/// See llvm/CodeGen/KernelWorkers.h.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_DELEGATEDFUNCTIONS_H
#define LLVM_IR_DELEGATEDFUNCTIONS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {

/// No function pass runs on a function with this attribute, except the pass
/// below.
inline constexpr StringLiteral DelegatedAttribute = "lanewise-delegated";
inline char DelegatedFunctionPassID = 0;

} // namespace llvm

#endif // LLVM_IR_DELEGATEDFUNCTIONS_H

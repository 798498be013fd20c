//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A step of LiveVariables for deeply nested control flow.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_NESTEDLIVENESS_H
#define LLVM_LIB_CODEGEN_NESTEDLIVENESS_H

namespace llvm {

class LiveVariables;
class MachineFunction;

/// Fills in the blocks in which each region's mask is alive. This must come
/// before \p LV looks at any instruction.
void markNestedRegisters(LiveVariables &LV, MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_NESTEDLIVENESS_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects a 64-bit base plus a scaled 32-bit index as one multiply-add.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUSCALEDINDEX_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUSCALEDINDEX_H

namespace llvm {

class SDNode;
class SelectionDAG;

/// \returns whether the ADD or PTRADD \p N was selected.
bool selectScaledIndex(SelectionDAG &DAG, SDNode *N);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUSCALEDINDEX_H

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

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {

class GCNSubtarget;
class SDNode;
class SelectionDAG;

/// \returns whether the ADD or PTRADD \p N was selected.
bool selectScaledIndex(SelectionDAG &DAG, SDNode *N);

/// The opcode of v_mad_i64_i32 or v_mad_u64_u32.
unsigned getMultiplyAdd64(const GCNSubtarget &ST, bool IsSigned);

/// Whether a multiply-add should repeat an index's shift by \p Shift.
bool isWorthScaling(const GCNSubtarget &ST, uint64_t Shift,
                    function_ref<bool(unsigned)> HasAtMostUses);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUSCALEDINDEX_H

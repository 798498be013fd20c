//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expansion of copies whose source and destination may overlap.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXCOPYEXPANSION_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXCOPYEXPANSION_H

namespace llvm {

class LoadInst;
class MemIntrinsic;
class MemMoveInst;
class StoreInst;
template <typename T> class SmallVectorImpl;

/// Replace \p Store of the result of \p Load, and the load, with memory
/// intrinsics, which are appended to \p Calls.
void convertCopyToIntrinsics(LoadInst &Load, StoreInst &Store,
                             SmallVectorImpl<MemIntrinsic *> &Calls);

/// Return \p Move, or else a call that has replaced it, in a form that the
/// generic loop expansions accept whatever its address spaces.
MemIntrinsic *unifyAddressSpaces(MemMoveInst &Move);

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXCOPYEXPANSION_H

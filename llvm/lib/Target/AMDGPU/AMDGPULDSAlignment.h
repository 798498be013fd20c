//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives LDS accesses the alignment that the layout of the variables has
/// produced.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULDSALIGNMENT_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULDSALIGNMENT_H

namespace llvm {

class AssumptionCache;
class DominatorTree;
class Function;

bool refineLDSAlignment(Function &F, AssumptionCache *AC,
                        const DominatorTree *DT);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULDSALIGNMENT_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites what RegBankSelect leaves and the selector would get wrong.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUBANKREPAIR_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUBANKREPAIR_H

namespace llvm {

class FunctionPass;

FunctionPass *createAMDGPUBankRepairPass();

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUBANKREPAIR_H

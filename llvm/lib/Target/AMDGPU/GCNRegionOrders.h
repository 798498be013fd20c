//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ways to order a region. Each respects every edge of the model.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GCNREGIONORDERS_H
#define LLVM_LIB_TARGET_AMDGPU_GCNREGIONORDERS_H

#include "GCNRegionModel.h"

namespace llvm {

/// An order that needs few vector registers, whatever it costs in time.
RegionOrder orderForRegisters(const RegionModel &Model);

/// \p Base with loads started early and waits filled. An instruction moves up
/// only if the register use that it raises stays within \p Budget.
RegionOrder orderForLatency(const RegionModel &Model, ArrayRef<unsigned> Base,
                            RegisterCount Budget);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GCNREGIONORDERS_H

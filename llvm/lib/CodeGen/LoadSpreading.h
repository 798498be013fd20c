//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_LOADSPREADING_H
#define LLVM_LIB_CODEGEN_LOADSPREADING_H

namespace llvm {

class LiveIntervals;
class LiveRegMatrix;
class RegisterClassInfo;
class VirtRegMap;

/// Once every range has a register, moves each load to the one that has been
/// idle longest.
void spreadLoads(VirtRegMap &VRM, LiveIntervals &LIS, LiveRegMatrix &Matrix,
                 const RegisterClassInfo &Classes);

} // namespace llvm

#endif

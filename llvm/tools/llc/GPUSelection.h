//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which GPU llc compiles for.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLC_GPUSELECTION_H
#define LLVM_TOOLS_LLC_GPUSELECTION_H

#include "llvm/Support/Error.h"
#include <string>

namespace llvm {

class Module;
class Target;
class Triple;

/// Fails, with the nearest names, if \p TT is a GPU target and \p Name is set
/// but is not one of its processors.
Error checkGPUName(const Target &TheTarget, const Triple &TT, StringRef Name);

/// PTX names one GPU and one version for a whole module. If \p CPU is empty,
/// set it to the newest GPU that a function of \p M names, and likewise add the
/// PTX version to \p Features. \returns true if they changed.
bool adoptNVPTXTarget(const Module &M, std::string &CPU, std::string &Features);

} // namespace llvm

#endif // LLVM_TOOLS_LLC_GPUSELECTION_H

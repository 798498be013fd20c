//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The switches for work that is left out to compile GPU code faster.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_COMPILETIMESAVINGS_H
#define LLVM_ANALYSIS_COMPILETIMESAVINGS_H

namespace llvm {

class Triple;

/// Whether to leave out work that another step repeats, or that nothing needs.
bool hasLeanPipeline(const Triple &Target);

/// The most operands, users or neighbours of one thing that a heuristic visits.
/// It is UINT_MAX if there is no bound.
unsigned getMaxChainWidth(const Triple &Target);

} // namespace llvm

#endif // LLVM_ANALYSIS_COMPILETIMESAVINGS_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Both are legal, since they only leave out optimizations and repeated checks.
///
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/CompileTimeSavings.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/TargetParser/Triple.h"
#include <climits>

using namespace llvm;

static LanewiseOptimization
    LeanPipeline("lean-pipeline",
                 "Leaves out analyses and clean-ups that another step repeats");

static LanewiseOptimization BoundedChains(
    "bounded-chains",
    "Bounds the work on hundreds of memory accesses, uses or blocks");

static bool isGPU(const Triple &Target) {
  return Target.isAMDGCN() || Target.isNVPTX();
}

bool llvm::hasLeanPipeline(const Triple &Target) {
  return isGPU(Target) && LeanPipeline.isEnabled();
}

/// A wave can have only 64 loads in flight, so it gains nothing from moving one
/// past hundreds.
unsigned llvm::getMaxChainWidth(const Triple &Target) {
  return isGPU(Target) && BoundedChains.isEnabled() ? 128 : UINT_MAX;
}

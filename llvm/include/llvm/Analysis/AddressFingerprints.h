//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Cheap tests that rule out most pairs of addresses before an exact analysis
/// compares them. A fingerprint is the value of an expression when each of its
/// unknowns is a fixed random number, so equal sums have equal fingerprints.
///
/// Nothing may be concluded from a match. A mismatch only saves the effort of
/// looking for an optimization.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_ADDRESSFINGERPRINTS_H
#define LLVM_ANALYSIS_ADDRESSFINGERPRINTS_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {

class DataLayout;
class SCEV;
class Value;

/// Two addresses that are a known distance apart have fingerprints that far
/// apart, modulo 2^32.
uint32_t getAddressFingerprint(const Value *Address, const DataLayout &DL);

/// Fingerprints that ignore a constant term. That of A - B is that of A less
/// that of B, so it is 0 if they differ by a constant.
class SCEVFingerprints {
public:
  uint32_t get(const SCEV *S);
  /// The fingerprint of a difference whose type has \p Bits bits.
  static uint32_t subtract(uint32_t A, uint32_t B, unsigned Bits) {
    return Bits < 32 ? (A - B) & ((1U << Bits) - 1) : A - B;
  }

private:
  /// The values at two random points.
  struct Samples {
    uint32_t First, Second;
  };

  Samples evaluate(const SCEV *S, unsigned Depth);
  Samples getUnknown(const void *Key);

  DenseMap<const void *, Samples> Known;
};

} // namespace llvm

#endif // LLVM_ANALYSIS_ADDRESSFINGERPRINTS_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUAddressPlanning.h"
#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"
#include <random>
#include <set>

using namespace llvm;

/// The fewest nonzero points that, with zero, hit every range.
static unsigned countByBruteForce(ArrayRef<AnchorRange> Ranges) {
  unsigned Fewest = Ranges.size();
  for (unsigned Chosen = 0; Chosen < 1U << Ranges.size(); ++Chosen) {
    auto IsHit = [&](AnchorRange R) {
      return (R.Min <= 0 && R.Max >= 0) ||
             any_of(seq<unsigned>(Ranges.size()), [&](unsigned I) {
               return (Chosen >> I & 1) && R.Min <= Ranges[I].Min &&
                      Ranges[I].Min <= R.Max;
             });
    };
    if (all_of(Ranges, IsHit))
      Fewest = std::min<unsigned>(Fewest, popcount(Chosen));
  }
  return Fewest;
}

TEST(Anchors, AreInRangeAndAsFewAsPossible) {
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round != 500; ++Round) {
    SmallVector<AnchorRange> Ranges(1 + Random() % 7);
    for (AnchorRange &R : Ranges) {
      R.Min = static_cast<int64_t>(Random() % 60) - 30;
      R.Max = R.Min + static_cast<int64_t>(Random() % 15);
    }
    std::set<int64_t> Distinct = {0};
    for (auto [R, Anchor] : zip_equal(Ranges, chooseAnchors(Ranges))) {
      EXPECT_LE(R.Min, Anchor);
      EXPECT_LE(Anchor, R.Max);
      Distinct.insert(Anchor);
    }
    EXPECT_EQ(Distinct.size() - 1, countByBruteForce(Ranges));
  }
}

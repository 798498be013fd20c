//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests the choice of shared LDS bases.
///
//===----------------------------------------------------------------------===//

#include "SILDSBaseSharing.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;

TEST(LDSBaseSharing, UnitsAtTheEdgesOfTheFields) {
  LDSPairOffsets Pair{2048, 2048 + 255 * 4, 4};
  EXPECT_EQ(Pair.getUnit(2048), 4u);
  EXPECT_EQ(Pair.getUnit(2044), 0u) << "the high offset would be 256";
  EXPECT_EQ(Pair.getUnit(2052), 0u) << "the low offset would be negative";
  EXPECT_EQ((LDSPairOffsets{2048, 2056, 8}.getUnit(2044)), 0u);
  EXPECT_EQ((LDSPairOffsets{4100, 8196, 4}.getUnit(4)), 256u);
}

TEST(LDSBaseSharing, OneRoundShiftServesNeighbours) {
  auto Choices =
      chooseLDSBaseShifts({{2072, 2076, 4}, {2056, 2064, 8}, {3080, 3084, 4}});
  ASSERT_EQ(Choices.size(), 2u);
  EXPECT_EQ(Choices[0].Shift, 2048u);
  EXPECT_EQ(Choices[0].Pairs, (SmallVector<unsigned>{0, 1}));
  EXPECT_EQ(Choices[1].Shift, 3072u);
}

TEST(LDSBaseSharing, EveryPairKeepsItsAddresses) {
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round != 200; ++Round) {
    SmallVector<LDSPairOffsets> Pairs;
    for (unsigned I = 0; I != 40; ++I) {
      unsigned Size = Random() % 2 ? 4 : 8;
      unsigned Low = Random() % 2048 * Size;
      unsigned Stride = Random() % 2 ? Size : Size * 64;
      unsigned Distance = 1 + Random() % 64;
      Pairs.push_back({Low, Low + Distance * Stride, Size});
    }

    SmallVector<unsigned> TimesServed(Pairs.size());
    for (const LDSBaseShift &Choice : chooseLDSBaseShifts(Pairs)) {
      for (unsigned I : Choice.Pairs) {
        ++TimesServed[I];
        unsigned Unit = Pairs[I].getUnit(Choice.Shift);
        ASSERT_NE(Unit, 0u);
        for (unsigned Address : {Pairs[I].Low, Pairs[I].High}) {
          uint8_t Field = (Address - Choice.Shift) / Unit;
          EXPECT_EQ(Choice.Shift + Field * Unit, Address);
        }
      }
    }
    EXPECT_EQ(TimesServed, SmallVector<unsigned>(Pairs.size(), 1));
  }
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/DeviceMemory.h"
#include "Core/Statistics.h"
#include "llvm/Support/MathExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::gpurun;

namespace {

TEST(DeviceMemoryTest, ChecksBounds) {
  DeviceMemory Memory;
  Buffer B = cantFail(Memory.allocate("b", 10));
  EXPECT_EQ(Memory.translate(B.Address + 6, 4, Access::Write), &B.Data[6]);
  EXPECT_EQ(Memory.translate(B.Address + 7, 4, Access::Read), nullptr);
  EXPECT_EQ(Memory.translate(B.Address - 1, 4, Access::Read), nullptr);
  EXPECT_EQ(Memory.translate(B.Address + 4, ~uint64_t(0), Access::Read),
            nullptr);
  EXPECT_EQ(Memory.explainRefusal(B.Address - 1, 4, Access::Read),
            "4-byte read at offset -1 of b, which has 10 bytes");
  EXPECT_EQ(Memory.explainRefusal(0, 1, Access::Write),
            "1-byte write at 0x0, which is in no buffer");
}

TEST(DeviceMemoryTest, ALostCarryIsOutOfBounds) {
  DeviceMemory Memory;
  Buffer B = cantFail(Memory.allocate("b", 1024));
  uint64_t WithoutCarry = Make_64(Hi_32(B.Address), Lo_32(B.Address) + 512);
  EXPECT_NE(Memory.translate(B.Address + 512, 4, Access::Read), nullptr);
  EXPECT_EQ(Memory.translate(WithoutCarry, 4, Access::Read), nullptr);
}

TEST(DeviceMemoryTest, ProtectsReadOnlyAndFreedBuffers) {
  DeviceMemory Memory;
  Buffer B = cantFail(Memory.allocate("b", 4, /*Writable=*/false, 4096));
  EXPECT_EQ(B.Address % 4096, 0u);
  EXPECT_NE(Memory.translate(B.Address, 4, Access::Read), nullptr);
  EXPECT_EQ(Memory.translate(B.Address, 4, Access::Write), nullptr);
  EXPECT_EQ(Memory.explainRefusal(B.Address, 4, Access::Write),
            "4-byte write at offset 0 of b, which is read-only");
  Memory.release(B.Address);
  EXPECT_EQ(Memory.translate(B.Address, 4, Access::Read), nullptr);
}

TEST(DeviceMemoryTest, LimitsTheNumberOfBuffers) {
  DeviceMemory Memory;
  for (unsigned Count = 0; Count != 8192; ++Count)
    ASSERT_LT(cantFail(Memory.allocate("b", 1)).Address,
              DeviceMemory::EndAddress);
  EXPECT_EQ(toString(Memory.allocate("last", 1).takeError()),
            "last exceeds the limit of 8192 buffers");
}

std::vector<uint64_t> strided(uint64_t Stride, unsigned Lanes = 32) {
  std::vector<uint64_t> Addresses;
  for (unsigned Lane = 0; Lane != Lanes; ++Lane)
    Addresses.push_back(Lane * Stride);
  return Addresses;
}

/// One access, counted as each kind of memory would.
Statistics asGlobalAndShared(ArrayRef<uint64_t> Addresses, unsigned Size) {
  Statistics Stats;
  Stats.addGlobalAccess(Addresses, Size);
  Stats.addSharedAccess(Addresses, Size);
  return Stats;
}

TEST(StatisticsTest, CountsTransactions) {
  EXPECT_EQ(asGlobalAndShared(strided(0), 4).MemoryTransactions, 1u);
  EXPECT_EQ(asGlobalAndShared(strided(4), 4).MemoryTransactions, 2u);
  EXPECT_EQ(asGlobalAndShared(strided(64), 4).MemoryTransactions, 32u);
  EXPECT_EQ(asGlobalAndShared({128, 0, 132, 4}, 4).MemoryTransactions, 2u);
  EXPECT_EQ(asGlobalAndShared({60}, 8).MemoryTransactions, 2u);

  Statistics Private;
  Private.addPrivateAccess(strided(0), 4);
  EXPECT_EQ(Private.MemoryTransactions, 2u);
  Private.addPrivateAccess(strided(4), 4);
  EXPECT_EQ(Private.MemoryTransactions, 2u + 32u);
}

TEST(StatisticsTest, CountsBankConflicts) {
  EXPECT_EQ(asGlobalAndShared(strided(0), 4).BankConflicts, 0u);
  EXPECT_EQ(asGlobalAndShared(strided(1), 1).BankConflicts, 0u);
  EXPECT_EQ(asGlobalAndShared(strided(4, 64), 4).BankConflicts, 0u);
  EXPECT_EQ(asGlobalAndShared(strided(16), 16).BankConflicts, 0u);
  EXPECT_EQ(asGlobalAndShared(strided(8), 4).BankConflicts, 1u);
  EXPECT_EQ(asGlobalAndShared(strided(128), 4).BankConflicts, 31u);
  EXPECT_EQ(asGlobalAndShared(strided(132), 4).BankConflicts, 0u);
}

TEST(StatisticsTest, WorkHidesLatency) {
  WaveClock Clock;
  uint64_t Loaded = Clock.issue(InstClass::GlobalMemory);
  Clock.issue(InstClass::Hint, 99);
  Clock.waitUntil(Loaded);
  Clock.waitUntil(5);
  EXPECT_EQ(Clock.now(), 301u);
  EXPECT_EQ(Clock.stalled(), 200u);
}

} // namespace

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Statistics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::gpurun;

constexpr unsigned WordBytes = 4;

using UnitList = SmallVector<uint64_t, 128>;

/// Appends the index of each \p UnitBytes unit that an access touches.
template <unsigned UnitBytes>
static void appendUnits(UnitList &Units, uint64_t Address, unsigned Size) {
  uint64_t Last = (Address + Size - 1) / UnitBytes;
  for (uint64_t Unit = Address / UnitBytes; Unit <= Last; ++Unit)
    if (Units.empty() || Units.back() != Unit)
      Units.push_back(Unit);
}

static void removeDuplicates(UnitList &Units) {
  if (!is_sorted(Units))
    std::sort(Units.begin(), Units.end());
  Units.erase(unique(Units), Units.end());
}

static unsigned addTransactions(Statistics &Stats, UnitList &Segments) {
  removeDuplicates(Segments);
  Stats.MemoryTransactions += Segments.size();
  return Segments.empty() ? 0 : Segments.size() - 1;
}

unsigned Statistics::addGlobalAccess(ArrayRef<uint64_t> Addresses,
                                     unsigned Size) {
  UnitList Segments;
  for (uint64_t Address : Addresses)
    appendUnits<TransactionBytes>(Segments, Address, Size);
  return addTransactions(*this, Segments);
}

unsigned Statistics::addPrivateAccess(ArrayRef<uint64_t> Offsets,
                                      unsigned Size) {
  UnitList Segments;
  for (ArrayRef<uint64_t> Rest = Offsets; !Rest.empty();) {
    // One segment holds the same word of this many neighbouring lanes.
    ArrayRef<uint64_t> Lanes = Rest.take_front(TransactionBytes / WordBytes);
    Rest = Rest.drop_front(Lanes.size());
    UnitList Words;
    for (uint64_t Offset : Lanes)
      appendUnits<WordBytes>(Words, Offset, Size);
    for (uint64_t Word : Words)
      Segments.push_back(Word * Offsets.size() + Rest.size());
  }
  return addTransactions(*this, Segments);
}

unsigned Statistics::addSharedAccess(ArrayRef<uint64_t> Offsets,
                                     unsigned Size) {
  // A pass serves as many lanes as could use each bank once.
  unsigned LanesPerPass =
      std::max<unsigned>(SharedBanks / divideCeil(Size, WordBytes), 1);
  unsigned Passes = 0, Conflicts = 0;
  for (; !Offsets.empty(); ++Passes) {
    ArrayRef<uint64_t> Lanes = Offsets.take_front(LanesPerPass);
    Offsets = Offsets.drop_front(Lanes.size());
    UnitList Words;
    for (uint64_t Offset : Lanes)
      appendUnits<WordBytes>(Words, Offset, Size);
    removeDuplicates(Words);
    std::array<unsigned, SharedBanks> WordsInBank = {};
    for (uint64_t Word : Words)
      ++WordsInBank[Word % SharedBanks];
    Conflicts += *max_element(WordsInBank) - 1;
  }
  BankConflicts += Conflicts;
  return Passes ? Passes - 1 + Conflicts : 0;
}

uint64_t Statistics::totalInstructions() const { return sum_of(Instructions); }

void Statistics::writeAttributes(json::OStream &JSON) const {
  static constexpr StringLiteral ClassNames[NumInstClasses] = {
      "scalar_alu",    "vector_alu",    "transcendental", "matrix",
      "scalar_memory", "global_memory", "private_memory", "shared_memory",
      "branch",        "barrier",       "wait",           "hint"};
  if (Nanoseconds)
    return JSON.attribute("nanoseconds", *Nanoseconds);
  JSON.attribute("waves", Waves);
  JSON.attribute("instructions", totalInstructions());
  JSON.attributeObject("classes", [&] {
    for (auto [Name, Count] : zip_equal(ClassNames, Instructions))
      JSON.attribute(Name, Count);
  });
  JSON.attribute("lane_operations", LaneOperations);
  JSON.attribute("memory_transactions", MemoryTransactions);
  JSON.attribute("bank_conflicts", BankConflicts);
  JSON.attribute("cycles", Cycles);
  JSON.attribute("stall_cycles", StallCycles);
}

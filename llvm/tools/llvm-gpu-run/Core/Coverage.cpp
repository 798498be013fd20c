//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Coverage.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::gpurun;

void Coverage::print(raw_ostream &OS) const {
  SmallVector<std::pair<StringRef, uint64_t>> Missing;
  for (const auto &Entry : Unimplemented)
    Missing.emplace_back(Entry.getKey(), Entry.getValue());
  sort(Missing, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  uint64_t TotalMissing = sum_of(make_second_range(Missing));

  OS << "implemented: " << Implemented << "\nunimplemented: " << TotalMissing
     << "\nimage: " << Image << '\n';
  if (uint64_t Total = Implemented + TotalMissing) {
    // Rounded down, so that only full coverage reads as 100%.
    uint64_t Thousandths = Implemented * 100'000 / Total;
    OS << format("coverage: %.3f%%\n", Thousandths / 1000.0);
  }
  for (auto [Mnemonic, Count] : Missing)
    OS << "  " << Count << ' ' << Mnemonic << '\n';
}

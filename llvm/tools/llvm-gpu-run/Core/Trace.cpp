//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Trace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

void gpurun::traceInstruction(raw_ostream &OS, const Twine &Location,
                              uint64_t ActiveLanes, StringRef Text) {
  OS << Location << " [" << format_hex_no_prefix(ActiveLanes, 8) << "] " << Text
     << '\n';
}

void gpurun::traceResult(raw_ostream &OS, const Twine &Register,
                         ArrayRef<uint64_t> LaneValues, uint64_t ActiveLanes) {
  if (!ActiveLanes)
    return;
  uint64_t First = LaneValues[countr_zero(ActiveLanes)];
  bool Uniform = all_of(enumerate(LaneValues), [&](auto Lane) {
    return !(ActiveLanes >> Lane.index() & 1) || Lane.value() == First;
  });
  OS << "    " << Register << " =";
  if (Uniform) {
    OS << ' ' << format_hex(First, 1) << '\n';
    return;
  }
  for (auto [Lane, Value] :
       enumerate(LaneValues.take_front(bit_width(ActiveLanes))))
    if (ActiveLanes >> Lane & 1)
      OS << ' ' << format_hex(Value, 1);
    else
      OS << " -";
  OS << '\n';
}

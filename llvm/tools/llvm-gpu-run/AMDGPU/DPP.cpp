//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A row is 16 lanes, and a bank is 4 lanes of each row.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/DPP.h"
#include "SIDefines.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using namespace llvm::AMDGPU::DPP;

constexpr int OutOfRange = -1, InvalidPattern = -2;

static int sourceInRow(unsigned Pattern, int Position) {
  int Amount = Pattern % 16;
  switch (Pattern - Amount) {
  case ROW_SHL0:
    return Position + Amount < 16 ? Position + Amount : OutOfRange;
  case ROW_SHR0:
    return Position >= Amount ? Position - Amount : OutOfRange;
  case ROW_ROR0:
    return (Position - Amount) & 15;
  case ROW_SHARE0:
    return Amount;
  case ROW_XMASK0:
    return Position ^ Amount;
  default:
    return InvalidPattern;
  }
}

static int sourceLane(const DPPControl &Control, int Lane) {
  unsigned Pattern = Control.Pattern;
  if (Control.IsDPP8)
    return (Lane & ~7) | (Pattern >> Lane % 8 * 3 & 7);
  if (Pattern <= QUAD_PERM_LAST)
    return (Lane & ~3) | (Pattern >> Lane % 4 * 2 & 3);
  switch (Pattern) {
  case WAVE_SHL1:
    return Lane < 63 ? Lane + 1 : OutOfRange;
  case WAVE_ROL1:
    return (Lane + 1) & 63;
  case WAVE_SHR1:
    return Lane > 0 ? Lane - 1 : OutOfRange;
  case WAVE_ROR1:
    return (Lane - 1) & 63;
  case ROW_MIRROR:
    return Lane ^ 15;
  case ROW_HALF_MIRROR:
    return Lane ^ 7;
  case BCAST15:
    return Lane >= 16 ? (Lane & ~15) - 1 : OutOfRange;
  case BCAST31:
    return Lane >= 32 ? 31 : OutOfRange;
  default:
    int Position = sourceInRow(Pattern, Lane % 16);
    return Position < 0 ? Position : (Lane & ~15) | Position;
  }
}

bool amdgpu::isValidDPP(const DPPControl &Control) {
  return sourceLane(Control, 0) != InvalidPattern;
}

uint64_t amdgpu::applyDPP(const DPPControl &Control, uint64_t Exec,
                          MutableArrayRef<uint64_t> Values) {
  SmallVector<uint64_t, MaxLanes> Before(Values.begin(), Values.end());
  uint64_t Enabled = 0;
  for (unsigned Lane : Lanes(Exec)) {
    unsigned Source = sourceLane(Control, Lane);
    bool IsValid =
        Source < Values.size() && (Control.FetchInactive || Exec >> Source & 1);
    bool IsSelected =
        Control.RowMask >> Lane / 16 & Control.BankMask >> Lane / 4 % 4 & 1;
    Values[Lane] = IsValid ? Before[Source] : 0;
    Enabled |= uint64_t(IsSelected && (IsValid || Control.BoundControl))
               << Lane;
  }
  return Enabled;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The device has one multiprocessor, each cluster is one workgroup, and clocks
/// count the instructions that the launch has executed.
///
//===----------------------------------------------------------------------===//

#include "PTX/SpecialRegisters.h"
#include "PTX/Execution.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

namespace {
enum Special : uint32_t {
  Zero,
  One,
  BlockSize,
  BlockId,
  GridSize,
  WarpId,
  MostWarps,
  Clock,
  ClockHigh,
  DynamicShared,
  TotalShared,
  // The rest differ between lanes.
  ThreadId,
  LaneId,
  LanesEqual,
  LanesBelow,
  LanesUpTo,
  LanesAbove,
  LanesFrom,
};
} // namespace

/// An index is a Special and an axis.
constexpr unsigned Axes = 3;

static std::optional<Special> findVector(StringRef Name) {
  return StringSwitch<std::optional<Special>>(Name)
      .Case("%tid", ThreadId)
      .Case("%ntid", BlockSize)
      .Cases({"%ctaid", "%clusterid"}, BlockId)
      .Cases({"%nctaid", "%nclusterid"}, GridSize)
      .Case("%cluster_ctaid", Zero)
      .Case("%cluster_nctaid", One)
      .Default(std::nullopt);
}

static std::optional<Special> findScalar(StringRef Name) {
  return StringSwitch<std::optional<Special>>(Name)
      .Case("%laneid", LaneId)
      .Case("%warpid", WarpId)
      .Case("%nwarpid", MostWarps)
      .Case("%lanemask_eq", LanesEqual)
      .Case("%lanemask_lt", LanesBelow)
      .Case("%lanemask_le", LanesUpTo)
      .Case("%lanemask_gt", LanesAbove)
      .Case("%lanemask_ge", LanesFrom)
      .Cases({"%clock", "%clock64", "%globaltimer", "%globaltimer_lo"}, Clock)
      .Cases({"%clock_hi", "%globaltimer_hi"}, ClockHigh)
      .Case("%dynamic_smem_size", DynamicShared)
      .Cases({"%total_smem_size", "%aggr_smem_size"}, TotalShared)
      .Cases({"%smid", "%gridid", "%cluster_ctarank", "%is_explicit_cluster"},
             Zero)
      .Cases({"%nsmid", "%cluster_nctarank"}, One)
      .StartsWith("%envreg", Zero)
      .Default(std::nullopt);
}

std::optional<uint32_t> ptx::findSpecialRegister(StringRef Name) {
  auto [Base, Suffix] = Name.split('.');
  size_t Axis = Suffix.empty() ? 0 : StringRef("xyz").find(Suffix);
  std::optional<Special> Found =
      Suffix.empty() ? findScalar(Name) : findVector(Base);
  if (Found && Suffix == "w")
    return Zero * Axes;
  if (!Found || Suffix.size() > 1 || Axis >= Axes)
    return std::nullopt;
  return *Found * Axes + Axis;
}

static uint64_t valueInLane(uint32_t Index, const Execution &E, unsigned Lane) {
  const Launch &L = E.Device.L;
  unsigned Axis = Index % Axes;
  switch (Special(Index / Axes)) {
  case Zero:
    return 0;
  case One:
    return 1;
  case ThreadId:
    return E.Device.ThreadIds[E.W.Index * WarpSize + Lane][Axis];
  case BlockSize:
    return L.Block[Axis];
  case BlockId:
    return E.Group.Id[Axis];
  case GridSize:
    return L.Grid[Axis];
  case LaneId:
    return Lane;
  case WarpId:
    return E.W.Index;
  case MostWarps:
    return MaxWorkgroupSize / WarpSize;
  case LanesEqual:
    return laneBit(Lane);
  case LanesBelow:
    return lowMask(Lane);
  case LanesUpTo:
    return lowMask(Lane + 1);
  case LanesAbove:
    return AllLanes & ~lowMask(Lane + 1);
  case LanesFrom:
    return AllLanes & ~lowMask(Lane);
  case Clock:
    return E.Device.Steps;
  case ClockHigh:
    return Hi_32(E.Device.Steps);
  case DynamicShared:
    return L.DynamicSharedBytes;
  case TotalShared:
    return E.Device.Shared.usedBytes();
  }
  llvm_unreachable("covered switch");
}

[[gnu::flatten]] void
ptx::readSpecialRegister(uint32_t Index, const Execution &E, Register &Values) {
  Special Kind = Special(Index / Axes);
  if (Kind < ThreadId)
    return Values.fill(valueInLane(Index, E, 0));
  for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
    Values[Lane] = valueInLane(Index, E, Lane);
}

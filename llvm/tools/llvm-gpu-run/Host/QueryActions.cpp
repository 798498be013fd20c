//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Intrinsics that tell a work-item where it is in the launch.
///
//===----------------------------------------------------------------------===//

#include "Host/Code.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

namespace {
struct Position {
  const Session &S;
  const WorkItem &Item;
  unsigned Axis;

  unsigned lane() const { return Item.Index % S.WaveSize; }
  uint64_t lanesBelow() const { return maskTrailingOnes<uint64_t>(lane()); }
};
using Query = uint64_t (*)(Position);
} // namespace

static Query findQuery(StringRef Name) {
#define QUERY(...) [](Position P) -> uint64_t { return __VA_ARGS__; }
  return StringSwitch<Query>(Name)
      .Cases({"workitem.id", "tid"},
             QUERY(P.S.L.Block.unflatten(P.Item.Index)[P.Axis]))
      .Cases({"workgroup.id", "ctaid"}, QUERY(P.Item.Workgroup[P.Axis]))
      .Case("ntid", QUERY(P.S.L.Block[P.Axis]))
      .Case("nctaid", QUERY(P.S.L.Grid[P.Axis]))
      .Cases({"wavefrontsize", "warpsize"}, QUERY(P.S.WaveSize))
      .Cases({"wave.id", "warpid"}, QUERY(P.Item.Index / P.S.WaveSize))
      .Case("laneid", QUERY(P.lane()))
      .Case("lanemask.eq", QUERY(P.lanesBelow() + 1))
      .Case("lanemask.lt", QUERY(P.lanesBelow()))
      .Case("lanemask.le", QUERY(P.lanesBelow() * 2 + 1))
      .Case("lanemask.ge", QUERY(~P.lanesBelow()))
      .Case("lanemask.gt", QUERY(~P.lanesBelow() * 2))
      .Case("dynamic_smem_size", QUERY(P.S.L.DynamicSharedBytes))
      .Case("kernarg.segment.ptr", QUERY(P.S.Arguments))
      .Case("implicitarg.ptr", QUERY(P.S.HiddenArguments))
      .Case("dispatch.ptr", QUERY(P.S.DispatchPacket))
      .Default(nullptr);
#undef QUERY
}

/// Adds how many of the mask's lanes, starting at \p FirstLane, are below ours.
static Action countLanesBelow(const Session &S, unsigned FirstLane) {
  return [&S, FirstLane](WorkItem &Item, const Step &This) {
    const Scalar &Mask = Item.operand(This, 0), &Base = Item.operand(This, 1);
    uint64_t Below = Position{S, Item, 0}.lanesBelow() >> FirstLane;
    Item.result(This) = exactIf(Mask.isExact() && Base.isExact(),
                                Base.Bits + popcount(Mask.value() & Below));
  };
}

Action host::queryAction(const IntrinsicInst &I, Session &S) {
  if (I.getIntrinsicID() == Intrinsic::amdgcn_mbcnt_lo)
    return countLanesBelow(S, 0);
  if (I.getIntrinsicID() == Intrinsic::amdgcn_mbcnt_hi)
    return countLanesBelow(S, 32);
  StringRef Name = I.getCalledFunction()->getName();
  if (!Name.consume_front("llvm.amdgcn.") &&
      !Name.consume_front("llvm.nvvm.read.ptx.sreg."))
    return nullptr;
  unsigned Axis = Name.consume_back(".x")   ? 0
                  : Name.consume_back(".y") ? 1
                  : Name.consume_back(".z") ? 2
                                            : 0;
  Query Answer = findQuery(Name);
  if (!Answer)
    return nullptr;
  unsigned Width = S.DL.getTypeSizeInBits(I.getType());
  return [=, &S](WorkItem &Item, const Step &This) {
    Item.result(This) = {truncated(Width, Answer({S, Item, Axis}))};
  };
}

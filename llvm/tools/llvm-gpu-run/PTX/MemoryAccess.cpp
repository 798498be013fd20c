//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks, translates and counts the memory accesses of an Execution.
///
//===----------------------------------------------------------------------===//

#include "PTX/Execution.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

static Location resolve(Space Where, uint64_t Address) {
  if (Where == Space::Generic) {
    Where = spaceOf(Address);
    Address -= windowOf(Where);
  }
  return {nullptr, Address, Where};
}

/// OpenCL passes buffers as pointers to constant memory.
static bool isInBuffer(Space Where, uint64_t Address) {
  return Where == Space::Global ||
         (Where == Space::Const && Address >= DeviceMemory::FirstAddress);
}

static bool isReadOnly(Space Where) {
  return Where == Space::Const || Where == Space::Param;
}

static Segment &segmentOf(Device &D, Space Where) {
  return Where == Space::Shared  ? D.Shared
         : Where == Space::Const ? D.Const
                                 : D.Params;
}

bool Execution::isBeingCopiedTo(uint64_t Address, uint32_t Size) const {
  ArrayRef<uint32_t> Copies = Group.CopiesInFlight;
  for (uint64_t Word = Address / 4;
       Word < Copies.size() && Word * 4 < Address + Size; ++Word)
    if (Copies[Word])
      return true;
  return false;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE uint8_t *
Execution::translate(Space Where, uint64_t Address, uint32_t Size, Access Kind,
                     unsigned Lane) {
  if (Kind == Access::Write && isReadOnly(Where))
    return nullptr;
  if (isInBuffer(Where, Address))
    return Device.Global.translate(Address, Size, Kind);
  if (Where == Space::Local)
    return Address >= Warp::StackBottom &&
                   DeviceMemory::isInBounds(Address, Size, W.StackTop[Lane])
               ? W.stackAt(Lane, Address)
               : nullptr;
  if (Where == Space::Shared && !Group.CopiesInFlight.empty() &&
      isBeingCopiedTo(Address, Size))
    return nullptr;
  return segmentOf(Device, Where).translate(Address, Size);
}

LLVM_ATTRIBUTE_NOINLINE void Execution::refuse(const MemoryRequest &Request,
                                               const Location &Refused,
                                               unsigned Lane) {
  Space Where = Refused.Where;
  uint64_t Address = Refused.Address + Request.FirstUsed;
  uint32_t Size = Request.Size - Request.FirstUsed - Request.UnusedAtEnd;
  Access Kind = Request.Kind;
  if (Refused.Storage)
    return fail(FaultKind::Misaligned,
                explainMisalignment(Refused.Address, Request.Size,
                                    Request.Alignment, Kind),
                Lane);
  if (Kind == Access::Write && isReadOnly(Where))
    return fail(FaultKind::OutOfBounds,
                "constants and kernel parameters are read-only", Lane);
  if (Where == Space::Shared && isBeingCopiedTo(Address, Size))
    return fail(FaultKind::MissingWait,
                "no wait covers the cp.async that writes this shared memory",
                Lane);
  fail(FaultKind::OutOfBounds,
       isInBuffer(Where, Address)
           ? Device.Global.explainRefusal(Address, Size, Kind)
       : Where == Space::Local
           ? explainOutOfBounds("the stack", Address - Warp::StackBottom, Size,
                                W.StackTop[Lane] - Warp::StackBottom, Kind)
           : segmentOf(Device, Where).explainRefusal(Address, Size, Kind),
       Lane);
}

/// \p Where repeats Request.Where, as a constant where speed matters.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool
Execution::locateIn(Space Where, const MemoryRequest &Request, uint64_t Address,
                    unsigned Lane, Location &Result) {
  Location Found = resolve(Where, Address);
  Found.Storage =
      translate(Found.Where, Found.Address + Request.FirstUsed,
                Request.Size - Request.FirstUsed - Request.UnusedAtEnd,
                Request.Kind, Lane);
  Result = Found;
  return Found.Storage && !(Address & (Request.Alignment - 1));
}

bool Execution::locate(const MemoryRequest &Request, uint64_t Address,
                       unsigned Lane, Location &Result) {
  if (locateIn(Request.Where, Request, Address, Lane, Result))
    return true;
  refuse(Request, Result, Lane);
  return false;
}

[[gnu::flatten]] bool Execution::locateAll(const MemoryRequest &Request,
                                           const Register &Addresses,
                                           LaneMask Mask,
                                           PerLane<Location> &Result) {
  // Returns the first lane that is refused, or WarpSize.
  auto LocateLanes = [&, Request](Space Where) {
    for (unsigned Lane : Lanes(Mask))
      if (LLVM_UNLIKELY(
              !locateIn(Where, Request, Addresses[Lane], Lane, Result[Lane])))
        return Lane;
    return WarpSize;
  };
  unsigned Refused =
      Request.Where == Space::Global   ? LocateLanes(Space::Global)
      : Request.Where == Space::Shared ? LocateLanes(Space::Shared)
      : Request.Where == Space::Param  ? LocateLanes(Space::Param)
                                       : LocateLanes(Request.Where);
  if (Refused != WarpSize) {
    refuse(Request, Result[Refused], Refused);
    return false;
  }
  // The parameters of a call end up in registers.
  if (Device.L.CollectStatistics && I->Class != InstClass::VectorALU)
    countAccess(Result, Mask, Request.Size);
  return true;
}

/// A generic access takes the class of the slowest memory that it reaches.
LLVM_ATTRIBUTE_NOINLINE void
Execution::countAccess(const PerLane<Location> &Locations, LaneMask Mask,
                       uint32_t Size) {
  SmallVector<uint64_t, WarpSize> Global, Local, Shared;
  for (unsigned Lane : Lanes(Mask)) {
    const Location &L = Locations[Lane];
    if (!isReadOnly(L.Where))
      (L.Where == Space::Global  ? Global
       : L.Where == Space::Local ? Local
                                 : Shared)
          .push_back(L.Address);
  }
  Statistics &Stats = Device.Stats;
  ExtraCycles += Stats.addGlobalAccess(Global, Size) +
                 Stats.addPrivateAccess(Local, Size) +
                 Stats.addSharedAccess(Shared, Size);
  Class = !Global.empty()   ? InstClass::GlobalMemory
          : !Local.empty()  ? InstClass::PrivateMemory
          : !Shared.empty() ? InstClass::SharedMemory
                            : InstClass::ScalarMemory;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hardware interleaves the lanes' scratch in global memory. Here each lane has
/// its own, so that bounds can be checked, and the address that the prologue
/// computes for the wave is only checked.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/MemoryAddressing.h"
#include "AMDGPU/MemoryTransfer.h"
#include "AMDGPU/Wave.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

template <typename Function>
static void accessEachLane(Wave &W, const Instruction &I, Function PlaceOf) {
  Place Places[MaxLanes];
  for (unsigned Lane : Lanes(W.exec()))
    Places[Lane] = PlaceOf(Lane);
  transferLanes(W, I, Places);
}

void amdgpu::accessGlobal(Wave &W, const Instruction &I) {
  uint64_t Base = W.readScalar(I.Base) + I.Offset;
  accessEachLane(W, I, [&](unsigned Lane) {
    return Place{Place::Global, I.Memory.Bytes,
                 Base + W.readLane(I.LaneAddress, Lane)};
  });
}

static void requireFlatScratch(Wave &W, unsigned Lane) {
  if (W.GPU.hasArchitectedScratch())
    return;
  uint64_t Base = W.GPU.CDNA
                      ? W.readScalar(Operand::scalar(reg::FlatScratch, 2))
                      : W.FlatScratch;
  if (Base != W.scratchAddress())
    W.fail(FaultKind::BadRegister,
           "FLAT_SCRATCH does not point to the wave's scratch", Lane);
}

void amdgpu::accessScratch(Wave &W, const Instruction &I) {
  uint32_t Base = W.readScalar(I.Base) + I.Offset;
  accessEachLane(W, I, [&](unsigned Lane) {
    requireFlatScratch(W, Lane);
    return Place{Place::Private, I.Memory.Bytes,
                 Lo_32(Base + W.readLane(I.LaneAddress, Lane))};
  });
}

void amdgpu::accessFlat(Wave &W, const Instruction &I) {
  accessEachLane(W, I, [&](unsigned Lane) {
    // The aperture is chosen before the offset is added.
    uint64_t Base = W.readLane(I.LaneAddress, Lane), Address = Base + I.Offset;
    if (Base - SharedAperture < ApertureBytes) {
      W.Step.UsedLDS = true;
      return Place{Place::Shared, I.Memory.Bytes, Lo_32(Address)};
    }
    W.Step.UsedMemory = true;
    if (Base - PrivateAperture >= ApertureBytes)
      return Place{Place::Global, I.Memory.Bytes, Address};
    requireFlatScratch(W, Lane);
    W.Step.Class = InstClass::PrivateMemory;
    return Place{Place::Private, I.Memory.Bytes, Lo_32(Address)};
  });
  if (W.Step.UsedLDS && !W.Step.UsedMemory)
    W.Step.Class = InstClass::SharedMemory;
}

void amdgpu::accessLDS(Wave &W, const Instruction &I) {
  const MemoryAccess &M = I.Memory;
  unsigned Parts = M.PairStride ? 2 : 1;
  uint32_t Unit = M.PairStride ? M.PairStride : 1;
  uint32_t Offsets[] = {I.Offset * Unit, I.SecondOffset * Unit};
  // A load may overwrite its address, so both places come first.
  Place Places[2][MaxLanes];
  for (unsigned Part = 0; Part != Parts; ++Part)
    for (unsigned Lane : Lanes(W.exec()))
      Places[Part][Lane] = {Place::Shared, M.Bytes,
                            W.row(I.LaneAddress.Reg)[Lane] + Offsets[Part]};
  for (unsigned Part = 0; Part != Parts; ++Part)
    transferLanes(W, I, Places[Part], Part);
}

namespace {
/// A buffer resource descriptor.
struct Resource {
  Resource(const Wave &W, const Operand &Registers) {
    const uint32_t *Words = &W.Scalars[Registers.Reg];
    Base = Make_64(Words[1] & 0xffff, Words[0]);
    Stride = Words[1] >> 16 & 0x3fff;
    IsSwizzled = Words[1] >> (W.GPU.Generation >= 11 ? 30 : 31);
    Records = Words[2];
    AddsLaneId = Words[3] >> 23 & 1;
    RangeCheck = Words[3] >> 28 & 3;
  }

  uint64_t Base;
  uint32_t Stride, Records;
  bool IsSwizzled, AddsLaneId;
  /// RDNA's OOB_SELECT.
  unsigned RangeCheck;
};
} // namespace

/// How much of an access at \p Offset ends by \p Limit, word by word.
static uint8_t bytesBefore(uint64_t Limit, uint64_t Offset, unsigned Bytes) {
  if (Offset + Bytes <= Limit)
    return Bytes;
  return Offset < Limit ? alignDown(Limit - Offset, 4) : 0;
}

/// Going out of a buffer's range is defined, and libraries rely on it.
static uint8_t bytesInRange(const Wave &W, const Instruction &I,
                            const Resource &R, uint32_t Index,
                            uint32_t Offset) {
  enum { IndexAndOffset, IndexOnly, NotEmpty, Raw };
  unsigned Check = R.RangeCheck, Bytes = I.Memory.Bytes;
  if (W.GPU.CDNA)
    Check = R.Stride && I.has(UsesIndex) ? IndexOnly : Raw;
  if (Check == Raw)
    return bytesBefore(R.Records,
                       uint64_t(Offset) + Lo_32(W.readScalar(I.ScalarOffset)),
                       Bytes);
  if ((Check == NotEmpty ? 0 : Index) >= R.Records)
    return 0;
  return Check == IndexAndOffset ? bytesBefore(R.Stride, Offset, Bytes) : Bytes;
}

static uint32_t laneOffset(const Wave &W, const Instruction &I, unsigned Lane) {
  if (!I.has(UsesOffset))
    return I.Offset;
  return W.row(I.LaneAddress.Reg + I.has(UsesIndex))[Lane] + I.Offset;
}

/// The scalar offset is not interleaved, so it counts the whole wave's bytes.
static void accessScratchBuffer(Wave &W, const Instruction &I,
                                const Resource &R) {
  W.Step.Class = InstClass::PrivateMemory;
  int64_t WaveOffset =
      R.Base + Lo_32(W.readScalar(I.ScalarOffset)) - W.scratchAddress();
  accessEachLane(W, I, [&](unsigned Lane) {
    if (!isUInt<26>(WaveOffset))
      W.fail(
          FaultKind::OutOfBounds,
          "the descriptor and scalar offset point outside the wave's scratch",
          Lane);
    else if (WaveOffset % (4 * W.Size))
      W.fail(FaultKind::Misaligned,
             "a scalar offset of " + Twine(WaveOffset) +
                 " reaches into other lanes' scratch",
             Lane);
    return Place{Place::Private, I.Memory.Bytes,
                 Lo_32(WaveOffset / W.Size + laneOffset(W, I, Lane))};
  });
}

void amdgpu::accessBuffer(Wave &W, const Instruction &I) {
  Resource R(W, I.Base);
  if (R.IsSwizzled && R.AddsLaneId && !I.has(UsesIndex))
    return accessScratchBuffer(W, I, R);
  if (R.IsSwizzled && W.exec())
    return W.fail(FaultKind::Unsupported,
                  "swizzled buffers other than scratch are not implemented");
  uint64_t Base = R.Base + Lo_32(W.readScalar(I.ScalarOffset));
  accessEachLane(W, I, [&](unsigned Lane) {
    uint32_t Index = (I.has(UsesIndex) ? W.row(I.LaneAddress.Reg)[Lane] : 0) +
                     (R.AddsLaneId ? Lane : 0);
    uint32_t Offset = laneOffset(W, I, Lane);
    return Place{Place::Global, bytesInRange(W, I, R, Index, Offset),
                 Base + uint64_t(Index) * R.Stride + Offset};
  });
}

static uint64_t scalarOffset(const Wave &W, const Instruction &I) {
  return W.readScalar(I.ScalarOffset) + I.Offset;
}

void amdgpu::accessScalar(Wave &W, const Instruction &I) {
  loadScalar(W, I,
             {Place::Global, I.Memory.Bytes,
              W.readScalar(I.Base) + scalarOffset(W, I)});
}

void amdgpu::accessScalarBuffer(Wave &W, const Instruction &I) {
  Resource R(W, I.Base);
  uint64_t Limit = uint64_t(R.Records) * std::max(R.Stride, 1u);
  uint32_t Offset = scalarOffset(W, I);
  loadScalar(W, I,
             {Place::Global, bytesBefore(Limit, Offset, I.Memory.Bytes),
              R.Base + Offset});
}

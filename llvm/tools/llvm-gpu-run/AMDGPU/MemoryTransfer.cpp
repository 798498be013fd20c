//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The runtime puts these GPUs in unaligned mode, so only atomics and scalar
/// loads must be aligned.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/MemoryTransfer.h"
#include "AMDGPU/Wave.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using LaneNumber = std::optional<unsigned>;

/// The storage of \p Size bytes, or null if any of them is out of bounds.
LLVM_ATTRIBUTE_ALWAYS_INLINE static uint8_t *
locate(Wave &W, const Place &P, unsigned Size, Access Kind, LaneNumber Lane) {
  if (P.In == Place::Shared)
    return DeviceMemory::isInBounds(P.Address, Size, W.Group.LDS.size())
               ? &W.Group.LDS[P.Address]
               : nullptr;
  if (P.In == Place::Private) {
    if (!DeviceMemory::isInBounds(P.Address, Size, W.Launched.PrivateBytes))
      return nullptr;
    std::vector<uint8_t> &Scratch = W.Private[*Lane];
    if (Scratch.size() < P.Address + Size)
      Scratch.resize(P.Address + Size, JunkByte);
    return &Scratch[P.Address];
  }
  const Buffer &Image = W.Launched.Image;
  uint64_t InImage = P.Address - Image.Address;
  if (Kind == Access::Write && InImage < Image.Data.size() &&
      !W.Launched.Object.isWritable(InImage))
    return nullptr;
  return W.Launched.Memory.translate(P.Address, Size, Kind);
}

static void reportRefusal(Wave &W, const Place &P, Access Kind,
                          LaneNumber Lane) {
  const Dispatch &D = W.Launched;
  std::string Detail;
  if (P.In == Place::Shared)
    Detail = explainOutOfBounds("LDS", int32_t(P.Address), P.Allowed,
                                D.LDSBytes, Kind);
  else if (P.In == Place::Private)
    Detail = explainOutOfBounds("scratch", int32_t(P.Address), P.Allowed,
                                D.PrivateBytes, Kind);
  else if (D.Memory.translate(P.Address, P.Allowed, Kind))
    Detail = utostr(P.Allowed) +
             "-byte write to a read-only segment of the code object";
  else
    Detail = D.Memory.explainRefusal(P.Address, P.Allowed, Kind);
  W.fail(FaultKind::OutOfBounds, Detail, Lane);
}

static uint8_t *require(Wave &W, const Place &P, Access Kind, LaneNumber Lane) {
  uint8_t *Memory = locate(W, P, P.Allowed, Kind, Lane);
  if (LLVM_UNLIKELY(!Memory))
    reportRefusal(W, P, Kind, Lane);
  return Memory;
}

static bool requireAlignment(Wave &W, const Place &P, unsigned Alignment,
                             Access Kind, LaneNumber Lane) {
  if (P.Address % Alignment)
    W.fail(FaultKind::Misaligned,
           explainMisalignment(P.Address, P.Allowed, Alignment, Kind), Lane);
  return !W.hasFaulted();
}

/// Compilers round an aligned load up to a power of two, and a scalar one up to
/// a word, since that cannot reach another page. Such a load may overhang.
static void readOverhanging(Wave &W, const Place &P, void *Data,
                            LaneNumber Lane) {
  unsigned Size = P.Allowed;
  unsigned Needed = !Lane && Size == 4 ? 1 : Size / 2 + 1;
  if (isPowerOf2_32(Size) && P.Address % Size == 0) {
    for (unsigned Valid = Size - 1; Valid >= Needed; --Valid) {
      if (const uint8_t *Memory = locate(W, P, Valid, Access::Read, Lane)) {
        memset(Data, JunkByte, Size);
        memcpy(Data, Memory, Valid);
        return;
      }
    }
  }
  reportRefusal(W, P, Access::Read, Lane);
}

static void read(Wave &W, const Place &P, void *Data, LaneNumber Lane) {
  if (!P.Allowed)
    return;
  if (const uint8_t *Memory = locate(W, P, P.Allowed, Access::Read, Lane))
    memcpy(Data, Memory, P.Allowed);
  else
    readOverhanging(W, P, Data, Lane);
}

static void write(Wave &W, const Place &P, const void *Data, unsigned Lane) {
  if (!P.Allowed)
    return;
  if (uint8_t *Memory = require(W, P, Access::Write, Lane))
    memcpy(Memory, Data, P.Allowed);
}

static uint32_t extendNarrow(const MemoryAccess &M, uint32_t Word) {
  return M.Signed ? SignExtend32(Word, 8 * M.Bytes) : Word;
}

static void loadLane(Wave &W, const Instruction &I, const Place &P,
                     unsigned Lane, unsigned Part) {
  const MemoryAccess &M = I.Memory;
  uint32_t Words[4] = {};
  read(W, P, Words, Lane);
  Words[0] = extendNarrow(M, Words[0]);
  if (M.IsD16) {
    uint32_t Old = W.GPU.D16LoadsClobber ? 0 : W.row(I.Dst.Reg)[Lane];
    Words[0] = bitFieldInsert(Old, Words[0], M.IsHigh ? 16 : 0, 16);
  }
  unsigned Count = divideCeil(M.Bytes, 4);
  for (unsigned Word = 0; Word != Count; ++Word)
    W.row(I.Dst.Reg + Part * Count + Word)[Lane] = Words[Word];
}

static void storeLane(Wave &W, const Instruction &I, const Place &P,
                      unsigned Lane, unsigned Part) {
  const Operand &Data = I.Src[Part];
  uint32_t Words[4];
  for (unsigned Word = 0; Word != Data.Count; ++Word)
    Words[Word] = W.row(Data.Reg + Word)[Lane];
  if (I.Memory.IsHigh)
    Words[0] >>= 16;
  write(W, P, Words, Lane);
}

/// The common case, kept free of calls: whole words, all of them in bounds.
/// Returns the lanes that it leaves to loadLane or storeLane.
template <Access Kind>
static uint64_t moveWords(Wave &W, const Place *Places, unsigned Bytes,
                          unsigned FirstReg) {
  if (Bytes % 4)
    return W.exec();
  uint32_t *Registers = W.row(FirstReg);
  uint64_t Rest = 0;
  for (unsigned Lane : Lanes(W.exec())) {
    const Place &P = Places[Lane];
    uint8_t *Memory =
        P.Allowed == Bytes ? locate(W, P, Bytes, Kind, Lane) : nullptr;
    if (LLVM_UNLIKELY(!Memory)) {
      Rest |= uint64_t(1) << Lane;
      continue;
    }
    for (unsigned Word = 0; Word != 4 && 4 * Word != Bytes; ++Word) {
      uint32_t &Register = Registers[Word * MaxLanes + Lane];
      if constexpr (Kind == Access::Read)
        Register = support::endian::read32le(Memory + 4 * Word);
      else
        support::endian::write32le(Memory + 4 * Word, Register);
    }
  }
  return Rest;
}

static void updateLane(Wave &W, const Instruction &I, const Place &P,
                       unsigned Lane) {
  AtomicSpec Spec = I.Memory.Update;
  // LDS follows the wave's denormal mode; the caches have fixed ones.
  if (P.In == Place::Shared)
    Spec.Mode = W.Mode.of(Spec.Format);
  Spec.Mode.Round = Rounding::NearestEven;
  uint64_t Old = 0;
  if (P.Allowed == Spec.Bytes) {
    uint8_t *Memory = require(W, P, Access::Write, Lane);
    if (!requireAlignment(W, P, Spec.Bytes, Access::Write, Lane))
      return;
    Old = applyAtomic(Spec, Memory, W.readLane(I.Src[0], Lane),
                      W.readLane(I.Src[1], Lane));
  }
  if (I.Dst)
    W.writeLane(I.Dst, Lane, Old);
}

/// Each lane has a slot of one word, or of four, from M0 plus the offset.
static void loadLanesToLDS(Wave &W, const Instruction &I, const Place *Places) {
  uint8_t Bytes = alignTo(I.Memory.Bytes, 4);
  uint32_t Stride = PowerOf2Ceil(Bytes), Base = W.Scalars[reg::M0] + I.Offset;
  for (unsigned Lane : Lanes(W.exec())) {
    uint32_t Words[4] = {};
    read(W, Places[Lane], Words, Lane);
    Words[0] = extendNarrow(I.Memory, Words[0]);
    write(W, {Place::Shared, Bytes, Base + Lane * Stride}, Words, Lane);
  }
  if (W.exec())
    W.Waits.addLoadToLDS(I, Base + countr_zero(W.exec()) * Stride,
                         Base + bit_width(W.exec()) * Stride);
}

static void checkLoadsToLDS(Wave &W, const Place *Places) {
  for (unsigned Lane : Lanes(W.exec())) {
    const Place &P = Places[Lane];
    if (P.In != Place::Shared)
      continue;
    if (const Instruction *Load =
            W.Waits.pendingLoadToLDS(P.Address, P.Address + P.Allowed))
      return W.fail(FaultKind::MissingWait,
                    "LDS offset " + Twine(P.Address) +
                        " is used before vmcnt covers " + W.describe(*Load),
                    Lane);
  }
}

static void countAccesses(Wave &W, const Instruction &I, const Place *Places) {
  SmallVector<uint64_t, MaxLanes> Addresses[3];
  for (unsigned Lane : Lanes(W.exec()))
    if (Places[Lane].Allowed)
      Addresses[Places[Lane].In].push_back(Places[Lane].Address);
  Statistics &Stats = W.Launched.Stats;
  unsigned Bytes = I.Memory.Bytes;
  if (!Addresses[Place::Global].empty())
    W.Step.ExtraCycles +=
        Stats.addGlobalAccess(Addresses[Place::Global], Bytes);
  if (!Addresses[Place::Shared].empty())
    W.Step.ExtraCycles +=
        Stats.addSharedAccess(Addresses[Place::Shared], Bytes);
  if (!Addresses[Place::Private].empty())
    W.Step.ExtraCycles +=
        Stats.addPrivateAccess(Addresses[Place::Private], Bytes);
}

void amdgpu::transferLanes(Wave &W, const Instruction &I, const Place *Places,
                           unsigned Part) {
  if (W.Waits.hasLoadsToLDS())
    checkLoadsToLDS(W, Places);
  if (W.hasFaulted())
    return;
  if (W.Launched.Request.CollectStatistics)
    countAccesses(W, I, Places);
  W.Group.Stores += I.Memory.Kind != MemoryAccess::Load;
  unsigned Bytes = I.Memory.Bytes;
  switch (I.Memory.Kind) {
  case MemoryAccess::Load:
    for (unsigned Lane : Lanes(moveWords<Access::Read>(
             W, Places, Bytes, I.Dst.Reg + Part * Bytes / 4)))
      loadLane(W, I, Places[Lane], Lane, Part);
    return;
  case MemoryAccess::Store:
    for (unsigned Lane :
         Lanes(moveWords<Access::Write>(W, Places, Bytes, I.Src[Part].Reg)))
      storeLane(W, I, Places[Lane], Lane, Part);
    return;
  case MemoryAccess::Atomic:
    for (unsigned Lane : Lanes(W.exec()))
      updateLane(W, I, Places[Lane], Lane);
    return;
  case MemoryAccess::LoadToLDS:
    return loadLanesToLDS(W, I, Places);
  }
}

void amdgpu::loadScalar(Wave &W, const Instruction &I, Place From) {
  unsigned Bytes = I.Memory.Bytes;
  // Hardware would drop the low bits of the address.
  if (!requireAlignment(W, From, std::min(Bytes, 4u), Access::Read,
                        std::nullopt))
    return;
  uint32_t Words[16] = {};
  read(W, From, Words, std::nullopt);
  Words[0] = extendNarrow(I.Memory, Words[0]);
  if (I.Dst.Kind == Operand::Scalar)
    std::copy_n(Words, I.Dst.Count, &W.Scalars[I.Dst.Reg]);
  if (W.Launched.Request.CollectStatistics)
    W.Step.ExtraCycles = W.Launched.Stats.addGlobalAccess(From.Address, Bytes);
}

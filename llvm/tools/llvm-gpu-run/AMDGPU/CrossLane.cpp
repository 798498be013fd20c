//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions that only move values between lanes or registers.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Wave.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using Executor = void (*)(Wave &, const Instruction &);
using Row = std::array<uint32_t, MaxLanes>;

static Row snapshot(const Wave &W, const Operand &Source) {
  Row Values = {};
  for (unsigned Lane = 0; Lane != W.Size; ++Lane)
    Values[Lane] = W.readLane(Source, Lane);
  return Values;
}

static void readFirstLane(Wave &W, const Instruction &I) {
  unsigned Lane = W.exec() ? countr_zero(W.exec()) : 0;
  W.writeScalar(I.Dst, W.readLane(I.Src[0], Lane));
}

static void readLane(Wave &W, const Instruction &I) {
  W.writeScalar(I.Dst, W.readLane(I.Src[0], W.readScalar(I.Src[1]) % W.Size));
}

static void writeLane(Wave &W, const Instruction &I) {
  W.writeLane(I.Dst, W.readScalar(I.Src[1]) % W.Size, W.readScalar(I.Src[0]));
}

static void swapRegisters(Wave &W, const Instruction &I) {
  unsigned Bits = I.Immediate;
  unsigned ShiftA = 16 * I.Dst.OpSel, ShiftB = 16 * I.SecondDst.OpSel;
  for (unsigned Lane : Lanes(W.exec())) {
    uint32_t &A = W.row(I.Dst.Reg)[Lane], &B = W.row(I.SecondDst.Reg)[Lane];
    uint32_t OldA = A >> ShiftA, OldB = B >> ShiftB;
    A = bitFieldInsert(A, OldB, ShiftA, Bits);
    B = bitFieldInsert(B, OldA, ShiftB, Bits);
  }
}

/// Exchanges the odd groups of Immediate lanes of one register with the even
/// groups of the other.
static void swapGroups(Wave &W, const Instruction &I) {
  Row First = snapshot(W, I.Dst), Second = snapshot(W, I.SecondDst);
  for (unsigned Lane : Lanes(W.exec())) {
    if (Lane & I.Immediate)
      W.writeLane(I.Dst, Lane, Second[Lane ^ I.Immediate]);
    else
      W.writeLane(I.SecondDst, Lane, First[Lane ^ I.Immediate]);
  }
}

/// Each active lane reads \p Data in the lane that \p SourceOf names. As with
/// DPP, an inactive source gives zero or no write at all.
static void pull(Wave &W, const Instruction &I, const Operand &Data,
                 function_ref<unsigned(unsigned)> SourceOf) {
  Row Values = snapshot(W, Data);
  uint64_t Readable = I.DPP.FetchInactive ? ~uint64_t(0) : W.exec();
  for (unsigned Lane : Lanes(W.exec())) {
    unsigned Source = SourceOf(Lane);
    if (Readable >> Source & 1)
      W.writeLane(I.Dst, Lane, Values[Source]);
    else if (I.DPP.BoundControl)
      W.writeLane(I.Dst, Lane, 0);
  }
}

/// Immediate is 16 to read from the other row of the pair.
static void permuteRows(Wave &W, const Instruction &I) {
  uint64_t Table = Make_64(W.readScalar(I.Src[2]), W.readScalar(I.Src[1]));
  pull(W, I, I.Src[0], [&](unsigned Lane) {
    uint64_t Position =
        I.Src[2] ? Table >> Lane % 16 * 4 : W.readLane(I.Src[1], Lane);
    return ((Lane & ~15) ^ I.Immediate) | Position % 16;
  });
}

static void swapHalves(Wave &W, const Instruction &I) {
  if (W.Size == 64)
    pull(W, I, I.Src[0], [](unsigned Lane) { return Lane ^ 32; });
}

/// On gfx10 and gfx11, each half of a wave64 permutes by itself.
static unsigned addressedLane(const Wave &W, const Instruction &I,
                              unsigned Lane) {
  unsigned Span =
      W.GPU.Generation == 10 || W.GPU.Generation == 11 ? 32 : W.Size;
  uint32_t Address = W.readLane(I.LaneAddress, Lane) + I.Offset;
  return (Lane & -Span) | Address / 4 % Span;
}

static void permuteBackward(Wave &W, const Instruction &I) {
  pull(W, I, I.Src[0],
       [&](unsigned Lane) { return addressedLane(W, I, Lane); });
}

static void permuteForward(Wave &W, const Instruction &I) {
  Row Received = {};
  for (unsigned Lane : Lanes(W.exec()))
    Received[addressedLane(W, I, Lane)] = W.readLane(I.Src[0], Lane);
  for (unsigned Lane : Lanes(W.exec()))
    W.writeLane(I.Dst, Lane, Received[Lane]);
}

enum SwizzleMode : unsigned { Quad = 0x8000, Rotate = 0xc000, FFT = 0xe000 };

static unsigned swizzledLane(unsigned Pattern, unsigned Lane) {
  unsigned Low = Pattern & 31, Middle = Pattern >> 5 & 31;
  unsigned High = Pattern >> 10 & 31;
  if (Pattern >= Rotate) {
    unsigned Rotated = High & 1 ? Lane - Middle : Lane + Middle;
    return bitSelect(Low | 32, Lane, Rotated % 32);
  }
  if (Pattern >= Quad)
    return (Lane & ~3) | (Pattern >> Lane % 4 * 2 & 3);
  return (Lane & 32) | (((Lane & Low) | Middle) ^ High);
}

static void swizzle(Wave &W, const Instruction &I) {
  pull(W, I, I.LaneAddress,
       [&](unsigned Lane) { return swizzledLane(I.Offset, Lane); });
}

/// These use the LDS crossbar but not its memory.
static bool bindCrossbar(Instruction &I) {
  I.Execute =
      StringSwitch<Executor>(I.Mnemonic)
          .Cases({"ds_bpermute_b32", "ds_bpermute_fi_b32"}, permuteBackward)
          .Case("ds_permute_b32", permuteForward)
          .Case("ds_swizzle_b32", swizzle)
          .Default(nullptr);
  I.Class = InstClass::SharedMemory;
  I.CountedBy = Counter::Shared;
  I.DPP.BoundControl = true;
  I.DPP.FetchInactive = I.Mnemonic.contains("_fi_");
  return I.Execute && (I.Execute != swizzle || unsigned(I.Offset) < FFT);
}

static bool bindSwap(Instruction &I, Executor Execute, unsigned Width) {
  I.Execute = Execute;
  I.Immediate = Width;
  I.SecondDst = I.Src[0];
  I.Src[1] = I.Dst;
  if (Width == 16 && Execute == swapRegisters)
    for (Operand *Op : {&I.Dst, &I.SecondDst, &I.Src[0], &I.Src[1]})
      Op->Touched = Op->OpSel ? HighHalf : LowHalf;
  return I.Src[0].Kind == Operand::Vector;
}

static bool bindPermlane(Instruction &I, StringRef Name) {
  I.Traits |= IsPermlane;
  if (Name == "16_swap_b32" || Name == "32_swap_b32")
    return bindSwap(I, swapGroups, Name == "16_swap_b32" ? 16 : 32);
  if (Name == "64_b32") {
    I.Execute = swapHalves;
    I.DPP.FetchInactive = true;
    return true;
  }
  I.Execute = permuteRows;
  I.Immediate = Name.consume_front("x") ? 16 : 0;
  I.DPP.FetchInactive = I.Src[0].OpSel;
  I.DPP.BoundControl = I.Src[1].OpSel;
  return Name == "16_b32" || Name == "16_var_b32";
}

bool amdgpu::bindCrossLane(Instruction &I, const Machine &) {
  if (I.ExecutedBy == Unit::LDS)
    return bindCrossbar(I);
  StringRef Name = I.Mnemonic;
  if (Name.consume_front("v_permlane"))
    return bindPermlane(I, Name);
  if (Name == "v_swap_b32" || Name == "v_swap_b16")
    return bindSwap(I, swapRegisters, Name == "v_swap_b16" ? 16 : 32);
  I.Execute = StringSwitch<Executor>(Name)
                  .Case("v_readfirstlane_b32", readFirstLane)
                  .Case("v_readlane_b32", readLane)
                  .Case("v_writelane_b32", writeLane)
                  .Default(nullptr);
  if (I.Execute)
    I.Traits |= I.Execute == writeLane ? IsWritelane : IsReadlane;
  return I.Execute;
}

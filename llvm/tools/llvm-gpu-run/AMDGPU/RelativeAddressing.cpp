//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compilers read with an index that may be out of range and then discard the
/// value, so such a read gets the file's first register, as on hardware. Such a
/// write is a fault.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/RelativeAddressing.h"
#include "AMDGPU/Wave.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

/// The first register of the operand's file, and how many the kernel has.
static std::pair<unsigned, unsigned> fileOf(const Wave &W, const Operand &Op) {
  const RegisterCounts &Counts = W.Launched.Registers;
  if (Op.Reg >= reg::A0)
    return {reg::A0, Counts.Accumulator};
  if (Op.Reg >= reg::V0)
    return {reg::V0, Counts.Vector};
  return {0, Counts.Scalar};
}

static bool displace(const Wave &W, Operand &Op, uint64_t Distance) {
  if (!Op.isRegister())
    return true;
  auto [First, Count] = fileOf(W, Op);
  bool IsInRange = Op.Reg + Distance + Op.Count <= First + Count;
  Op.Reg = IsInRange ? Op.Reg + Distance : First;
  return IsInRange;
}

static Operand displaceSource(const Wave &W, Operand Op, uint32_t Distance) {
  displace(W, Op, Distance);
  return Op;
}

static Operand displaceDestination(Wave &W, Operand Op, uint32_t Distance) {
  if (!displace(W, Op, Distance) && (Op.Kind == Operand::Scalar || W.exec()))
    W.fail(
        FaultKind::BadRegister,
        "an index of " + Twine(Distance) +
            " goes beyond the registers that the kernel descriptor allocates");
  return Op;
}

/// M0 holds the index in its low byte, and from bit 12 the operands it affects.
static uint32_t indexFor(const Wave &W, unsigned OperandNumber) {
  uint32_t M0 = W.Scalars[reg::M0];
  return M0 >> (12 + OperandNumber) & 1 ? M0 & 0xff : 0;
}

Operand amdgpu::indexSource(const Wave &W, const Operand &Source,
                            unsigned Index) {
  return Source.Kind == Operand::Vector
             ? displaceSource(W, Source, indexFor(W, Index))
             : Source;
}

Operand amdgpu::indexDestination(Wave &W, const Operand &Dst) {
  return displaceDestination(W, Dst, indexFor(W, 3));
}

enum : uint32_t { RelativeSource = 1, RelativeDestination = 2 };

static void executeRelativeMove(Wave &W, const Instruction &I) {
  uint32_t M0 = W.Scalars[reg::M0];
  Operand From =
      I.Immediate & RelativeSource ? displaceSource(W, I.Src[0], M0) : I.Src[0];
  Operand To = I.Immediate & RelativeDestination
                   ? displaceDestination(W, I.Dst, M0)
                   : I.Dst;
  if (To.Kind != Operand::Vector)
    return W.writeScalar(To, W.readScalar(From));
  for (unsigned Lane : Lanes(W.exec()))
    W.writeLane(To, Lane, W.readLane(From, Lane));
}

static void executeIndexingOn(Wave &W, const Instruction &I) {
  uint32_t &M0 = W.Scalars[reg::M0];
  M0 = bitFieldInsert(M0, W.readScalar(I.Src[0]), 0, 8);
  M0 = bitFieldInsert(M0, I.Src[1].Value, 12, 4);
  W.IsIndexing = true;
}

static void executeIndexingOff(Wave &W, const Instruction &) {
  W.IsIndexing = false;
}

bool amdgpu::bindRelativeAddressing(Instruction &I, const Machine &) {
  if (I.Mnemonic == "s_set_gpr_idx_on" || I.Mnemonic == "s_set_gpr_idx_off") {
    I.Execute = I.Src[0] ? executeIndexingOn : executeIndexingOff;
    return true;
  }
  uint32_t Relative =
      StringSwitch<uint32_t>(I.Mnemonic.rsplit('_').first)
          .Cases({"s_movrels", "v_movrels"}, RelativeSource)
          .Cases({"s_movreld", "v_movreld"}, RelativeDestination)
          .Case("v_movrelsd", RelativeSource | RelativeDestination)
          .Default(0);
  if (!Relative || I.has(IsDPP | IsSDWA))
    return false;
  // s_movreld lists its destination as a source.
  if (!I.Dst)
    I.Dst = std::exchange(I.Src[0], std::exchange(I.Src[1], {}));
  I.Immediate = Relative;
  I.Traits |= ReadsM0;
  I.Execute = executeRelativeMove;
  return true;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The state of a wave, and the loop that runs it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WAVE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WAVE_H

#include "AMDGPU/Dispatch.h"
#include "AMDGPU/Hazards.h"
#include "AMDGPU/Timing.h"
#include "AMDGPU/WaitCounters.h"
#include "Core/Fault.h"

namespace llvm::gpurun::amdgpu {

class ModeRegister {
public:
  enum : uint32_t { DX10Clamp = 1 << 8, IEEE = 1 << 9, FP16Overflow = 1 << 23 };

  void set(uint32_t NewBits, const Target &GPU);
  uint32_t bits() const { return Bits; }

  /// Half and double share their fields; other formats have none.
  FloatMode of(FloatFormat F) const {
    if (F == FloatFormat::F32)
      return Single;
    return F == FloatFormat::F16 || F == FloatFormat::F64 ? Double
                                                          : FloatMode();
  }
  bool isIEEE() const { return QuietsNaNs; }
  bool clampsNaNToZero() const { return ClampsNaNs; }

private:
  uint32_t Bits = 0;
  FloatMode Single, Double;
  bool QuietsNaNs = false, ClampsNaNs = false;
};

/// What the waves of a workgroup share.
struct WorkgroupMemory {
  std::vector<uint8_t> LDS;
  /// How many instructions have written to memory of any kind.
  uint64_t Stores = 0;
};

struct Wave {
  enum class Status : uint8_t { Running, AtBarrier, Ended, Faulted };

  /// What the running instruction turned out to do.
  struct Effects {
    InstClass Class;
    unsigned ExtraCycles = 0;
    /// Where the lanes of a flat instruction went.
    bool UsedLDS = false, UsedMemory = false;
  };

  Wave(const Dispatch &D, WorkgroupMemory &Shared, unsigned Index);

  /// Fills the registers with junk and forgets the last workgroup.
  void reset();

  /// Runs until the wave stops running, has taken \p Limit steps, or jumps back
  /// after \p Slice steps. Returns the number of steps.
  uint64_t run(uint64_t Slice, uint64_t Limit);

  /// Stops the wave. The first fault is the one reported.
  void fail(FaultKind Kind, const Twine &Detail,
            std::optional<unsigned> Lane = std::nullopt);
  bool hasFaulted() const { return State == Status::Faulted; }
  Error takeFault(Dim3 Workgroup) const;
  /// The instruction that ran last.
  FaultSite site(Dim3 Workgroup) const;
  /// As in "'s_nop 0' at k+0x8".
  std::string describe(const Instruction &I) const;

  /// Equal if the wave is at the same place with the same registers.
  uint64_t fingerprint() const;

  uint32_t *row(unsigned Reg) { return &Vectors[(Reg - reg::V0) * MaxLanes]; }
  const uint32_t *row(unsigned Reg) const {
    return &Vectors[(Reg - reg::V0) * MaxLanes];
  }

  /// These handle at most the first 64 bits of an operand.
  uint64_t readScalar(const Operand &Op) const {
    if (Op.Kind != Operand::Scalar)
      return Op.Value;
    return Make_64(Op.Count > 1 ? Scalars[Op.Reg + 1] : 0, Scalars[Op.Reg]);
  }
  void writeScalar(const Operand &Op, uint64_t Value) {
    if (Op.Kind != Operand::Scalar)
      return;
    Scalars[Op.Reg] = Lo_32(Value);
    if (Op.Count > 1)
      Scalars[Op.Reg + 1] = Hi_32(Value);
  }
  uint64_t readLane(const Operand &Op, unsigned Lane) const {
    if (Op.Kind != Operand::Vector)
      return readScalar(Op);
    return Make_64(Op.Count > 1 ? row(Op.Reg + 1)[Lane] : 0, row(Op.Reg)[Lane]);
  }
  void writeLane(const Operand &Op, unsigned Lane, uint64_t Value) {
    row(Op.Reg)[Lane] = Lo_32(Value);
    if (Op.Count > 1)
      row(Op.Reg + 1)[Lane] = Hi_32(Value);
  }

  uint64_t exec() const { return readScalar(ExecMask); }
  void setExec(uint64_t Mask) { writeScalar(ExecMask, Mask); }

  /// Where the kernel's prologue must conclude that this wave's scratch lies.
  uint64_t scratchAddress() const {
    return ScratchAddress + ((Index + 1) << 26);
  }

  const Dispatch &Launched;
  const Target &GPU;
  WorkgroupMemory &Group;
  const unsigned Index;
  const unsigned Size;
  const Operand ExecMask;

  Status State = Status::Ended;
  /// Of the next instruction, relative to the image.
  uint64_t PC = 0;
  uint32_t Scalars[reg::V0];
  ModeRegister Mode;
  /// gfx9 keeps this among the scalar registers.
  uint64_t FlatScratch = 0;
  /// Whether s_set_gpr_idx_on is in force.
  bool IsIndexing = false;
  /// Each lane's scratch, which grows as it is used.
  std::vector<uint8_t> Private[MaxLanes];

  /// How often the wave has signalled the barrier, and got past it.
  uint64_t BarrierSignals = 0, BarriersPassed = 0;
  uint64_t SignalledAt = 0;

  uint64_t Steps = 0;
  Effects Step = {InstClass::Hint};
  WaitCounters Waits;
  Timing Time;
  raw_ostream *Trace = nullptr;

private:
  bool isAllowed(const Instruction &I);
  void reportRegisterCount(const Instruction &I);
  void account(const Instruction &I, uint64_t Active);
  void traceResults(const Instruction &I, uint64_t Active) const;

  std::unique_ptr<uint32_t[]> Vectors;
  Hazards Pipeline;
  const Instruction *Current = nullptr;
  FaultKind Failure = FaultKind::Undefined;
  std::string FailureDetail;
  std::optional<unsigned> FailedLane;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WAVE_H

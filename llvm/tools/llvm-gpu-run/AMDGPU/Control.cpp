//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scalar instructions that compute nothing: branches, calls, waits, barriers,
/// hints and the hardware registers.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Wave.h"
#include "SIDefines.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using Executor = void (*)(Wave &, const Instruction &);

static void doNothing(Wave &, const Instruction &) {}

static void branch(Wave &W, const Instruction &I) {
  W.PC += 4 * int16_t(I.Src[0].Value);
}

static void branchIfSet(Wave &W, const Instruction &I) {
  if (W.readScalar(I.FlagSrc))
    branch(W, I);
}

static void branchIfClear(Wave &W, const Instruction &I) {
  if (!W.readScalar(I.FlagSrc))
    branch(W, I);
}

static void savePC(Wave &W, const Instruction &I) {
  W.writeScalar(I.Dst, W.Launched.Image.Address + W.PC);
}

static void jump(Wave &W, const Instruction &I) {
  uint64_t Target = W.readScalar(I.Src[0]);
  savePC(W, I);
  W.PC = Target - W.Launched.Image.Address;
}

static void call(Wave &W, const Instruction &I) {
  savePC(W, I);
  branch(W, I);
}

static void endProgram(Wave &W, const Instruction &) {
  W.State = Wave::Status::Ended;
}

static void trap(Wave &W, const Instruction &I) {
  constexpr unsigned DebugTrap = 3; // Does nothing without a debugger.
  if (I.Src[0].Value != DebugTrap)
    W.fail(FaultKind::Trap, "the kernel trapped");
}

static void runOffEnd(Wave &W, const Instruction &) {
  W.fail(FaultKind::Undefined, "execution reached the padding after the code");
}

static bool bindBranch(Instruction &I, const Machine &M) {
  StringRef Name = I.Mnemonic;
  if (Name.consume_front("s_cbranch_")) {
    I.FlagSrc = StringSwitch<Operand>(Name)
                    .Cases({"scc0", "scc1"}, Operand::scalar(reg::SCC))
                    .Cases({"vccz", "vccnz"}, M.laneMask(reg::VCC))
                    .Cases({"execz", "execnz"}, M.laneMask(reg::Exec))
                    .Default({});
    bool IfSet = Name == "scc1" || Name.ends_with("nz");
    I.Execute = IfSet ? branchIfSet : branchIfClear;
    return bool(I.FlagSrc);
  }
  I.Execute = StringSwitch<Executor>(Name)
                  .Case("s_branch", branch)
                  .Cases({"s_setpc_b64", "s_swappc_b64"}, jump)
                  .Case("s_call_b64", call)
                  .Case("s_endpgm", endProgram)
                  .Case("s_trap", trap)
                  .Case("s_code_end", runOffEnd)
                  .Default(nullptr);
  if (I.Execute == jump || I.Execute == call)
    I.Traits |= IsIndirectJump;
  return I.Execute;
}

/// Immediate has a byte for each counter: how many may stay outstanding.
static void wait(Wave &W, const Instruction &I) {
  for (unsigned C = 0; C != unsigned(Counter::None); ++C)
    W.Time.Clock.waitUntil(
        W.Waits.wait(Counter(C), I.Immediate >> 8 * C & 0xff));
  if (I.has(DrainsVALU))
    W.Time.Clock.waitUntil(W.Time.vectorALUIdleAt());
}

/// A field of all ones does not wait.
static void allow(Instruction &I, Counter C, uint64_t Field,
                  unsigned Bits = 6) {
  if ((Field & lowMask(Bits)) != lowMask(Bits))
    I.Immediate =
        bitFieldInsert(I.Immediate, Field & lowMask(Bits), 8 * unsigned(C), 8);
}

static void allowLGKM(Instruction &I, uint64_t Field, unsigned Bits = 6) {
  allow(I, Counter::Shared, Field, Bits);
  allow(I, Counter::Scalar, Field, Bits);
}

static void decodeCombinedWait(Instruction &I, const Target &GPU) {
  uint64_t Fields = I.Src[0].Value;
  if (GPU.Generation >= 11) {
    allow(I, Counter::Load, Fields >> 10);
    allowLGKM(I, Fields >> 4);
    return;
  }
  allow(I, Counter::Load, (Fields & 0xf) | Fields >> 14 << 4);
  allowLGKM(I, Fields >> 8, GPU.Generation == 9 ? 4 : 6);
}

static bool bindWait(Instruction &I, const Machine &M) {
  StringRef Name = I.Mnemonic;
  if (!Name.consume_front("s_waitcnt") && !Name.consume_front("s_wait"))
    return false;
  // Some have a register before the count, which compilers leave null.
  if (I.Src[0].isRegister())
    return false;
  uint64_t Count = (I.Src[1] ? I.Src[1] : I.Src[0]).Value;
  I.Immediate = UINT32_MAX;
  if (Name.consume_back("_dscnt")) {
    allow(I, Counter::Shared, Count);
    Count >>= 8;
  } else if (Name.empty()) {
    decodeCombinedWait(I, M.GPU);
  }

  if (Name == "_vmcnt" || Name == "_loadcnt")
    allow(I, Counter::Load, Count);
  else if (Name == "_vscnt" || Name == "_storecnt")
    allow(I, Counter::Store, Count);
  else if (Name == "_lgkmcnt")
    allowLGKM(I, Count);
  else if (Name == "_kmcnt")
    allow(I, Counter::Scalar, Count, 5);
  else if (Name == "_idle")
    I.Immediate = 0;
  else if (Name == "_depctr" || Name == "_alu")
    I.Traits |= Count >> 12 & 0xf ? 0 : uint32_t(DrainsVALU);
  else if (!is_contained({"", "_expcnt", "_samplecnt", "_bvhcnt"}, Name))
    return false;
  I.Execute = wait;
  return true;
}

static void signalBarrier(Wave &W, const Instruction &) {
  ++W.BarrierSignals;
  W.SignalledAt = W.Time.Clock.now();
}

static void waitAtBarrier(Wave &W, const Instruction &) {
  W.State = Wave::Status::AtBarrier;
}

static void signalAndWait(Wave &W, const Instruction &I) {
  signalBarrier(W, I);
  waitAtBarrier(W, I);
}

static bool bindBarrier(Instruction &I, const Machine &) {
  I.Execute = StringSwitch<Executor>(I.Mnemonic)
                  .Case("s_barrier", signalAndWait)
                  .Case("s_barrier_signal", signalBarrier)
                  .Case("s_barrier_wait", waitAtBarrier)
                  .Default(nullptr);
  // Of gfx12's barriers, -1 is the workgroup's.
  return I.Execute == signalAndWait ||
         (I.Execute && int16_t(I.Src[0].Value) == -1);
}

static void idle(Wave &W, const Instruction &I) {
  W.Step.ExtraCycles = I.Immediate;
}

static bool bindHint(Instruction &I, const Machine &) {
  constexpr unsigned DeallocateVGPRs = 3, SleepUnit = 64;
  StringRef Name = I.Mnemonic;
  uint64_t Argument = I.Src[0].Value;
  I.Execute = idle;
  I.Immediate = 0;
  if (Name == "s_nop") {
    I.Immediate = Argument & 0xf;
    I.WaitStates += I.Immediate;
  } else if (Name == "s_sleep") {
    I.Immediate = (Argument & 0x7f) * SleepUnit;
  } else if (Name == "s_delay_alu") {
    I.Traits |= IsDelay;
  } else if (Name == "s_sendmsg") {
    return Argument == DeallocateVGPRs;
  } else {
    // There are no caches, and no waves to compete with.
    return Name.contains("prefetch") || Name.starts_with("s_dcache_") ||
           is_contained({"s_clause", "s_setprio", "s_icache_inv", "s_gl1_inv",
                         "s_wakeup", "s_incperflevel", "s_decperflevel"},
                        Name);
  }
  return true;
}

/// The operand of s_getreg and s_setreg.
namespace {
struct HardwareField {
  explicit HardwareField(uint64_t Encoding)
      : Id(Encoding & 0x3f), Offset(Encoding >> 6 & 0x1f),
        Width((Encoding >> 11 & 0x1f) + 1) {}
  unsigned Id, Offset, Width;
};
} // namespace

/// Counters of time count the wave's instructions, so that runs repeat.
static std::optional<uint32_t> readHardwareRegister(const Wave &W,
                                                    unsigned Id) {
  using namespace AMDGPU::Hwreg;
  unsigned Generation = W.GPU.Generation;
  if (Id == ID_MODE)
    return W.Mode.bits();
  if (Id == ID_MEM_BASES && Generation < 12)
    return SharedAperture >> 48 << 16 | PrivateAperture >> 48;
  if ((Id == ID_FLAT_SCR_LO || Id == ID_FLAT_SCR_HI) && Generation == 10)
    return W.FlatScratch >> 32 * (Id - ID_FLAT_SCR_LO);
  if (Id == ID_SHADER_CYCLES && Generation >= 10)
    return W.Steps;
  if (Id == ID_SHADER_CYCLES_HI && Generation >= 12)
    return Hi_32(W.Steps);
  return std::nullopt;
}

static void lacksRegister(Wave &W, unsigned Id) {
  W.fail(FaultKind::Unsupported,
         "this use of hardware register " + Twine(Id) + " is not implemented");
}

static void getRegister(Wave &W, const Instruction &I) {
  HardwareField Field(I.Src[0].Value);
  std::optional<uint32_t> Value = readHardwareRegister(W, Field.Id);
  if (!Value)
    return lacksRegister(W, Field.Id);
  W.writeScalar(I.Dst, *Value >> Field.Offset & lowMask(Field.Width));
}

static void setRegister(Wave &W, const Instruction &I) {
  using namespace AMDGPU::Hwreg;
  HardwareField Field(I.Src[1].Value);
  std::optional<uint32_t> Old = readHardwareRegister(W, Field.Id);
  uint32_t New = bitFieldInsert(Old.value_or(0), W.readScalar(I.Src[0]),
                                Field.Offset, Field.Width);
  if (Field.Id == ID_MODE && !(New & ModeRegister::FP16Overflow))
    W.Mode.set(New, W.GPU);
  else if (Old && (Field.Id == ID_FLAT_SCR_LO || Field.Id == ID_FLAT_SCR_HI))
    W.FlatScratch = bitFieldInsert(W.FlatScratch, New,
                                   32 * (Field.Id - ID_FLAT_SCR_LO), 32);
  else
    lacksRegister(W, Field.Id);
}

/// Immediate is the position of four bits of MODE.
static void setModeField(Wave &W, const Instruction &I) {
  W.Mode.set(bitFieldInsert(W.Mode.bits(), I.Src[0].Value, I.Immediate, 4),
             W.GPU);
}

static void readClock(Wave &W, const Instruction &I) {
  W.writeScalar(I.Dst, W.Steps);
}

static bool bindHardwareState(Instruction &I, const Machine &) {
  constexpr unsigned GetRealTime = 131;
  StringRef Name = I.Mnemonic;
  if (Name == "s_getreg_b32") {
    I.Execute = getRegister;
    I.Traits |= IsGetReg;
    I.Immediate = HardwareField(I.Src[0].Value).Id;
  } else if (Name == "s_setreg_b32" || Name == "s_setreg_imm32_b32") {
    I.Execute = setRegister;
    I.Traits |= IsSetReg;
    I.Immediate = HardwareField(I.Src[1].Value).Id;
  } else if (Name == "s_round_mode" || Name == "s_denorm_mode") {
    I.Execute = setModeField;
    I.Immediate = Name == "s_round_mode" ? 0 : 4;
  } else if (Name == "s_getpc_b64") {
    I.Execute = savePC;
  } else if (Name == "s_memtime" || Name == "s_memrealtime" ||
             (Name.starts_with("s_sendmsg_rtn") &&
              I.Src[0].Value == GetRealTime)) {
    I.Execute = readClock;
    I.CountedBy = Counter::Scalar;
  } else {
    return false;
  }
  return true;
}

bool amdgpu::bindControl(Instruction &I, const Machine &M) {
  using Binder = bool (*)(Instruction &, const Machine &);
  static constexpr std::pair<Binder, InstClass> Kinds[] = {
      {bindWait, InstClass::Wait},
      {bindBranch, InstClass::Branch},
      {bindBarrier, InstClass::Barrier},
      {bindHardwareState, InstClass::ScalarALU},
      {bindHint, InstClass::Hint}};
  for (auto [Bind, Class] : Kinds) {
    if (Bind(I, M)) {
      I.Class = Class;
      return true;
    }
  }
  if (I.Mnemonic != "v_nop")
    return false;
  I.Execute = doNothing;
  I.Class = InstClass::Hint;
  I.Traits |= IsVectorNop;
  return true;
}

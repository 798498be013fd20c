//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// CDNA counts wait states: each instruction is one, and s_nop adds more. gfx11
/// and gfx12 count vector ALU instructions. gfx1030 interlocks everything.
/// docs/emulator-amdgpu.md has the rules as a table.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Hazards.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

/// No rule asks for more wait states.
constexpr unsigned LongestHazard = 20;

static bool isVALU(const Instruction &I) {
  return I.ExecutedBy == Unit::VectorALU;
}

static bool isTranscendental(const Instruction &I) {
  return I.Class == InstClass::Transcendental;
}

static bool overlaps(const RegisterUse &Use, const Operand &Op) {
  return Op.isRegister() && Use.First < Op.Reg + Op.Count && Op.Reg < Use.end();
}

/// False if \p Use reads one half of the register that \p Writer wrote the
/// other half of.
static bool touchesResult(const RegisterUse &Use, const Instruction &Writer) {
  return Use.Touched == BothHalves || Writer.Dst.Touched == BothHalves ||
         Use.Touched == Writer.Dst.Touched;
}

/// How many passes an MFMA makes through the matrix pipeline.
static unsigned passesOf(const MatrixShape &S, const Target &GPU) {
  if (S.InputBits == 64)
    return S.Size == 4 ? 4 : 8;
  bool IsDoubleRate = GPU.CDNA >= 3 && S.Blocks == 1 && S.InputBits < 32;
  return S.Size / (IsDoubleRate ? 4 : 2);
}

/// Before \p User may read or overwrite the result of \p MFMA.
static unsigned afterMFMA(const Instruction &MFMA, const Instruction &User,
                          bool IsRead, const Target &GPU) {
  const MatrixShape &S = MFMA.Matrix;
  if (S.InputBits == 64) {
    if (IsRead && !isVALU(User))
      return S.Size == 4 ? 9 : 18;
    return S.Size == 4 ? 6 : IsRead && GPU.CDNA == 4 ? 19 : 11;
  }
  unsigned Passes = passesOf(S, GPU);
  if (GPU.CDNA >= 3 && S.InputBits == 32)
    return Passes + 2;
  return Passes + 3 + (GPU.CDNA == 4 && Passes != 2);
}

static unsigned beforeScalarRead(const Instruction &Writer,
                                 const Instruction &Reader,
                                 const RegisterUse &Use, const Target &GPU) {
  if (Writer.ExecutedBy == Unit::ScalarALU)
    return Use.First == reg::M0 && Reader.has(ReadsM0) && !isVALU(Reader);
  if (!isVALU(Writer))
    return 0;
  if (Reader.ExecutedBy == Unit::VectorMemory)
    return 5;
  if (Reader.has(IsReadlane | IsWritelane) && Use.Source == 1)
    return 4;
  if (Reader.has(IsDivFmas) && Use.First == reg::VCC)
    return 4;
  return GPU.CDNA >= 3 && isVALU(Reader) ? 2 : 0;
}

static unsigned beforeVectorRead(const Instruction &Writer,
                                 const Instruction &Reader,
                                 const RegisterUse &Use, const Target &GPU) {
  if (!isVALU(Writer))
    return 0;
  if (Writer.has(IsMFMA)) {
    if (!Reader.has(IsMFMA) || Use.Source != 2)
      return afterMFMA(Writer, Reader, /*IsRead=*/true, GPU);
    // An accumulator is forwarded whole from one MFMA to the next.
    bool IsMisaligned =
        Writer.Mnemonic == Reader.Mnemonic && Writer.Dst.Reg != Use.First;
    return IsMisaligned ? passesOf(Writer.Matrix, GPU) : 0;
  }
  if (Writer.has(IsDot)) {
    bool Accumulates = Writer.Mnemonic == Reader.Mnemonic && Use.Source == 2;
    return Accumulates || Reader.has(IsMFMA) ? 0 : 3;
  }
  if (Reader.has(IsMFMA | IsDPP | IsPermlane))
    return 2;
  if (GPU.CDNA < 3 || !isVALU(Reader))
    return 0;
  return Reader.has(IsReadlane) || Writer.has(ShiftsResult) ||
         (isTranscendental(Writer) && !isTranscendental(Reader));
}

/// For a wide store's data and an MFMA's addend.
static unsigned beforeOverwrite(const Instruction &Reader,
                                const Instruction &Writer,
                                const RegisterUse &Use, const Target &GPU) {
  if (Reader.has(IsWideStore))
    return !overlaps(Use, Reader.Src[0]) ? 0 : GPU.CDNA >= 3 ? 2 : 1;
  bool ReadsLate = Reader.Matrix.InputBits < (GPU.CDNA >= 3 ? 32 : 64);
  return ReadsLate && !Writer.has(IsMFMA) && overlaps(Use, Reader.Src[2])
             ? passesOf(Reader.Matrix, GPU) - 1
             : 0;
}

static unsigned afterVALUWritesExec(const Instruction &I, const Target &GPU) {
  if (I.has(IsDPP))
    return 5;
  if (I.has(IsMFMA | IsPermlane))
    return 4;
  return GPU.CDNA >= 3 && I.has(IsReadlane | IsWritelane) ? 4 : 0;
}

std::optional<Hazards::Violation> Hazards::require(unsigned Needed,
                                                   const Event &Since) const {
  uint64_t Passed = Now.WaitStates - Since.WaitStates;
  if (LLVM_LIKELY(Passed >= Needed))
    return std::nullopt;
  return Violation{Since.Inst, "has " + utostr(Passed) + " of the " +
                                   utostr(Needed) + " wait states needed"};
}

std::optional<Hazards::Violation>
Hazards::checkRegisterWaitStates(const Instruction &I) const {
  for (const RegisterUse &Use : I.Reads) {
    for (unsigned Reg = Use.First; Reg != Use.end(); ++Reg) {
      const Event &Write = LastWrites[Reg];
      if (Now.WaitStates - Write.WaitStates >= LongestHazard)
        continue;
      unsigned Needed = Reg < reg::V0
                            ? beforeScalarRead(*Write.Inst, I, Use, GPU)
                            : beforeVectorRead(*Write.Inst, I, Use, GPU);
      if (Now.WaitStates - Write.WaitStates < Needed)
        return require(Needed, Write);
    }
  }
  if (I.has(IsMFMA))
    return std::nullopt;
  for (const RegisterUse &Use : I.Writes) {
    for (unsigned Reg = Use.First; Reg != Use.end(); ++Reg) {
      const Event &Write = LastWrites[Reg];
      if (Write.Inst && Write.Inst->has(IsMFMA))
        if (auto V = require(afterMFMA(*Write.Inst, I, false, GPU), Write))
          return V;
    }
  }
  return std::nullopt;
}

std::optional<Hazards::Violation>
Hazards::checkWaitStates(const Instruction &I) const {
  if (auto V = checkRegisterWaitStates(I))
    return V;
  if (I.has(IsSetReg | IsGetReg) && LastSetReg.Inst &&
      LastSetReg.Inst->Immediate == I.Immediate)
    return require(2, LastSetReg);
  if (!isVALU(I))
    return std::nullopt;

  const Event &ExecWrite = LastWrites[reg::Exec];
  if (ExecWrite.Inst && isVALU(*ExecWrite.Inst))
    if (auto V = require(afterVALUWritesExec(I, GPU), ExecWrite))
      return V;
  for (const Event &Reader : SlowReaders)
    for (const RegisterUse &Use : I.Writes)
      if (auto V = require(beforeOverwrite(*Reader.Inst, I, Use, GPU), Reader))
        return V;
  return std::nullopt;
}

std::optional<Hazards::Violation>
Hazards::checkVALUDistances(const Instruction &I) const {
  constexpr StringLiteral NeedsVALU = "needs another vector ALU instruction";
  if (I.has(IsPermlane) && LastVALU && LastVALU->has(WritesExec))
    return Violation{LastVALU, NeedsVALU.str()};
  if (!isNearSlowVALU())
    return std::nullopt;

  for (const RegisterUse &Use : I.Reads) {
    for (unsigned Reg = Use.First; Reg != Use.end(); ++Reg) {
      const Event &Write = LastWrites[Reg];
      uint64_t Between = Now.VALUs - Write.VALUs;
      if (Reg < reg::V0 || Between > LongestVALUDistance)
        continue;
      if (I.has(IsWMMA) && Use.Source < 2 && Write.Inst->has(IsWMMA) &&
          !Between)
        return Violation{Write.Inst, NeedsVALU.str()};
      if (GPU.Generation == 11 && isTranscendental(*Write.Inst) &&
          touchesResult(Use, *Write.Inst) && Write.VALUs > DrainedAt &&
          Now.Transcendentals - Write.Transcendentals <= 1)
        return Violation{Write.Inst, "needs a wait for va_vdst(0)"};
    }
  }
  return std::nullopt;
}

void Hazards::record(const Instruction &I) {
  Now.Inst = &I;
  Now.WaitStates += I.WaitStates;
  Now.VALUs += isVALU(I);
  Now.Transcendentals += isTranscendental(I);
  if (isTranscendental(I) || I.has(IsWMMA))
    LastSlowVALU = Now.VALUs;
  if (GPU.CDNA || isNearSlowVALU())
    for (const RegisterUse &Use : I.Writes)
      for (unsigned Reg = Use.First; Reg != Use.end(); ++Reg)
        LastWrites[Reg] = Now;

  // The sequencer drops v_nop before it can separate anything from a v_cmpx.
  if (isVALU(I) && !I.has(IsVectorNop))
    LastVALU = &I;
  if (I.has(DrainsVALU) || I.ExecutedBy == Unit::VectorMemory ||
      I.ExecutedBy == Unit::LDS)
    DrainedAt = Now.VALUs;
  if (I.has(IsSetReg))
    LastSetReg = Now;
  if (!SlowReaders.empty() &&
      Now.WaitStates - SlowReaders.front().WaitStates >= LongestHazard)
    SlowReaders.erase(SlowReaders.begin());
  if (GPU.CDNA && I.has(IsWideStore | IsMFMA))
    SlowReaders.push_back(Now);
  // A call or return refills the instruction buffer, which outlasts any hazard.
  if (I.has(IsIndirectJump))
    reset();
}

void Hazards::reset() {
  Now.WaitStates += LongestHazard;
  Now.VALUs += LongestHazard;
  LastVALU = nullptr;
}

std::optional<Hazards::Violation> Hazards::advance(const Instruction &I) {
  if (GPU.Generation == 10)
    return std::nullopt;
  std::optional<Violation> Found = GPU.CDNA    ? checkWaitStates(I)
                                   : isVALU(I) ? checkVALUDistances(I)
                                               : std::nullopt;
  record(I);
  return Found;
}

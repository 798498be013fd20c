//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each step checks an instruction, executes it, then counts and times it.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Wave.h"
#include "Core/Trace.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

void ModeRegister::set(uint32_t NewBits, const Target &GPU) {
  Bits = NewBits;
  auto Decode = [&](unsigned Shift) {
    unsigned Denormals = Bits >> (4 + Shift);
    return FloatMode{Rounding(Bits >> Shift & 3), !(Denormals & 1),
                     !(Denormals & 2)};
  };
  Single = Decode(0);
  Double = Decode(2);
  // gfx12 dropped these two bits.
  QuietsNaNs = GPU.Generation < 12 && Bits & IEEE;
  ClampsNaNs = GPU.Generation >= 12 || Bits & DX10Clamp;
}

Wave::Wave(const Dispatch &D, WorkgroupMemory &Shared, unsigned Index)
    : Launched(D), GPU(D.Object.GPU), Group(Shared), Index(Index),
      Size(D.WaveSize), ExecMask(Machine{GPU, Size}.laneMask(reg::Exec)),
      Waits(GPU, D.Registers),
      Vectors(new uint32_t[(D.Registers.end() - reg::V0) * MaxLanes]),
      Pipeline(GPU, D.Registers) {}

void Wave::reset() {
  State = Status::Running;
  std::fill(std::begin(Scalars), std::end(Scalars), JunkWord);
  Scalars[reg::SCC] = Scalars[reg::Exec + 1] = 0;
  std::fill_n(row(reg::V0), Launched.Registers.Vector * MaxLanes, JunkWord);
  if (unsigned Count = Launched.Registers.Accumulator)
    std::fill_n(row(reg::A0), Count * MaxLanes, JunkWord);
  for (std::vector<uint8_t> &Memory : Private)
    Memory.clear();
  FlatScratch = 0;
  IsIndexing = false;
  BarrierSignals = BarriersPassed = SignalledAt = Steps = 0;
  Current = nullptr;
  Waits.reset();
  Pipeline.reset();
  if (Launched.Request.CollectStatistics)
    Time = Timing();
}

void Wave::fail(FaultKind Kind, const Twine &Detail,
                std::optional<unsigned> Lane) {
  if (hasFaulted())
    return;
  State = Status::Faulted;
  Failure = Kind;
  FailureDetail = Detail.str();
  FailedLane = Lane;
}

FaultSite Wave::site(Dim3 Workgroup) const {
  return {Current ? Launched.Code.print(*Current) : "",
          Launched.Object.describe(Current ? Current->Address : PC), Workgroup,
          Index, FailedLane};
}

Error Wave::takeFault(Dim3 Workgroup) const {
  return makeFault(Failure, FailureDetail, site(Workgroup));
}

std::string Wave::describe(const Instruction &I) const {
  return "'" + Launched.Code.print(I) + "' at " +
         Launched.Object.describe(I.Address);
}

uint64_t Wave::fingerprint() const {
  auto HashRows = [&](unsigned First, unsigned Count) {
    return Count ? hash_value(ArrayRef(row(First), Count * MaxLanes))
                 : hash_code(0);
  };
  return hash_combine(PC, hash_value(ArrayRef(Scalars)),
                      HashRows(reg::V0, Launched.Registers.Vector),
                      HashRows(reg::A0, Launched.Registers.Accumulator));
}

void Wave::reportRegisterCount(const Instruction &I) {
  auto Check = [&](unsigned Needed, unsigned Count, unsigned First) {
    if (Needed > Count)
      fail(FaultKind::BadRegister, registerName(First + Needed - 1, GPU) +
                                       " is beyond the " + Twine(Count) +
                                       " that the kernel descriptor allocates");
  };
  Check(I.Needs.Scalar, Launched.Registers.Scalar, 0);
  Check(I.Needs.Vector, Launched.Registers.Vector, reg::V0);
  Check(I.Needs.Accumulator, Launched.Registers.Accumulator, reg::A0);
}

bool Wave::isAllowed(const Instruction &I) {
  const RegisterCounts &Has = Launched.Registers;
  if (LLVM_UNLIKELY(!I.Execute))
    fail(FaultKind::Unsupported, I.Mnemonic + " is not implemented");
  else if (LLVM_UNLIKELY(I.Needs.Scalar > Has.Scalar ||
                         I.Needs.Vector > Has.Vector ||
                         I.Needs.Accumulator > Has.Accumulator))
    reportRegisterCount(I);
  else if (auto Early = Waits.check(I))
    fail(FaultKind::MissingWait,
         registerName(Early->Reg, GPU) +
             (Early->IsWrite ? " is overwritten" : " is read") + " before " +
             Waits.nameOf(Early->Uncovered) + " covers " +
             describe(*Early->Producer));
  else if (auto Close = Pipeline.advance(I))
    fail(FaultKind::Hazard,
         "it " + Close->Need + " after " + describe(*Close->Producer));
  return !hasFaulted();
}

void Wave::account(const Instruction &I, uint64_t Active) {
  uint64_t ReadyAt = 0;
  if (Launched.Request.CollectStatistics) {
    bool IsScalar =
        I.ExecutedBy == Unit::ScalarALU || I.ExecutedBy == Unit::ScalarMemory;
    Launched.Stats.addInstruction(Step.Class, IsScalar ? 1 : popcount(Active));
    ReadyAt = Time.issue(I, Step.Class, Step.ExtraCycles);
  }
  if (I.CountedBy == Counter::None)
    return;
  if (!I.has(IsFlat))
    return Waits.issue(I.CountedBy, I, /*DeliversResult=*/true, ReadyAt);

  // A flat instruction counts twice. On gfx9 the count that it turns out not
  // to need drops out of order, and so says nothing about earlier operations.
  bool UsedMemory = Step.UsedMemory || !Step.UsedLDS;
  if (UsedMemory || GPU.Generation > 9)
    Waits.issue(I.CountedBy, I, UsedMemory, UsedMemory ? ReadyAt : 0);
  if (Step.UsedLDS || GPU.Generation > 9)
    Waits.issue(Counter::Shared, I, Step.UsedLDS, Step.UsedLDS ? ReadyAt : 0);
}

void Wave::traceResults(const Instruction &I, uint64_t Active) const {
  if (I.has(IsMFMA | IsWritelane))
    Active = lowMask(Size);
  for (const RegisterUse &Use : I.Writes) {
    for (unsigned Reg = Use.First; Reg != Use.end(); ++Reg) {
      SmallVector<uint64_t, MaxLanes> Values;
      if (Reg < reg::V0)
        Values.push_back(Scalars[Reg]);
      else
        Values.append(row(Reg), row(Reg) + Size);
      traceResult(*Trace, registerName(Reg, GPU), Values,
                  Reg < reg::V0 ? 1 : Active);
    }
  }
}

uint64_t Wave::run(uint64_t Slice, uint64_t Limit) {
  uint64_t Start = Steps;
  while (State == Status::Running && Steps - Start != Limit) {
    const Instruction *I = Launched.Code.at(PC);
    if (LLVM_UNLIKELY(!I)) {
      fail(FaultKind::OutOfBounds,
           "the next instruction, at 0x" +
               utohexstr(Launched.Image.Address + PC, /*LowerCase=*/true) +
               ", is outside the code");
      break;
    }
    Current = I;
    uint64_t Active = exec();
    if (LLVM_UNLIKELY(Trace))
      traceInstruction(*Trace, Launched.Object.describe(PC), Active,
                       Launched.Code.print(*I));
    if (!isAllowed(*I))
      break;

    ++Steps;
    PC += I->Size;
    Step = {I->Class};
    I->Execute(*this, *I);
    account(*I, Active);
    if (LLVM_UNLIKELY(Trace) && !hasFaulted())
      traceResults(*I, Active);
    if (PC <= I->Address && Steps - Start >= Slice)
      break;
  }
  return Steps - Start;
}

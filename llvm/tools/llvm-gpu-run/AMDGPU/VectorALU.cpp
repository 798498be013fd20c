//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs an operation on vector registers, in any encoding: gathers the sources
/// through their modifiers, computes, applies the output modifiers, and merges
/// the result into the active lanes.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/DPP.h"
#include "AMDGPU/Operation.h"
#include "AMDGPU/RelativeAddressing.h"
#include "SIDefines.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

/// Reads inactive lanes too: a loop without gaps is faster.
template <typename Function>
static void readRegisters(const Wave &W, const Operand &Source,
                          uint64_t *Values, Function Convert) {
  const uint32_t *Low = W.row(Source.Reg), *High = Low + MaxLanes;
  size_t End = W.Size;
  if (Source.Count == 1)
    for (size_t Lane = 0; Lane != End; ++Lane)
      Values[Lane] = Convert(uint64_t(Low[Lane]));
  else
    for (size_t Lane = 0; Lane != End; ++Lane)
      Values[Lane] = Convert(Make_64(High[Lane], Low[Lane]));
}

static void gather(LaneBlock &X, unsigned Index, const Operand &Source,
                   bool Upper) {
  const Wave &W = X.W;
  const SourceView &View = X.I.Views[Upper][Index];
  bool IsPair = X.I.Op->Sources[Index].IsPair;
  auto Apply = [&](uint64_t Bits) {
    return View.apply(Bits) |
           (IsPair ? X.I.Views[1][Index].apply(Bits) << 16 : 0);
  };
  uint64_t *Values = X.Sources[Index];
  if (Source.Kind != Operand::Vector) {
    std::fill_n(Values, W.Size, Apply(W.readScalar(Source)));
  } else if (IsPair || (Index == 0 && X.I.has(IsDPP))) {
    readRegisters(W, Source, Values, identity());
    if (Index == 0 && X.I.has(IsDPP))
      X.Active = applyDPP(X.I.DPP, W.exec(), {Values, W.Size});
    std::transform(Values, Values + W.Size, Values, Apply);
  } else if (View.IsPlain) {
    readRegisters(W, Source, Values, identity());
  } else {
    readRegisters(W, Source, Values,
                  [View](uint64_t Bits) { return View.apply(Bits); });
  }
}

static uint64_t scaleAndClamp(const LaneBlock &X, uint64_t Value) {
  const ModeRegister &Mode = X.W.Mode;
  FloatMode M = Mode.of(X.To);
  // Before gfx12, omod is ignored unless the mode has given up what it breaks.
  if (X.I.OutputModifier &&
      (X.W.GPU.Generation >= 12 || (M.FlushOutputs && !Mode.isIEEE()))) {
    M.FlushOutputs = true;
    int Exponent =
        X.I.OutputModifier == SIOutMods::DIV2 ? -1 : X.I.OutputModifier;
    Value = floatScale(X.To, Value, Exponent, M);
    Value = Value == signBit(X.To) ? 0 : Value;
  }
  if (X.I.Clamp && (Mode.clampsNaNToZero() || !isNaN(X.To, Value)))
    return floatSaturate(X.To, Value);
  return Value;
}

static void applyOutputModifiers(LaneBlock &X) {
  const ValueType &Type = X.I.Op->Result;
  for (unsigned Lane : Lanes(X.Active)) {
    uint64_t &Value = X.Results[Lane];
    if (Type.IsPair)
      Value = scaleAndClamp(X, Value & 0xffff) | scaleAndClamp(X, Value >> 16)
                                                     << 16;
    else if (Type.IsFloat)
      Value = scaleAndClamp(X, Value);
    else if (X.I.Clamp && Type.Int.Bits <= 32)
      Value = Type.Int.saturate(int64_t(Value));
  }
}

static void compute(Wave &W, LaneBlock &X, bool Upper = false) {
  const Instruction &I = X.I;
  for (unsigned Index = 0; Index != I.Op->NumSources; ++Index) {
    if (LLVM_UNLIKELY(W.IsIndexing))
      gather(X, Index, indexSource(W, I.Src[Index], Index), Upper);
    else
      gather(X, Index, I.Src[Index], Upper);
  }
  X.FlagsIn = W.readScalar(I.FlagSrc);
  I.Op->Compute(X);
  if (I.Clamp || I.OutputModifier)
    applyOutputModifiers(X);
}

static void writeResults(Wave &W, const LaneBlock &X, const Operand &Dst) {
  uint32_t *Low = W.row(Dst.Reg), *High = Low + MaxLanes;
  const ResultView Output = X.I.Output;
  if (Output.Field.Bits < 32) {
    for (unsigned Lane : Lanes(X.Active))
      Low[Lane] = Output.merge(Low[Lane], X.Results[Lane]);
  } else if (Dst.Count > 1) {
    for (unsigned Lane : Lanes(X.Active)) {
      Low[Lane] = Lo_32(X.Results[Lane]);
      High[Lane] = Hi_32(X.Results[Lane]);
    }
  } else if (unsigned First, Count; isShiftedMask_64(X.Active, First, Count)) {
    std::copy_n(X.Results + First, Count, Low + First);
  } else {
    for (unsigned Lane : Lanes(X.Active))
      Low[Lane] = X.Results[Lane];
  }
}

static void commit(Wave &W, const LaneBlock &X) {
  const Instruction &I = X.I;
  if (I.Dst.Kind == Operand::Vector)
    writeResults(W, X, W.IsIndexing ? indexDestination(W, I.Dst) : I.Dst);
  // Lanes that did not run write a zero bit.
  W.writeScalar(I.SecondDst, X.FlagsOut & X.Active);
  if (I.has(WritesExec))
    W.setExec(X.FlagsOut & X.Active);
}

static void executeVector(Wave &W, const Instruction &I) {
  LaneBlock X(W, I, W.exec());
  compute(W, X);
  commit(W, X);
}

static void executePacked(Wave &W, const Instruction &I) {
  LaneBlock Low(W, I, W.exec()), High(W, I, W.exec());
  compute(W, Low);
  compute(W, High, /*Upper=*/true);
  unsigned Bits = I.Op->Result.Int.Bits;
  uint64_t Mask = lowMask(Bits);
  for (size_t Lane = Low.Begin; Lane < Low.End; ++Lane)
    Low.Results[Lane] = (Low.Results[Lane] & Mask) | High.Results[Lane] << Bits;
  commit(W, Low);
}

/// Both halves read their sources before either writes.
static void executeDual(Wave &W, const Instruction &I) {
  LaneBlock X(W, I, W.exec()), Y(W, *I.Partner, W.exec());
  compute(W, X);
  compute(W, Y);
  commit(W, X);
  commit(W, Y);
}

/// gfx12's transcendental instructions for scalar registers ignore EXEC.
static void executePseudoScalar(Wave &W, const Instruction &I) {
  LaneBlock X(W, I, /*Active=*/1);
  compute(W, X);
  W.writeScalar(I.Dst, X.Results[0]);
}

static const Operation *findVectorOperation(Instruction &I) {
  StringRef Name = I.Mnemonic;
  if (const Operation *Op = findOperation(Name))
    return Op;
  if (Name.consume_front("v_cmp_"))
    return findComparison(Name, I);
  if (Name.consume_front("v_cmpx_")) {
    I.Traits |= WritesExec;
    return findComparison(Name, I);
  }
  if (Name.consume_front("v_pk_"))
    I.Traits |= IsPacked;
  else if (!Name.consume_front("v_dual_"))
    return nullptr;
  return findOperation(("v_" + Name).str());
}

/// VOP3 names its lane masks; the shorter encodings imply VCC.
static void bindFlags(Instruction &I, const Operation &Op, const Machine &M) {
  if (Op.Flags & ReadsFlag) {
    bool IsNamed = Op.NumSources == 2 && I.Src[2];
    I.FlagSrc = IsNamed ? std::exchange(I.Src[2], {}) : M.laneMask(reg::VCC);
    I.FlagSrc.Value &= lowMask(M.WaveSize);
  }
  bool WritesOnlyExec = I.has(WritesExec) && M.GPU.Generation >= 10;
  if (Op.Flags & WritesFlag && !I.SecondDst && !WritesOnlyExec)
    I.SecondDst = M.laneMask(reg::VCC);
}

/// Whether a 16-bit result leaves the other half of its register alone. On gfx9
/// only the instructions that were new or renewed in that generation do.
static bool preservesOtherHalf(const Instruction &I, const Target &GPU) {
  return GPU.Generation >= 10 || I.has(HasOpSel) ||
         is_contained({"v_mac_f16", "v_madak_f16", "v_madmk_f16"}, I.Mnemonic);
}

static void bindResult(Instruction &I, const Target &GPU) {
  using namespace AMDGPU::SDWA;
  ResultView &Output = I.Output;
  bool Is16Bit = I.Op->Result.width() == 16 && !I.has(IsPacked);
  bool Preserves = false;
  if (I.Dst.Part != Select::Dword) {
    uint8_t Bits = I.Dst.Part <= Select::Byte3 ? 8 : 16;
    Output.Shift = unsigned(I.Dst.Part) % 4 * Bits;
    Output.Field = {Bits, I.UnusedBits == UNUSED_SEXT};
    Preserves = I.UnusedBits == UNUSED_PRESERVE;
    I.Traits |= ShiftsResult;
  } else if (Is16Bit) {
    Output.Shift = I.Dst.OpSel ? 16 : 0;
    Output.Field = {16, false};
    Preserves = !I.has(IsSDWA) && preservesOtherHalf(I, GPU);
    if (I.Dst.OpSel && !I.has(IsVOP3P))
      I.Traits |= ShiftsResult;
  }
  if (!Preserves)
    return;
  Output.Preserved = ~bitFieldMask(Output.Shift, Output.Field.Bits);
  I.Dst.Touched = Output.Shift >= 16 ? HighHalf : LowHalf;
}

void Operand::widenInlineFloat() {
  constexpr uint64_t HalfInverse2Pi = 0x3118, SingleInverse2Pi = 0x3e22f983;
  if (Kind != Constant || IsLiteral)
    return;
  if (Value == HalfInverse2Pi)
    Value = SingleInverse2Pi;
  else if (is_contained({0x3800u, 0x3c00u, 0x4000u, 0x4400u},
                        Value & ~uint64_t(0x8000)))
    Value = floatConvert(FloatFormat::F32, FloatFormat::F16, Value, {});
}

/// The disassembler gives each inline float of a v_fma_mix as a half, but a
/// single-precision source receives it as a single.
static void bindMixedSources(Instruction &I) {
  I.Dst.OpSel = I.Mnemonic == "v_fma_mixhi_f16";
  for (auto [Source, View] : zip(I.Src, I.Views[0])) {
    if (!Source.OpSelHi)
      Source.widenInlineFloat();
    View = viewSource(I, Source,
                      *ValueType::parse(Source.OpSelHi ? "f16" : "f32"));
    if (Source.OpSelHi)
      Source.Touched = Source.OpSel ? HighHalf : LowHalf;
  }
}

bool amdgpu::bindVectorALU(Instruction &I, const Machine &M) {
  I.Class = InstClass::VectorALU;
  const Operation *Op = findVectorOperation(I);
  if (!Op || (I.has(IsDPP) && !isValidDPP(I.DPP)))
    return false;
  bindFlags(I, *Op, M);
  if (!bindOperation(I, *Op))
    return false;
  if (I.Mnemonic.starts_with("v_fma_mix"))
    bindMixedSources(I);
  bindResult(I, M.GPU);
  if (I.Mnemonic.starts_with("v_dot"))
    I.Traits |= IsDot;
  if (I.Mnemonic.starts_with("v_div_fmas"))
    I.Traits |= IsDivFmas;

  if (I.Partner) {
    I.Execute = executeDual;
    return bindVectorALU(*I.Partner, M);
  }
  I.Execute = I.Dst.Kind == Operand::Scalar ? executePseudoScalar
              : I.has(IsPacked)             ? executePacked
                                            : executeVector;
  return true;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction in the form that runs. The decoder fills in what the encoding
/// says; the group that implements the instruction then binds it: picks the
/// function that executes it and works out all that does not change between
/// runs.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_INSTRUCTION_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_INSTRUCTION_H

#include "AMDGPU/Target.h"
#include "Core/Lanes.h"
#include "Core/Statistics.h"
#include "Semantics/Atomic.h"
#include "Semantics/Integer.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace llvm::gpurun::amdgpu {

struct Instruction;
struct Operation;
struct Wave;

constexpr unsigned MaxLanes = 64;

/// One numbering for all registers. Scalar ones have their gfx10 encodings,
/// except that SCC takes the place of null.
namespace reg {
enum : uint16_t {
  FlatScratch = 102, // On gfx9 only.
  VCC = 106,
  TTMP0 = 108,
  M0 = 124,
  SCC = 125,
  Exec = 126,
  V0 = 128,
  A0 = V0 + 256,
  End = A0 + 256,
};
} // namespace reg

/// As in "s4", "vcc_lo" or "v0".
std::string registerName(unsigned Reg, const Target &GPU);

/// Which halves of a 32-bit register an operand touches.
enum Halves : uint8_t { LowHalf = 1, HighHalf = 2, BothHalves = 3 };

/// SDWA's choice of a part of a register.
enum class Select : uint8_t { Byte0, Byte1, Byte2, Byte3, Word0, Word1, Dword };

struct Operand {
  /// The null register is the constant 0, and ignores writes.
  enum OperandKind : uint8_t { None, Constant, Scalar, Vector };

  OperandKind Kind = None;
  /// In 32-bit registers.
  uint8_t Count = 0;
  uint16_t Reg = 0;
  Halves Touched = BothHalves;
  Select Part = Select::Dword;
  /// The modifiers. In a packed instruction Abs is neg_hi.
  bool Neg = false, Abs = false, SignExtend = false;
  bool OpSel = false, OpSelHi = false;
  /// Whether the constant is known to follow the instruction as a literal.
  bool IsLiteral = false;
  uint64_t Value = 0;

  /// Turns an inline float that was decoded as a half into the single.
  void widenInlineFloat();

  static Operand scalar(unsigned Reg, unsigned Count = 1) {
    return {Scalar, uint8_t(Count), uint16_t(Reg)};
  }
  explicit operator bool() const { return Kind != None; }
  bool isRegister() const { return Kind >= Scalar; }
};

/// How the bits of a source become the value that an operation sees. It takes
/// no branch, so that the host can do several lanes at once.
struct SourceView {
  uint8_t Shift = 0;
  /// The field's bits, and its sign bit if it is to be extended.
  uint64_t Field = ~uint64_t(0), Sign = 0;
  /// Applied in this order: the operand's width and abs, then neg.
  uint64_t Keep = ~uint64_t(0), Flip = 0;
  /// Whether the registers' bits are that value already.
  bool IsPlain = true;

  uint64_t apply(uint64_t Bits) const {
    return ((((Bits >> Shift & Field) ^ Sign) - Sign) & Keep) ^ Flip;
  }
};

/// How a result of at most 32 bits goes into its register.
struct ResultView {
  uint8_t Shift = 0;
  IntType Field = {32, false};
  uint32_t Preserved = 0;

  uint32_t merge(uint32_t Old, uint64_t Result) const {
    return (Old & Preserved) | uint32_t(Field.extend(Result) << Shift);
  }
};

struct DPPControl {
  uint32_t Pattern = 0;
  uint8_t RowMask = 0xf, BankMask = 0xf;
  bool IsDPP8 = false, BoundControl = false, FetchInactive = false;
};

struct MemoryAccess {
  enum AccessKind : uint8_t { Load, Store, Atomic, LoadToLDS };

  AccessKind Kind = Load;
  /// Of one lane at one address.
  uint8_t Bytes = 0;
  bool Signed = false;
  /// Whether the data is half a register, and which half.
  bool IsD16 = false, IsHigh = false;
  /// The unit of the two offsets of an LDS instruction with two addresses.
  uint16_t PairStride = 0;
  AtomicSpec Update = {AtomicOp::Exchange, 4};
};

struct MatrixShape {
  /// The result is Blocks matrices of Size by Size; Depth is K.
  uint8_t Size = 0, Depth = 0, Blocks = 1;
  uint8_t InputBits = 0, ResultBits = 0;
  bool IsInteger = false;
  FloatFormat A = FloatFormat::F32, B = FloatFormat::F32;
  FloatFormat Result = FloatFormat::F32;
};

/// The counters that a wait can name. Before gfx12, lgkmcnt is Shared and
/// Scalar together; before gfx10, stores count as Load.
enum class Counter : uint8_t { Load, Shared, Scalar, Store, None };

/// The unit that executes an instruction, as its encoding tells.
enum class Unit : uint8_t {
  ScalarALU,
  VectorALU,
  ScalarMemory,
  VectorMemory,
  LDS,
  Image,
};

enum Trait : uint32_t {
  // From the encoding.
  IsSDWA = 1 << 0,
  IsDPP = 1 << 1,
  IsVOP3P = 1 << 2,
  HasOpSel = 1 << 3,
  UsesIndex = 1 << 4,  // A buffer instruction's idxen,
  UsesOffset = 1 << 5, // and its offen.
  WritesLDS = 1 << 6,
  // From binding.
  IsPacked = 1 << 7,
  IsFlat = 1 << 8,
  ReadsM0 = 1 << 9,
  WritesExec = 1 << 10,
  IsDot = 1 << 11,
  IsMFMA = 1 << 12,
  IsWMMA = 1 << 13,
  IsPermlane = 1 << 14,
  IsReadlane = 1 << 15,
  IsWritelane = 1 << 16,
  IsDivFmas = 1 << 17,
  /// Writes a part of its register other than the low half.
  ShiftsResult = 1 << 18,
  /// Goes on reading its data after it has issued.
  IsWideStore = 1 << 19,
  IsSetReg = 1 << 20,
  IsGetReg = 1 << 21,
  IsIndirectJump = 1 << 22,
  IsVectorNop = 1 << 23,
  /// Waits for all vector ALU results.
  DrainsVALU = 1 << 24,
  IsDelay = 1 << 25,
};

/// Consecutive registers that an instruction reads or writes.
struct RegisterUse {
  uint16_t First;
  uint8_t Count;
  Halves Touched;
  /// The index into Instruction::Src; 3 for any other operand.
  uint8_t Source;

  unsigned end() const { return First + Count; }
};

/// How many registers of each file a kernel has, or an instruction needs.
struct RegisterCounts {
  uint16_t Scalar = 0, Vector = 0, Accumulator = 0;

  /// The number after that of the last register.
  unsigned end() const {
    return Accumulator ? reg::A0 + Accumulator : reg::V0 + Vector;
  }
};

struct Instruction {
  void (*Execute)(Wave &, const Instruction &) = nullptr;
  /// Without the suffix that names the encoding.
  StringRef Mnemonic;
  /// Relative to the image.
  uint64_t Address = 0;
  uint8_t Size = 0;
  Unit ExecutedBy = Unit::ScalarALU;
  InstClass Class = InstClass::ScalarALU;
  Counter CountedBy = Counter::None;
  uint32_t Traits = 0;
  /// How many wait states it provides to the instructions after it.
  uint8_t WaitStates = 1;

  RegisterCounts Needs;
  SmallVector<RegisterUse, 4> Reads;
  SmallVector<RegisterUse, 2> Writes;

  /// A memory instruction's data is in Dst, Src[0] and Src[1].
  Operand Dst, Src[3];
  /// Lane masks: a carry, a condition or the result of a comparison. SecondDst
  /// is also the other register of a swap.
  Operand SecondDst, FlagSrc;
  /// The parts of an address: per lane, the base or descriptor, and offsets.
  Operand LaneAddress, Base, ScalarOffset;
  int32_t Offset = 0, SecondOffset = 0;

  const Operation *Op = nullptr;
  /// The second row is for the upper elements of packed sources.
  SourceView Views[2][3];
  ResultView Output;
  bool Clamp = false;
  uint8_t OutputModifier = 0;
  /// SDWA's dst_unused.
  uint8_t UnusedBits = 0;
  /// A truth table, a predicate or the like; its meaning is the operation's.
  uint32_t Immediate = 0;
  DPPControl DPP;
  /// The other half of a VOPD pair.
  std::unique_ptr<Instruction> Partner;

  MemoryAccess Memory;
  MatrixShape Matrix;
  /// MFMA's cbsz, abid and blgp.
  uint8_t BroadcastSize = 0, BroadcastBlock = 0, LanePattern = 0;

  /// Whether it has any of \p Mask.
  bool has(uint32_t Mask) const { return Traits & Mask; }
};

/// What binding may depend on, besides the instruction.
struct Machine {
  const Target &GPU;
  unsigned WaveSize;

  Operand laneMask(unsigned Reg) const {
    return Operand::scalar(Reg, WaveSize / 32);
  }
};

/// Each group binds the instructions that it implements, and returns false for
/// any other.
bool bindControl(Instruction &I, const Machine &M);
bool bindScalarALU(Instruction &I, const Machine &M);
bool bindVectorALU(Instruction &I, const Machine &M);
bool bindRelativeAddressing(Instruction &I, const Machine &M);
bool bindCrossLane(Instruction &I, const Machine &M);
bool bindMatrix(Instruction &I, const Machine &M);
bool bindMemory(Instruction &I, const Machine &M);

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_INSTRUCTION_H

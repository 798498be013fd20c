//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads, stores, atomics, fences and the dynamic stack.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

/// The size of the widest vector.
constexpr unsigned MaxAccessBytes = 32;

static MemoryRequest requestOf(const Instruction &I, Access Kind) {
  const Form &F = I.Modifiers;
  uint32_t Size = F.T.bytes() * F.Elements;
  MemoryRequest Request = {F.Where, Kind, Size, Size};
  if (uint32_t Used = I.UsedBytes & lowMask(Size)) {
    Request.FirstUsed = countr_zero(Used);
    Request.UnusedAtEnd = Size - bit_width(Used);
  }
  return Request;
}

static bool usesAllBytes(const Instruction &I, const MemoryRequest &Request) {
  return !(~I.UsedBytes & lowMask(Request.Size));
}

/// \p Element is the integer type of one element.
template <typename Element> static void runLoad(Execution &E) {
  unsigned Elements = E.form().Elements;
  MemoryRequest Request = requestOf(*E.I, Access::Read);
  PerLane<Location> From;
  if (!E.locateAll(Request, E.addresses(Elements), E.Active, From))
    return;
  PerLane<std::array<uint8_t, MaxAccessBytes>> Padded;
  if (!usesAllBytes(*E.I, Request))
    for (unsigned Lane : E.lanes()) {
      Padded[Lane].fill(UnsetByte);
      for (unsigned Byte : Lanes(E.I->UsedBytes & lowMask(Request.Size)))
        Padded[Lane][Byte] = From[Lane].Storage[Byte - Request.FirstUsed];
      From[Lane].Storage = Padded[Lane].data();
    }
  for (unsigned Index = 0; Index != Elements; ++Index) {
    Register &Result = E.result(Index);
    for (unsigned Lane : E.lanes()) {
      Element Value;
      std::memcpy(&Value, From[Lane].Storage + Index * sizeof(Value),
                  sizeof(Value));
      Result[Lane] = Value;
    }
  }
}

template <typename Element> static void runStore(Execution &E) {
  MemoryRequest Request = requestOf(*E.I, Access::Write);
  PerLane<Location> To;
  if (!E.locateAll(Request, E.addresses(0), E.Active, To))
    return;
  for (unsigned Index = 0; Index != E.form().Elements; ++Index) {
    unsigned Offset = Index * sizeof(Element);
    if (~E.I->UsedBytes >> Offset & lowMask(sizeof(Element)))
      continue;
    Source Values = E.source(1 + Index);
    for (unsigned Lane : E.lanes()) {
      Element Value = Values[Lane];
      std::memcpy(To[Lane].Storage + (Offset - Request.FirstUsed), &Value,
                  sizeof(Value));
    }
  }
}

static std::optional<bool> parseCacheHint(StringRef Modifier) {
  if (Modifier.starts_with("L1::") || Modifier.starts_with("L2::"))
    return Modifier == "L2::cache_hint";
  return std::nullopt;
}

bool ptx::takeCacheHints(Decoder &D) {
  D.takeAny({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  bool HasPolicy = false;
  while (std::optional<bool> IsPolicy = D.takeParsed(parseCacheHint))
    HasPolicy |= *IsPolicy;
  return HasPolicy;
}

/// Takes the space, the vector size and the type. Returns whether a cache
/// policy follows the operands.
static bool takeAccess(Decoder &D) {
  D.takeSpace();
  if (std::optional<unsigned> Vector = D.takeAny({"v2", "v4", "v8"}))
    D.F.Elements = 2 << *Vector;
  D.F.T = D.takeType();
  D.require(D.F.T.Bits >= 8 && D.F.T.bytes() * D.F.Elements <= MaxAccessBytes);
  D.I.Polls = D.takeOrdering() || D.take("volatile");
  D.take("mmio");
  D.take("weak");
  return takeCacheHints(D);
}

/// Called after the operands, when the state space is known for good.
static void finishAccess(Decoder &D, bool HasPolicy) {
  if (HasPolicy)
    D.source(B64);
  Form &F = D.F;
  if (F.T == B128) {
    F.T = B64;
    F.Elements *= 2;
  }
  bool IsCallParameter = any_of(D.I.Operands, [](const Operand &Op) {
    return Op.Kind == OperandKind::FrameParam;
  });
  D.I.Class = IsCallParameter ? InstClass::VectorALU : classOfAccess(F.Where);
}

InstClass ptx::classOfAccess(Space Where) {
  switch (Where) {
  case Space::Shared:
    return InstClass::SharedMemory;
  case Space::Local:
    return InstClass::PrivateMemory;
  case Space::Const:
  case Space::Param:
    return InstClass::ScalarMemory;
  default:
    return InstClass::GlobalMemory;
  }
}

/// Leaves out the elements that are "_", from operand \p First on.
static void skipSinks(Decoder &D, unsigned First) {
  if (D.Lex.failed() || !D.isSupported())
    return;
  unsigned Bytes = D.F.T.bytes();
  for (unsigned Index = 0; Index != D.F.Elements; ++Index) {
    const Operand &Op = D.I.Operands[First + Index];
    if (Op.IsResult && Op.Index == SinkRegister)
      D.I.UsedBytes &= ~bitFieldMask(Index * Bytes, Bytes);
  }
}

/// An index into tables of handlers for 1, 2, 4 and 8 bytes.
static unsigned sizeIndex(Type T) { return Log2_32(T.bytes()) % 4; }

static void decodeLoad(Decoder &D) {
  static constexpr Handler Unsigned[] = {runLoad<uint8_t>, runLoad<uint16_t>,
                                         runLoad<uint32_t>, runLoad<uint64_t>};
  static constexpr Handler Signed[] = {runLoad<int8_t>, runLoad<int16_t>,
                                       runLoad<int32_t>, runLoad<uint64_t>};
  bool HasPolicy = takeAccess(D);
  D.require(!D.take("nc") || D.F.Where == Space::Global);
  D.results(D.F.T, D.F.Elements, Fit::Wider);
  D.address(D.F.Where);
  finishAccess(D, HasPolicy);
  skipSinks(D, 0);
  D.I.Run = (D.F.T.Kind == Type::Signed ? Signed : Unsigned)[sizeIndex(D.F.T)];
}

static void decodeStore(Decoder &D) {
  static constexpr Handler Handlers[] = {runStore<uint8_t>, runStore<uint16_t>,
                                         runStore<uint32_t>,
                                         runStore<uint64_t>};
  bool HasPolicy = takeAccess(D);
  D.I.Polls = false;
  D.address(D.F.Where);
  D.sources(D.F.T, D.F.Elements, Fit::Wider);
  finishAccess(D, HasPolicy);
  skipSinks(D, 1);
  D.I.Run = Handlers[sizeIndex(D.F.T)];
}

/// Whether memory equals what a compare-and-swap expects, in every element.
static bool matches(const uint8_t *Memory, ArrayRef<Source> Expected,
                    unsigned Bytes, unsigned Lane) {
  return all_of(enumerate(Expected), [&](auto Element) {
    uint64_t Value = Element.value()[Lane];
    return !std::memcmp(Memory + Element.index() * Bytes, &Value, Bytes);
  });
}

/// The operands are the results, the address, any expected values and the new
/// values. Lanes take their turns in order.
static void runAtomic(Execution &E) {
  Form F = E.form();
  uint8_t Bytes = F.T.bytes();
  bool Compares = AtomicOp(F.Variant) == AtomicOp::CompareExchange;
  AtomicSpec Spec = {Compares ? AtomicOp::Exchange : AtomicOp(F.Variant), Bytes,
                     F.T.Format, F.Mode};
  SmallVector<Source, 8> Expected, Values;
  for (unsigned Index = 1; Index <= F.Elements; ++Index) {
    if (Compares)
      Expected.push_back(E.source(F.Elements + Index));
    Values.push_back(E.source(F.Elements * (1 + Compares) + Index));
  }
  uint32_t Size = Bytes * F.Elements;
  PerLane<Location> At;
  if (!E.locateAll({F.Where, Access::Write, Size, Size},
                   E.addresses(F.Elements), E.Active, At))
    return;

  for (unsigned Lane : E.lanes()) {
    if (At[Lane].Where == Space::Local)
      return E.fail(FaultKind::Undefined, "an atomic on local memory", Lane);
    // Single-precision addition flushes denormals in global memory only.
    Spec.Mode.FlushInputs = Spec.Mode.FlushOutputs =
        F.T == F32 && At[Lane].Where == Space::Global;
    uint8_t Old[MaxAccessBytes + sizeof(uint64_t)] = {};
    std::memcpy(Old, At[Lane].Storage, Size);
    if (matches(Old, Expected, Bytes, Lane))
      for (auto [Index, Value] : enumerate(Values))
        applyAtomic(Spec, At[Lane].Storage + Index * Bytes, Value[Lane]);
    for (unsigned Index = 0; Index != F.Elements; ++Index)
      std::memcpy(&E.result(Index)[Lane], Old + Index * Bytes,
                  sizeof(uint64_t));
  }
}

AtomicOp ptx::takeAtomicOp(Decoder &D, Type T) {
  if (T.isFloat()) {
    constexpr AtomicOp Ops[] = {AtomicOp::FloatAdd, AtomicOp::FloatMin,
                                AtomicOp::FloatMax};
    AtomicOp Op = Ops[D.takeOne({"add", "min", "max"})];
    D.require(T.isHalf() ? D.take("noftz")
                         : (T == F32 || T == F64) && Op == AtomicOp::FloatAdd);
    takeFloatMode(D, T);
    return Op;
  }
  if (T.Kind == Type::Untyped) {
    constexpr AtomicOp Ops[] = {AtomicOp::Exchange, AtomicOp::CompareExchange,
                                AtomicOp::And, AtomicOp::Or, AtomicOp::Xor};
    return Ops[D.takeOne({"exch", "cas", "and", "or", "xor"})];
  }
  bool Signed = T.Kind == Type::Signed;
  const AtomicOp Ops[] = {AtomicOp::Add, AtomicOp::IncrementWrap,
                          AtomicOp::DecrementWrap,
                          Signed ? AtomicOp::SignedMin : AtomicOp::UnsignedMin,
                          Signed ? AtomicOp::SignedMax : AtomicOp::UnsignedMax};
  return Ops[D.takeOne({"add", "inc", "dec", "min", "max"})];
}

static void decodeAtomic(Decoder &D) {
  bool HasPolicy = takeAccess(D), HasResult = D.opcode() == "atom";
  Form &F = D.F;
  AtomicOp Op = takeAtomicOp(D, F.T);
  F.Variant = uint8_t(Op);
  D.require(F.Where <= Space::Shared && F.T.Bits >= 16 &&
            (F.Elements == 1 || F.T.isFloat()) && (HasResult || F.T != B128));
  if (HasResult)
    D.results(F.T, F.Elements);
  else
    D.I.Operands.append(F.Elements,
                        {OperandKind::Register, 64, true, SinkRegister});
  D.address(F.Where);
  if (Op == AtomicOp::CompareExchange)
    D.source(F.T);
  D.sources(F.T, F.Elements);
  finishAccess(D, HasPolicy);
  D.I.Polls = HasResult;
  D.I.Run = runAtomic;
}

static std::optional<bool> parseFenceModifier(StringRef Modifier) {
  StringRef Kind = Modifier.split("::").first;
  if (is_contained({"sc", "gl", "proxy", "alias", "async", "global", "shared",
                    "mbarrier_init", "tensormap", "sync_restrict"},
                   Kind))
    return true;
  return std::nullopt;
}

/// Every access is complete before the next begins, so a fence has no work.
static void decodeFence(Decoder &D) {
  D.takeOrdering();
  while (D.takeParsed(parseFenceModifier))
    continue;
  D.I.Class = InstClass::Wait;
  D.I.Run = doNothing;
}

/// Advice to the caches, which never faults.
void ptx::decodePrefetch(Decoder &D) {
  D.takeSpace();
  D.takeAny({"L1", "L2", "tensormap"});
  bool HasPolicy = takeCacheHints(D);
  D.address(D.F.Where);
  if (D.hasMoreOperands())
    D.source(B32);
  if (HasPolicy)
    D.source(B64);
  D.I.Class = InstClass::Hint;
  D.I.Run = doNothing;
}

/// A policy is opaque, and no access looks at it.
static void decodeCreatePolicy(Decoder &D) {
  D.takeAny({"fractional", "range", "cvt"});
  D.take("L2");
  D.takeSpace();
  takeCacheHints(D);
  D.require(D.takeType() == B64);
  D.compute(B64, {}, [](Form, uint64_t Policy) { return Policy; });
  D.constant(0);
  D.Lex.skipTo(";");
}

static void runAlloca(Execution &E) {
  Source Size = E.source(1), Alignment = E.source(2);
  for (unsigned Lane : E.lanes()) {
    if (!isPowerOf2_64(Alignment[Lane]))
      return E.fail(FaultKind::Undefined, "the alignment is not a power of two",
                    Lane);
    uint64_t Address = alignTo(E.W.StackTop[Lane], Alignment[Lane]);
    if (!E.growStack(Lane, SaturatingAdd(Address, Size[Lane])))
      return;
    E.result(0)[Lane] = Address;
  }
}

static void runStackSave(Execution &E) {
  for (unsigned Lane : E.lanes())
    E.result(0)[Lane] = E.W.StackTop[Lane];
}

static void runStackRestore(Execution &E) {
  const Frame &In = *E.Current.In;
  Source Top = E.source(0);
  for (unsigned Lane : E.lanes()) {
    if (Top[Lane] < In.LocalBase + In.F.LocalBytes ||
        Top[Lane] > E.W.StackTop[Lane])
      return E.fail(FaultKind::Undefined,
                    "the value is not from a stacksave that is still valid",
                    Lane);
    E.W.StackTop[Lane] = Top[Lane];
  }
}

static void decodeStack(Decoder &D) {
  Type T = D.takeOne({"u32", "u64"}) ? B64 : B32;
  if (D.opcode() == "stackrestore") {
    D.I.Run = runStackRestore;
    return D.source(T);
  }
  D.result(T);
  D.I.Run = D.opcode() == "alloca" ? runAlloca : runStackSave;
  if (D.opcode() != "alloca")
    return;
  D.source(T);
  if (D.hasMoreOperands())
    D.source(B32);
  else
    D.constant(8);
}

ArrayRef<OpcodeEntry> ptx::memoryOpcodes() {
  static constexpr OpcodeEntry Table[] = {
      {"alloca", decodeStack},
      {"applypriority", decodePrefetch},
      {"atom", decodeAtomic},
      {"createpolicy", decodeCreatePolicy},
      {"discard", decodePrefetch},
      {"fence", decodeFence},
      {"ld", decodeLoad},
      {"ldu", decodeLoad},
      {"membar", decodeFence},
      {"prefetch", decodePrefetch},
      {"prefetchu", decodePrefetch},
      {"red", decodeAtomic},
      {"st", decodeStore},
      {"stackrestore", decodeStack},
      {"stacksave", decodeStack},
  };
  return Table;
}

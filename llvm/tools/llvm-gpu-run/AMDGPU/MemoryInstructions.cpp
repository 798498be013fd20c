//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Binds loads, stores and atomics. Their mnemonics are made of words that mean
/// the same in every address space, though gfx11 renamed most of them.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/MemoryAddressing.h"
#include "AMDGPU/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

/// Parses a word such as "dwordx2", "sbyte" or "b64".
static bool parseSize(StringRef Word, MemoryAccess &M) {
  StringRef Modern = StringSwitch<StringRef>(Word)
                         .Cases({"byte", "ubyte"}, "u8")
                         .Case("sbyte", "i8")
                         .Cases({"short", "ushort"}, "u16")
                         .Case("sshort", "i16")
                         .Case("dword", "b32")
                         .Default(Word);
  unsigned Number;
  if (Modern.consume_front("dwordx") && to_integer(Modern, Number))
    M.Bytes = 4 * Number;
  else if (to_integer(Modern.ltrim("biu"), Number))
    M.Bytes = Number / 8;
  else
    return false;
  M.Signed = Modern.starts_with("i");
  return true;
}

static bool parseTransfer(StringRef Name, Instruction &I) {
  MemoryAccess &M = I.Memory;
  if (Name.consume_front("store") || Name.consume_front("write"))
    M.Kind = MemoryAccess::Store;
  else if (!Name.consume_front("load") && !Name.consume_front("read"))
    return false;
  unsigned PairElements = 0;
  for (StringRef Word : split(Name, '_')) {
    if (Word == "2" || Word == "2addr")
      PairElements = 1;
    else if (Word == "2st64" || Word == "stride64")
      PairElements = 64;
    else if (Word == "d16")
      M.IsD16 = true;
    else if (Word == "hi")
      M.IsHigh = true;
    else if (!Word.empty() && Word != "lds" && !parseSize(Word, M))
      return false;
  }
  M.PairStride = PairElements * M.Bytes;
  if (I.has(WritesLDS)) {
    I.Traits |= ReadsM0;
    return std::exchange(M.Kind, MemoryAccess::LoadToLDS) == MemoryAccess::Load;
  }
  if (M.Kind == MemoryAccess::Store) {
    if (M.Bytes < 4)
      I.Src[0].Touched = M.IsHigh ? HighHalf : LowHalf;
    return I.Src[0].Count == divideCeil(M.Bytes, 4);
  }
  if (M.IsD16) {
    // The other half is masked off, not read, whatever the operands say.
    I.Dst.Touched = M.IsHigh ? HighHalf : LowHalf;
    I.Src[0] = {};
  }
  return I.Dst.Count == divideCeil(M.Bytes, 4) * (PairElements ? 2 : 1);
}

static std::optional<AtomicOp> parseAtomicOp(StringRef Name, ValueType Type) {
  using Op = AtomicOp;
  if (Type.IsFloat)
    return StringSwitch<std::optional<Op>>(Name)
        .Cases({"add", "pk_add"}, Op::FloatAdd)
        .Cases({"min", "min_num", "fmin"}, Op::FloatMin)
        .Cases({"max", "max_num", "fmax"}, Op::FloatMax)
        .Default(std::nullopt);
  bool Signed = Type.Int.Signed;
  return StringSwitch<std::optional<Op>>(Name)
      .Cases({"swap", "wrxchg", "storexchg"}, Op::Exchange)
      .Cases({"cmpswap", "cmpst", "cmpstore"}, Op::CompareExchange)
      .Case("add", Op::Add)
      .Case("sub", Op::Sub)
      .Case("and", Op::And)
      .Case("or", Op::Or)
      .Case("xor", Op::Xor)
      .Case("smin", Op::SignedMin)
      .Case("smax", Op::SignedMax)
      .Cases({"min", "umin"}, Signed ? Op::SignedMin : Op::UnsignedMin)
      .Cases({"max", "umax"}, Signed ? Op::SignedMax : Op::UnsignedMax)
      .Case("inc", Op::IncrementWrap)
      .Case("dec", Op::DecrementWrap)
      .Case("cond_sub", Op::SubIfNoBorrow)
      .Cases({"csub", "sub_clamp"}, Op::SubSaturating)
      .Default(std::nullopt);
}

/// Removes the type from the end of \p Name. Older mnemonics have none, or
/// "x2".
static ValueType takeAtomicType(StringRef &Name) {
  auto [Stem, Suffix] = Name.rsplit('_');
  if (std::optional<ValueType> Type = ValueType::parse(Suffix)) {
    Name = Stem;
    return *Type;
  }
  bool IsWide = Name.consume_back("_x2");
  return *ValueType::parse(Name.starts_with("f") ? IsWide ? "f64" : "f32"
                           : IsWide              ? "u64"
                                                 : "u32");
}

/// Leaves the operand in Src[0], and the value to compare with in Src[1].
static bool parseAtomic(StringRef Name, Instruction &I, const Target &GPU) {
  ValueType Type = takeAtomicType(Name);
  Name.consume_back("_rtn");
  std::optional<AtomicOp> Op = parseAtomicOp(Name, Type);
  if (!Op || !I.Src[0])
    return false;
  MemoryAccess &M = I.Memory;
  M.Kind = MemoryAccess::Atomic;
  M.Bytes = std::max(Type.Int.Bits / 8, 4);
  M.Update = {*Op, M.Bytes, Type.Format};
  if (GPU.CDNA == 2 && Type.Format == FloatFormat::F32)
    M.Update.Mode.FlushInputs = M.Update.Mode.FlushOutputs = true;

  uint8_t Count = M.Bytes / 4;
  if (Name == "cmpst")
    std::swap(I.Src[0], I.Src[1]);
  if (Name == "cmpswap") {
    I.Src[0].Count = I.Dst.Count = Count;
    I.Src[1] = I.Src[0];
    I.Src[1].Reg += Count;
  }
  return true;
}

static void controlCaches(Wave &, const Instruction &) {}

/// There are no caches to write back or invalidate, but some of these count.
static bool bindCacheControl(StringRef Name, Instruction &I,
                             const Target &GPU) {
  if (!Name.starts_with("wb") && !Name.starts_with("inv") &&
      !Name.ends_with("_inv"))
    return false;
  I.Execute = controlCaches;
  I.Class = InstClass::Wait;
  if (GPU.CDNA)
    I.CountedBy = Counter::Load;
  else if (GPU.Generation >= 12)
    I.CountedBy = Name == "inv" ? Counter::Load : Counter::Store;
  return true;
}

static bool bindScalarMemory(Instruction &I) {
  StringRef Name = I.Mnemonic.drop_front(strlen("s_"));
  I.Execute = Name.consume_front("buffer_") ? accessScalarBuffer : accessScalar;
  I.Class = InstClass::ScalarMemory;
  I.CountedBy = Counter::Scalar;
  return Name.starts_with("load") && parseTransfer(Name, I) &&
         I.Base.isRegister();
}

static bool bindLDS(Instruction &I, const Target &GPU) {
  StringRef Name = I.Mnemonic.drop_front(strlen("ds_"));
  I.Execute = accessLDS;
  I.Class = InstClass::SharedMemory;
  I.CountedBy = Counter::Shared;
  return I.LaneAddress && (parseAtomic(Name, I, GPU) || parseTransfer(Name, I));
}

static bool bindVectorMemory(Instruction &I, const Target &GPU) {
  auto [Space, Name] = I.Mnemonic.split('_');
  if (bindCacheControl(Name, I, GPU))
    return true;
  bool IsWide = I.Src[0].Count > 2;
  if (Name.consume_front("atomic_") ? !parseAtomic(Name, I, GPU)
                                    : !parseTransfer(Name, I))
    return false;

  I.Execute = StringSwitch<decltype(I.Execute)>(Space)
                  .Case("global", accessGlobal)
                  .Case("flat", accessFlat)
                  .Case("scratch", accessScratch)
                  .Case("buffer", I.Base.isRegister() ? accessBuffer : nullptr)
                  .Default(nullptr);
  I.Class =
      Space == "scratch" ? InstClass::PrivateMemory : InstClass::GlobalMemory;
  bool Returns = I.Dst || I.has(WritesLDS);
  I.CountedBy = Returns || GPU.CDNA ? Counter::Load : Counter::Store;
  if (Space == "flat")
    I.Traits |= IsFlat;
  if (IsWide && !I.ScalarOffset.isRegister())
    I.Traits |= IsWideStore;
  return I.Execute;
}

bool amdgpu::bindMemory(Instruction &I, const Machine &M) {
  if (I.ExecutedBy == Unit::ScalarMemory)
    return bindScalarMemory(I);
  return I.ExecutedBy == Unit::LDS ? bindLDS(I, M.GPU)
                                   : bindVectorMemory(I, M.GPU);
}

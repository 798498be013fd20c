//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Device.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

/// A whole row of banks, so that the gaps change no bank conflict.
constexpr uint64_t GapBytes = Statistics::SharedBanks * 4;
/// Hardware has 64 KiB for constants and 32 KiB for parameters. Gaps count.
constexpr uint64_t MaxSegmentBytes = 16 << 20;

uint64_t Segment::add(const Twine &Name, uint64_t Size, uint64_t Alignment) {
  uint64_t Address = alignTo(Bytes.size() + GapBytes, Alignment);
  Bytes.resize(Address + Size);
  Room.resize(Address + Size);
  for (uint64_t Offset = 0; Offset != Size; ++Offset)
    Room[Address + Offset] = Size - Offset;
  Entries.push_back({Name.str(), Address, Size});
  Used += Size;
  return Address;
}

std::string Segment::explainRefusal(uint64_t Address, uint64_t Size,
                                    Access Kind) const {
  if (Entries.empty())
    return explainOutOfBounds("the state space", Address, Size, 0, Kind);
  const Entry *Nearest = &Entries.front();
  for (const Entry &E : Entries)
    if (E.Size && int64_t(Address) >= int64_t(E.Address - GapBytes / 2))
      Nearest = &E;
  return explainOutOfBounds(Nearest->Name, Address - Nearest->Address, Size,
                            Nearest->Size, Kind);
}

static std::vector<uint32_t> reachableVariables(const Module &M,
                                                const Function &Kernel) {
  SetVector<SymbolRef> Reached(llvm::from_range, Kernel.References);
  std::vector<uint32_t> Variables;
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    auto [Kind, Index] = Reached[Next];
    if (Kind == OperandKind::Function) {
      Reached.insert_range(M.Functions[Index].References);
      continue;
    }
    if (M.Variables[Index].Where != Space::Param)
      Variables.push_back(Index);
    for (const Relocation &R : M.Variables[Index].Relocations)
      Reached.insert({R.Target.Kind, R.Target.Index});
  }
  sort(Variables);
  return Variables;
}

static Error checkRoom(const Segment &S, const Twine &Name, uint64_t Size) {
  if (S.endAddress() + Size <= MaxSegmentBytes)
    return Error::success();
  return createStringError(Name + " exceeds the limit of " +
                           Twine(MaxSegmentBytes) +
                           " bytes in its state space");
}

Error Device::placeVariable(uint32_t Index) {
  const Variable &V = M.Variables[Index];
  std::string Name = formatv("variable '{0}'", V.Name);
  if (!V.Defined)
    return V.Where == Space::Shared
               ? Error::success()
               : createStringError(Name + " is declared but not defined");
  if (V.Where == Space::Global) {
    Expected<Buffer> B = Global.allocate(Name, V.Size, true, V.Alignment);
    if (!B)
      return B.takeError();
    VariableAddresses[Index] = B->Address;
    return Error::success();
  }
  Segment &S = V.Where == Space::Shared ? Shared : Const;
  if (Error E = checkRoom(S, Name, V.Size))
    return E;
  VariableAddresses[Index] = S.add(Name, V.Size, V.Alignment);
  return Error::success();
}

Error Device::placeDynamicShared(ArrayRef<uint32_t> Variables) {
  auto Dynamic = make_filter_range(
      Variables, [&](uint32_t Index) { return !M.Variables[Index].Defined; });
  uint64_t Alignment = 16;
  for (uint32_t Index : Dynamic)
    Alignment = std::max(Alignment, M.Variables[Index].Alignment);
  DynamicSharedAddress =
      Shared.add("dynamic shared memory", L.DynamicSharedBytes, Alignment);
  for (uint32_t Index : Dynamic)
    VariableAddresses[Index] = DynamicSharedAddress;
  if (Shared.usedBytes() > MaxSharedBytes)
    return createStringError(
        formatv("{0} bytes of shared memory exceed the limit of {1}",
                Shared.usedBytes(), MaxSharedBytes));
  return Error::success();
}

Error Device::placeArguments() {
  SmallVector<uint64_t> Sizes;
  for (const Operand &Parameter : Kernel.Parameters)
    Sizes.push_back(M.Variables[Parameter.Index].Size);
  if (Error E = L.checkArguments(Sizes))
    return E;

  for (auto [Parameter, Arg] : zip_equal(Kernel.Parameters, L.Args)) {
    const Variable &V = M.Variables[Parameter.Index];
    std::string Name = formatv("parameter '{0}'", V.Name);
    if (Error E = checkRoom(Params, Name, V.Size))
      return E;
    uint64_t Address = Params.add(Name, V.Size, V.Alignment);
    VariableAddresses[Parameter.Index] = Address;
    uint8_t *Storage = Params.translate(Address, V.Size);
    copy(Arg.Bytes, Storage);
    if (!V.PointsToShared || V.Size < sizeof(uint32_t))
      continue;
    if (Arg.IsBuffer)
      return createStringError(Name + " points to shared memory; pass it an "
                                      "integer offset into --shared");
    uint32_t Offset;
    std::memcpy(&Offset, Storage, sizeof(Offset));
    Offset += DynamicSharedAddress;
    std::memcpy(Storage, &Offset, sizeof(Offset));
  }
  return Error::success();
}

void Device::initialize(uint32_t Index) {
  const Variable &V = M.Variables[Index];
  uint64_t Address = VariableAddresses[Index];
  uint8_t *Storage = V.Where == Space::Global
                         ? Global.translate(Address, V.Size, Access::Write)
                         : Const.translate(Address, V.Size);
  for (const auto &[Offset, Bytes] : V.Initializer)
    copy(Bytes, Storage + Offset);
  for (const Relocation &R : V.Relocations) {
    uint64_t Value = addressOf(R.Target);
    if (R.Generic && R.Target.Kind == OperandKind::Variable)
      Value += windowOf(M.Variables[R.Target.Index].Where);
    Value >>= 8 * R.FirstByte;
    std::memcpy(Storage + R.Offset, &Value, R.Bytes);
  }
}

Error Device::setUp() {
  VariableAddresses.resize(M.Variables.size());
  std::vector<uint32_t> Variables = reachableVariables(M, Kernel);
  for (uint32_t Index : Variables)
    if (Error E = placeVariable(Index))
      return E;
  if (Error E = placeDynamicShared(Variables))
    return E;
  for (uint32_t Index : Variables)
    if (M.Variables[Index].Where != Space::Shared)
      initialize(Index);
  for (uint64_t Thread = 0; Thread != alignTo(L.Block.count(), WarpSize);
       ++Thread)
    ThreadIds.push_back(L.Block.unflatten(Thread));
  return placeArguments();
}

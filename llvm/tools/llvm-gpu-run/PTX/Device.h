//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What all workgroups of a launch have in common: the memory of each state
/// space, and where the variables are in it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_DEVICE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_DEVICE_H

#include "Core/DeviceMemory.h"
#include "PTX/Module.h"

namespace llvm::gpurun::ptx {

/// What registers, shared and local memory hold before they are written.
constexpr uint8_t UnsetByte = 0xcd;
constexpr uint64_t UnsetValue = UINT64_MAX / 0xff * UnsetByte;

/// Where the small state spaces appear among generic addresses. Global
/// addresses are generic as they are.
constexpr unsigned WindowBits = 40;
constexpr uint64_t windowOf(Space Where) {
  return Where <= Space::Global
             ? 0
             : DeviceMemory::EndAddress + (uint64_t(Where) << WindowBits);
}
constexpr Space spaceOf(uint64_t GenericAddress) {
  uint64_t Window = (GenericAddress - DeviceMemory::EndAddress) >> WindowBits;
  return Window > unsigned(Space::Global) && Window <= unsigned(Space::Param)
             ? Space(Window)
             : Space::Global;
}

/// The address of function number 0.
constexpr uint64_t FunctionBase = 0x6000'0000'0000;

/// A small state space. Its variables have gaps between them, so an access past
/// the end of one is caught.
class Segment {
public:
  /// Returns the address of a new variable.
  uint64_t add(const Twine &Name, uint64_t Size, uint64_t Alignment);

  /// The storage of an access, or null if it is not within one variable.
  uint8_t *translate(uint64_t Address, uint64_t Size) {
    return Address < Room.size() && Size <= Room[Address] ? &Bytes[Address]
                                                          : nullptr;
  }
  std::string explainRefusal(uint64_t Address, uint64_t Size,
                             Access Kind) const;

  void fill(uint8_t Byte) { std::fill(Bytes.begin(), Bytes.end(), Byte); }
  uint64_t endAddress() const { return Bytes.size(); }
  /// Without the gaps.
  uint64_t usedBytes() const { return Used; }

private:
  struct Entry {
    std::string Name;
    uint64_t Address, Size;
  };
  std::vector<Entry> Entries;
  std::vector<uint8_t> Bytes;
  /// For each address, the bytes from it to the end of its variable.
  std::vector<uint32_t> Room;
  uint64_t Used = 0;
};

struct Device {
  Device(const Module &M, const Function &Kernel, const Launch &L,
         DeviceMemory &Global, Statistics &Stats)
      : M(M), Kernel(Kernel), L(L), Global(Global), Stats(Stats) {}

  /// Places and initializes the arguments, and the variables that the kernel
  /// can reach.
  Error setUp();

  /// Of a Variable or Function operand, within its own state space.
  uint64_t addressOf(const Operand &Op) const {
    return Op.Value + (Op.Kind == OperandKind::Function
                           ? FunctionBase + Op.Index
                           : VariableAddresses[Op.Index]);
  }

  const Module &M;
  const Function &Kernel;
  const Launch &L;
  DeviceMemory &Global;
  Statistics &Stats;
  Segment Shared, Const, Params;
  std::vector<uint64_t> VariableAddresses;
  /// Of each lane of a workgroup's warps.
  std::vector<Dim3> ThreadIds;
  /// The blocks from malloc that are not yet freed.
  std::vector<uint64_t> Heap;
  uint64_t Steps = 0;
  /// What the registers of all live frames take.
  uint64_t RegisterBytes = 0;

private:
  Error placeVariable(uint32_t Index);
  Error placeDynamicShared(ArrayRef<uint32_t> Variables);
  Error placeArguments();
  void initialize(uint32_t Index);

  uint64_t DynamicSharedAddress = 0;
};

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_DEVICE_H

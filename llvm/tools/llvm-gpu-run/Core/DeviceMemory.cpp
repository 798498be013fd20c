//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/DeviceMemory.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::gpurun;

static_assert(endianness::native == endianness::little,
              "engines copy values to and from device memory unchanged");

Expected<Buffer> DeviceMemory::allocate(const Twine &Name, uint64_t Size,
                                        bool Writable, uint64_t Alignment) {
  constexpr uint64_t MaxBuffers = (EndAddress - FirstAddress) >> SlotBits;
  if (Buffers.size() == MaxBuffers)
    return createStringError(Name + " exceeds the limit of " +
                             Twine(MaxBuffers) + " buffers");
  if (Size > MaxTotalBytes - TotalBytes || Alignment > MaxTotalBytes)
    return createStringError(Name + " exceeds the limit of " +
                             Twine(MaxTotalBytes) + " bytes of device memory");

  // Fresh pages are zero and cost nothing until they are touched.
  std::error_code Failure;
  sys::OwningMemoryBlock Block(sys::Memory::allocateMappedMemory(
      std::max<uint64_t>(Size, 1), nullptr,
      sys::Memory::MF_READ | sys::Memory::MF_WRITE, Failure));
  if (Failure)
    return createStringError("cannot allocate " + Name + ": " +
                             Failure.message());

  uint64_t Slot = FirstAddress + (uint64_t(Buffers.size()) << SlotBits);
  uint64_t Middle = Slot + (uint64_t(1) << (SlotBits - 1));
  Buffers.push_back({Middle - std::max(Alignment, DefaultAlignment),
                     {static_cast<uint8_t *>(Block.base()), Size},
                     Writable});
  Names.push_back(Name.str());
  Storage.push_back(std::move(Block));
  TotalBytes += Size;
  return Buffers.back();
}

void DeviceMemory::release(uint64_t Address) {
  size_t Index = nearestBuffer(Address) - Buffers.data();
  TotalBytes -= Buffers[Index].Data.size();
  Buffers[Index].Data = {};
  Names[Index] += " (freed)";
  sys::OwningMemoryBlock Released = std::move(Storage[Index]);
}

static std::string describeAccess(uint64_t Size, Access Kind) {
  return formatv("{0}-byte {1}", Size, Kind == Access::Read ? "read" : "write");
}

std::string DeviceMemory::explainRefusal(uint64_t Address, uint64_t Size,
                                         Access Kind) const {
  const Buffer *B = nearestBuffer(Address);
  if (!B)
    return formatv("{0} at {1:x}, which is in no buffer",
                   describeAccess(Size, Kind), Address);
  const std::string &Name = Names[B - Buffers.data()];
  int64_t Offset = Address - B->Address;
  if (isInBounds(Offset, Size, B->Data.size()))
    return formatv("{0} at offset {1} of {2}, which is read-only",
                   describeAccess(Size, Kind), Offset, Name);
  return explainOutOfBounds(Name, Offset, Size, B->Data.size(), Kind);
}

std::string gpurun::explainOutOfBounds(const Twine &Region, int64_t Offset,
                                       uint64_t Size, uint64_t Limit,
                                       Access Kind) {
  return formatv("{0} at offset {1} of {2}, which has {3} bytes",
                 describeAccess(Size, Kind), Offset, Region.str(), Limit);
}

std::string gpurun::explainMisalignment(uint64_t Address, uint64_t Size,
                                        uint64_t Alignment, Access Kind) {
  return formatv("{0} at {1:x}, which is not a multiple of {2}",
                 describeAccess(Size, Kind), Address, Alignment);
}

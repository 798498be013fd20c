//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Global memory: bounds-checked buffers at 64-bit device addresses.
///
/// Addresses depend only on the order of allocation, so runs repeat exactly.
/// Each buffer sits alone in 8 GiB of address space, so a stray access never
/// lands in a neighbour, and starts one alignment unit below a multiple of
/// 4 GiB, so code that loses a carry between an address's halves faults.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_DEVICEMEMORY_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_DEVICEMEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Memory.h"
#include <cstdint>
#include <string>
#include <vector>

namespace llvm::gpurun {

enum class Access : uint8_t { Read, Write };

/// A view of one allocation, valid for as long as its DeviceMemory.
struct Buffer {
  uint64_t Address = 0;
  /// Page-aligned host storage, zero at first.
  MutableArrayRef<uint8_t> Data;
  /// Whether the kernel may write to it. The host always may.
  bool Writable = true;
};

class DeviceMemory {
public:
  /// Buffers lie in [FirstAddress, EndAddress). Engines are free to place
  /// apertures and other windows outside that range.
  static constexpr uint64_t FirstAddress = 0x1000'0000'0000;
  static constexpr uint64_t EndAddress = 0x5000'0000'0000;
  static constexpr uint64_t MaxTotalBytes = uint64_t(2) << 30;
  static constexpr uint64_t DefaultAlignment = 256;

  /// Adds a zeroed buffer. Messages call it \p Name, as in "argument 0".
  /// \p Alignment is a power of two.
  Expected<Buffer> allocate(const Twine &Name, uint64_t Size,
                            bool Writable = true,
                            uint64_t Alignment = DefaultAlignment);

  /// Frees the buffer that starts at \p Address. Its addresses are not reused.
  void release(uint64_t Address);

  /// The buffer that \p Address is in or near, or null. The pointer is valid
  /// until the next allocation.
  const Buffer *nearestBuffer(uint64_t Address) const {
    uint64_t Slot = (Address - FirstAddress) >> SlotBits;
    return Slot < Buffers.size() ? &Buffers[Slot] : nullptr;
  }

  /// The storage of \p Size bytes at \p Address, or null if the access is not
  /// allowed; explainRefusal then says why. Alignment is the engine's to check.
  uint8_t *translate(uint64_t Address, uint64_t Size, Access Kind) const {
    const Buffer *B = nearestBuffer(Address);
    if (!B || (Kind == Access::Write && !B->Writable))
      return nullptr;
    uint64_t Offset = Address - B->Address;
    return isInBounds(Offset, Size, B->Data.size()) ? B->Data.data() + Offset
                                                    : nullptr;
  }

  /// As in "4-byte write at offset 256 of argument 0, which has 256 bytes".
  std::string explainRefusal(uint64_t Address, uint64_t Size,
                             Access Kind) const;

  ArrayRef<Buffer> buffers() const { return Buffers; }

  static bool isInBounds(uint64_t Offset, uint64_t Size, uint64_t Limit) {
    return Offset <= Limit && Size <= Limit - Offset;
  }

private:
  static constexpr unsigned SlotBits = 33;

  std::vector<Buffer> Buffers;
  std::vector<std::string> Names;
  std::vector<sys::OwningMemoryBlock> Storage;
  uint64_t TotalBytes = 0;
};

/// Words an access outside a region of \p Limit bytes, such as "shared memory",
/// in the same way as DeviceMemory::explainRefusal.
std::string explainOutOfBounds(const Twine &Region, int64_t Offset,
                               uint64_t Size, uint64_t Limit, Access Kind);

/// As in "8-byte read at 0x104, which is not a multiple of 8".
std::string explainMisalignment(uint64_t Address, uint64_t Size,
                                uint64_t Alignment, Access Kind);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_DEVICEMEMORY_H

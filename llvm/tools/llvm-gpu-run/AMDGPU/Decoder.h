//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a code object's bytes into bound instructions, each one once, when a
/// wave first reaches it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DECODER_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DECODER_H

#include "AMDGPU/CodeObject.h"
#include "AMDGPU/Disassembler.h"
#include "Core/Coverage.h"

namespace llvm::gpurun::amdgpu {

class Decoder {
public:
  Decoder(const CodeObject &Object, unsigned WaveSize);

  /// The instruction at \p Address in the image, or null if no code is there.
  /// One that the emulator lacks has no Execute function.
  const Instruction *at(uint64_t Address) {
    uint64_t Offset = Address - Object.CodeAddress;
    if (Offset / 4 >= Decoded.size() || Offset % 4)
      return nullptr;
    std::unique_ptr<Instruction> &Slot = Decoded[Offset / 4];
    if (LLVM_UNLIKELY(!Slot))
      Slot = decode(Address);
    return Slot.get();
  }

  std::string print(const Instruction &I) const;
  void addCoverage(Extent Range, Coverage &Result);

private:
  std::unique_ptr<Instruction> decode(uint64_t Address);
  ArrayRef<uint8_t> bytesAt(uint64_t Address) const {
    return Object.Code.drop_front(Address - Object.CodeAddress);
  }

  const CodeObject &Object;
  Machine Hardware;
  Disassembler Reader;
  std::vector<std::unique_ptr<Instruction>> Decoded;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DECODER_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's disassembler, and the only code that knows how an MCInst is laid out.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DISASSEMBLER_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DISASSEMBLER_H

#include "AMDGPU/Instruction.h"
#include <memory>
#include <string>

namespace llvm::gpurun::amdgpu {

class Disassembler {
public:
  explicit Disassembler(const Machine &M);
  ~Disassembler();

  /// Fills in what the encoding at the start of \p Bytes says. Returns false if
  /// it is invalid or has an operand that the emulator lacks; the size and the
  /// mnemonic are set even so.
  bool read(ArrayRef<uint8_t> Bytes, Instruction &I);

  /// The instruction's assembly.
  std::string print(ArrayRef<uint8_t> Bytes) const;

private:
  struct State;
  std::unique_ptr<State> MC;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DISASSEMBLER_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The GPUs that the engine emulates, and how they differ.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_TARGET_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_TARGET_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace llvm::gpurun::amdgpu {

struct Target {
  StringRef Name;
  /// The EF_AMDGPU_MACH field of the ELF header.
  unsigned Machine;
  /// 9 to 12.
  unsigned Generation;
  /// 2 to 4 for gfx90a, gfx942 and gfx950; 0 for the RDNA GPUs.
  unsigned CDNA;
  uint32_t MaxLDSBytes;
  /// Whether a 16-bit load zeroes the rest of its register, as it does when the
  /// register file has error correction.
  bool D16LoadsClobber = false;

  /// Whether hardware, rather than the kernel's prologue, locates scratch.
  bool hasArchitectedScratch() const { return CDNA >= 3 || Generation >= 11; }
  /// Whether v0 holds all three coordinates of a work-item.
  bool hasPackedWorkItemId() const { return Generation != 10; }
  /// Whether the 8-bit floats are AMD's own formats rather than the OCP's.
  bool hasUnsignedZeroFP8() const { return CDNA == 3; }
};

/// The windows through which flat addresses reach LDS and scratch.
constexpr uint64_t SharedAperture = 0x1'0000'0000'0000;
constexpr uint64_t PrivateAperture = 0x2'0000'0000'0000;
constexpr uint64_t ApertureBytes = uint64_t(1) << 32;
/// Where the kernel is told that scratch lies. Adding a wave's offset to it
/// carries into the upper word.
constexpr uint64_t ScratchAddress = 0x6000'ffff'f000;

/// Registers, LDS and scratch start out full of this, not of convenient zeros.
constexpr uint8_t JunkByte = 0xcd;
constexpr uint32_t JunkWord = JunkByte * 0x01010101u;

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_TARGET_H

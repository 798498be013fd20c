//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A linked code object: its memory image, relocations, kernels and functions.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_CODEOBJECT_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_CODEOBJECT_H

#include "AMDGPU/Target.h"
#include "Core/DeviceMemory.h"
#include "Core/Launch.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::gpurun::amdgpu {

/// An entry of the kernel argument segment, explicit or hidden.
struct Parameter {
  /// The metadata's .value_kind.
  std::string Kind;
  uint64_t Offset = 0, Size = 0;
  /// For a pointer to LDS that the launch allocates.
  uint64_t PointeeAlignment = 1;

  bool isHidden() const { return StringRef(Kind).starts_with("hidden_"); }
};

struct Kernel {
  std::string Name;
  /// Addresses here are relative to the image.
  uint64_t DescriptorAddress = 0;
  amdhsa::kernel_descriptor_t Descriptor = {};
  /// None if the metadata does not describe the kernel.
  std::optional<std::vector<Parameter>> Parameters;
  uint64_t MaxLanesPerWorkgroup = MaxWorkgroupSize;
  std::optional<Dim3> RequiredBlock;
};

struct Extent {
  uint64_t Address = 0, Size = 0;

  bool contains(uint64_t Other) const { return Other - Address < Size; }
};

struct Function : Extent {
  StringRef Name;
};

struct Relocation {
  uint64_t Address;
  uint32_t Type;
  uint64_t Value;
  /// Whether the image's address is to be added to Value.
  bool IsRelative;
};

struct CodeObject {
  Target GPU;
  /// Each segment's initial bytes; the rest of the image is zero.
  std::vector<std::pair<uint64_t, ArrayRef<uint8_t>>> Contents;
  uint64_t ImageSize = 0;
  std::vector<Extent> WritableSegments;
  uint64_t CodeAddress = 0;
  ArrayRef<uint8_t> Code;
  std::vector<Relocation> Relocations;
  /// A symbol that a relocation needs and the file lacks, if there is one.
  StringRef UndefinedSymbol;
  std::vector<Kernel> Kernels;
  /// In order of address.
  std::vector<Function> Functions;

  static Expected<CodeObject> read(MemoryBufferRef File);

  /// Places a relocated copy of the image in \p Memory.
  Expected<Buffer> load(DeviceMemory &Memory) const;

  bool isWritable(uint64_t Address) const;
  unsigned waveSize(const Kernel &K) const;

  /// As in "k+0x1c".
  std::string describe(uint64_t Address) const;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_CODEOBJECT_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the user's files, and tells what kind of program one holds.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_INPUTFILE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_INPUTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>

namespace llvm::gpurun {

/// Of a program or a list of launches.
constexpr uint64_t MaxInputBytes = 256 << 20;

/// Reads a file of at most \p Limit bytes, or standard input for "-". A null
/// byte follows the contents.
Expected<std::unique_ptr<MemoryBuffer>> readInput(StringRef Path,
                                                  uint64_t Limit);

/// The text of \p File without a byte order mark. Fails if it is not UTF-8 or
/// another extension of ASCII.
Expected<MemoryBufferRef> textOf(MemoryBufferRef File);

enum class ProgramKind { CodeObject, PTX, IR };

struct ProgramSource {
  ProgramKind Kind;
  MemoryBufferRef Contents;
};

Expected<ProgramSource> identifyProgram(MemoryBufferRef File);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_INPUTFILE_H

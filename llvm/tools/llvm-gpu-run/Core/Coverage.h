//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A static count of the instructions that an engine does and does not have.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_COVERAGE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_COVERAGE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdint>

namespace llvm::gpurun {

class Coverage {
public:
  void addImplemented() { ++Implemented; }
  void addUnimplemented(StringRef Mnemonic) { ++Unimplemented[Mnemonic]; }
  /// An image, texture or surface instruction; these are counted apart.
  void addImage() { ++Image; }

  /// Prints the totals, then each missing mnemonic, the most frequent first.
  void print(raw_ostream &OS) const;

private:
  uint64_t Implemented = 0;
  uint64_t Image = 0;
  StringMap<uint64_t> Unimplemented;
};

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_COVERAGE_H

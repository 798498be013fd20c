//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The interface between the driver and an engine.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_PROGRAM_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_PROGRAM_H

#include "Core/Coverage.h"
#include "Core/DeviceMemory.h"
#include "Core/Launch.h"
#include "Core/Statistics.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace llvm::gpurun {

/// A loaded file. The buffer that it was loaded from outlives it.
class Program {
public:
  virtual ~Program();

  virtual std::vector<std::string> kernels() const = 0;

  /// Checks what holds for every engine (the kernel exists, the launch is
  /// within the limits of Launch.h), then runs it. An empty kernel name stands
  /// for the only kernel.
  Error launch(Launch L, DeviceMemory &Memory, Statistics &Stats);

  /// Adds each instruction of the file to \p Result, without running any. By
  /// default fails, for engines that have no instruction set.
  virtual Error addCoverage(Coverage &Result);

protected:
  /// Runs every workgroup. \p Memory is new for each launch and holds only the
  /// argument buffers: the engine adds the program's globals, so that no
  /// launch sees another's writes. A kernel's misbehaviour is a Fault; any
  /// other error means bad input.
  virtual Error run(const Launch &L, DeviceMemory &Memory,
                    Statistics &Stats) = 0;
};

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_PROGRAM_H

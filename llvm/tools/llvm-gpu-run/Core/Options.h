//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The command line. It does not use cl::opt, because each line of a launch
/// list is parsed in the same way, and because LLVM's libraries own -stats.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_OPTIONS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_OPTIONS_H

#include "Core/Launch.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::gpurun {

/// The flags of one launch.
struct LaunchOptions {
  /// Without its arguments and its trace stream.
  Launch Settings;
  std::vector<std::string> ArgumentSpecs;
  std::vector<unsigned> Printed;
  /// "-" for standard output.
  std::optional<std::string> StatisticsFile;
  bool Trace = false;
};

struct Options {
  std::vector<std::string> Files;
  /// With a launch list, what each line starts from.
  LaunchOptions Defaults;
  std::optional<std::string> LaunchList;
  bool KeepGoing = false;
  bool Hardware = false;
  bool Coverage = false;
  bool ListKernels = false;
  bool Help = false;
  bool Version = false;
};

Expected<Options> parseCommandLine(ArrayRef<const char *> Words);

/// Parses one line of a launch list, which is quoted as in a response file.
Expected<LaunchOptions> parseLaunchLine(StringRef Line,
                                        const LaunchOptions &Defaults);

/// Names a flag in a message, shortened if it is very long.
Error blameFlag(const Twine &Flag, Error Cause);

void printHelp(raw_ostream &OS);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_OPTIONS_H

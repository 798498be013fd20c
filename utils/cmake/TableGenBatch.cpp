//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs several TableGen back ends on one parse of the input:
///
///   tblgen-batch INPUT -I DIR... --then -gen-a -o A --then -gen-b -o B
///
/// Parsing is nine tenths of an llvm-tblgen run on AMDGPU.td, and the back end
/// has 17 such runs.
///
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Main.h"
#include "llvm/TableGen/TableGenBackend.h"
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

using CommandLine = SmallVector<const char *>;

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  SmallVector<CommandLine> Jobs(1);
  for (const char *Argument : ArrayRef(Argv, Argc)) {
    if (StringRef(Argument) == "--then")
      Jobs.push_back({Argv[0]});
    else
      Jobs.back().push_back(Argument);
  }
  cl::ParseCommandLineOptions(Jobs[0].size(), Jobs[0].data());

  // Back ends modify the records, so each gets a copy of this process. A child
  // returns to TableGenMain, which writes the output that its options name.
  auto RunJobs = [&](TableGenOutputFiles &Output, const RecordKeeper &Records) {
    for (const CommandLine &Job : ArrayRef(Jobs).drop_front()) {
      pid_t Child = fork();
      if (Child == 0) {
        cl::ParseCommandLineOptions(Job.size(), Job.data());
        return TableGen::Emitter::ApplyCallback(Records, Output,
                                                sys::path::stem(Job.back()));
      }
      int Status;
      if (Child < 0 || waitpid(Child, &Status, 0) < 0 || Status != 0)
        return true;
    }
    _exit(0);
  };
  return TableGenMain(Argv[0], MultiFileTableGenMainFn(RunJobs));
}

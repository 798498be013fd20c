//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WorkerProcesses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"
#include <csignal>
#include <thread>

using namespace llvm;

using Names = std::vector<std::string>;

/// Runs \p Work in each worker, and returns the names that were sent, sorted.
static Names runWorkers(unsigned Count,
                        function_ref<void(WorkerProcesses &, unsigned)> Work) {
  WorkerProcesses Processes;
  if (std::optional<unsigned> Index = Processes.start(Count)) {
    Work(Processes, *Index);
    WorkerProcesses::endWorker();
  }
  Names Sent;
  for (const WorkerProcesses::Record &Record : Processes.collect())
    Sent.push_back(Record[0]);
  sort(Sent);
  return Sent;
}

TEST(WorkerProcesses, SplitsOnceForEachWorkerThatEnds) {
  auto Work = [](WorkerProcesses &Processes, unsigned Index) {
    if (Index == 0)
      return;
    while (!Processes.hasFreePlace())
      std::this_thread::yield();
    Processes.send({Processes.split() == 1U ? "new" : "old"});
  };
  EXPECT_EQ(runWorkers(2, Work), Names({"new", "old"}));
}

TEST(WorkerProcesses, DoesNotSplitWithoutAFreePlace) {
  auto Work = [](WorkerProcesses &Processes, unsigned) {
    Processes.send({Processes.split() ? "split" : "whole"});
  };
  EXPECT_EQ(runWorkers(1, Work), Names({"whole"}));
}

TEST(WorkerProcesses, KeepsWhatWasSentBeforeACrash) {
  auto Work = [](WorkerProcesses &Processes, unsigned Index) {
    Processes.send({std::to_string(Index)});
    if (Index == 0)
      std::raise(SIGKILL);
  };
  EXPECT_EQ(runWorkers(2, Work), Names({"0", "1"}));
}

TEST(WorkerProcesses, SendsNothingAfterPrinting) {
  auto Work = [](WorkerProcesses &Processes, unsigned) {
    Processes.send({"before"});
    errs() << "a message";
    Processes.send({"after"});
  };
  EXPECT_EQ(runWorkers(1, Work), Names({"before"}));
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Forked copies of the compiler that send records back, and the job slots that
/// they run in.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_WORKERPROCESSES_H
#define LLVM_LIB_CODEGEN_WORKERPROCESSES_H

#include "llvm/Support/Jobserver.h"
#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace llvm {

/// Whether make has given this process a jobserver that it can use.
bool hasJobserver();

/// Up to \p Wanted of the jobserver's free slots, this process's own included.
class JobSlots {
public:
  explicit JobSlots(unsigned Wanted);
  JobSlots(const JobSlots &) = delete;
  JobSlots &operator=(const JobSlots &) = delete;
  ~JobSlots();

  unsigned size() const { return Slots.size(); }
  void abandon() { Slots.clear(); }

private:
  std::vector<JobSlot> Slots;
};

/// A worker cannot be seen from outside: what it prints is discarded, and
/// however it ends, it runs none of the parent's clean-up.
class WorkerProcesses {
public:
  using Record = std::array<std::string, 3>;

  /// Returns the worker's index in each new worker, and nothing in the parent.
  /// Fewer than \p Count start if the system refuses more.
  std::optional<unsigned> start(unsigned Count);

  /// In the parent: waits for the workers, and returns every whole record.
  std::vector<Record> collect();

  /// In a worker: sends a record, or ends if the worker has printed anything.
  void send(const Record &Parts);
  [[noreturn]] static void endWorker();

private:
  struct Worker {
    int Process;
    std::FILE *Records;
  };

  std::vector<Worker> Workers;
  /// In a worker, the files that take its records and what it prints.
  std::FILE *Records = nullptr;
  std::FILE *Printed = nullptr;
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_WORKERPROCESSES_H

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
#include <atomic>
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
  /// The first part must not be empty.
  using Record = std::array<std::string, 4>;

  WorkerProcesses() = default;
  WorkerProcesses(const WorkerProcesses &) = delete;
  WorkerProcesses &operator=(const WorkerProcesses &) = delete;
  ~WorkerProcesses();

  /// Returns the worker's index in each new worker, and nothing in the parent.
  /// Fewer than \p Count start if the system refuses more.
  std::optional<unsigned> start(unsigned Count);

  /// In the parent: waits for the workers, and returns every whole record.
  std::vector<Record> collect();

  bool hasFreePlace() const { return Shared->FreePlaces != 0; }
  /// In a worker: if another has ended, forks to take its place. Returns 0 in
  /// the old worker and 1 in the new one.
  std::optional<unsigned> split();

  /// In a worker: sends a record, or ends if a worker has printed anything.
  void send(const Record &Parts);
  [[noreturn]] static void endWorker();

private:
  struct Counters {
    std::atomic<unsigned> FreePlaces = 0;
    std::atomic<uint64_t> RecordBytes = 0;
  };

  int forkChild();
  void reapChildren();

  /// In memory that all the processes share.
  Counters *Shared = nullptr;
  std::FILE *Records = nullptr;
  std::FILE *Printed = nullptr;
  /// A pipe that reaches its end when no worker has more to send. That is some
  /// milliseconds before the last has given back its memory.
  int Working[2] = {-1, -1};
  std::vector<int> Children;
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_WORKERPROCESSES_H

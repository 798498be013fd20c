//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Workers write to an unnamed temporary file, so none waits for the parent to
/// read. Each record is the sizes of its parts and then the parts.
///
//===----------------------------------------------------------------------===//

#include "WorkerProcesses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include <cstdlib>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

static bool isPipe(StringRef Descriptor) {
  int Number = -1;
  sys::fs::file_status Status;
  return to_integer(Descriptor, Number) && !sys::fs::status(Number, Status) &&
         Status.type() == sys::fs::file_type::fifo_file;
}

// Before 4.4, make names its pipe to every recipe, but keeps it open only for
// those marked with '+'. In the others, those descriptors are our own files.
bool llvm::hasJobserver() {
  const char *Flags = std::getenv("MAKEFLAGS");
  StringRef Server =
      StringRef(Flags).rsplit("--jobserver-auth=").second.split(' ').first;
  if (Server.consume_front("fifo:"))
    return sys::fs::get_file_type(Server) == sys::fs::file_type::fifo_file;
  auto [Read, Write] = Server.split(',');
  return isPipe(Read) && isPipe(Write);
}

JobSlots::JobSlots(unsigned Wanted) {
  JobserverClient *Client = JobserverClient::getInstance();
  while (Client && Slots.size() < Wanted) {
    JobSlot Slot = Client->tryAcquire();
    if (!Slot.isValid())
      break;
    Slots.push_back(std::move(Slot));
  }
}

JobSlots::~JobSlots() {
  for (JobSlot &Slot : Slots)
    JobserverClient::getInstance()->release(std::move(Slot));
}

using RecordSizes =
    std::array<uint64_t, std::tuple_size_v<WorkerProcesses::Record>>;

/// Set in a worker, for the handlers that end it.
static WorkerProcesses *ThisWorker = nullptr;

void WorkerProcesses::endWorker() {
  ++ThisWorker->Shared->FreePlaces;
  ::close(ThisWorker->Working[1]);
  ThisWorker->reapChildren();
  ::_exit(0);
}

/// The parent's handlers would delete its output file, or report a crash that
/// the parent is about to repeat.
static void dropExitHandlers() {
  CrashRecoveryContext::Disable();
  sys::unregisterHandlers();
  remove_fatal_error_handler();
  install_fatal_error_handler(
      [](void *, const char *, bool) { WorkerProcesses::endWorker(); });
  std::atexit(WorkerProcesses::endWorker);
  const rlimit NoCore = {0, 0};
  ::setrlimit(RLIMIT_CORE, &NoCore);
}

int WorkerProcesses::forkChild() {
  int Process = ::fork();
  if (Process > 0)
    Children.push_back(Process);
  else if (Process == 0)
    Children.clear();
  return Process;
}

void WorkerProcesses::reapChildren() {
  for (int Process : std::exchange(Children, {}))
    sys::RetryAfterSignal(-1, ::waitpid, Process, nullptr, 0);
}

WorkerProcesses::~WorkerProcesses() {
  reapChildren();
  for (std::FILE *File : {Records, Printed})
    if (File)
      std::fclose(File);
  if (Shared)
    ::munmap(Shared, sizeof(Counters));
}

std::optional<unsigned> WorkerProcesses::start(unsigned Count) {
  void *Memory = ::mmap(nullptr, sizeof(Counters), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Memory != MAP_FAILED)
    Shared = new (Memory) Counters;
  Records = std::tmpfile();
  Printed = std::tmpfile();
  if (!Shared || !Records || !Printed || ::pipe(Working) < 0)
    return std::nullopt;

  for (unsigned Index = 0; Index != Count; ++Index) {
    int Process = forkChild();
    if (Process < 0)
      break;
    if (Process > 0)
      continue;

    ThisWorker = this;
    dropExitHandlers();
    if (::dup2(::fileno(Printed), STDOUT_FILENO) < 0 ||
        ::dup2(::fileno(Printed), STDERR_FILENO) < 0)
      endWorker();
    return Index;
  }
  ::close(Working[1]);
  return std::nullopt;
}

std::optional<unsigned> WorkerProcesses::split() {
  unsigned Free = Shared->FreePlaces;
  if (!Free || !Shared->FreePlaces.compare_exchange_strong(Free, Free - 1))
    return std::nullopt;
  int Process = forkChild();
  return Process < 0 ? std::nullopt : std::optional<unsigned>(Process == 0);
}

void WorkerProcesses::send(const Record &Parts) {
  auto Write = [&](const void *Data, size_t Size, uint64_t Offset) {
    return ::pwrite(::fileno(Records), Data, Size, Offset) == ssize_t(Size);
  };
  RecordSizes Sizes;
  transform(Parts, Sizes.begin(), [](StringRef Part) { return Part.size(); });
  std::string Body = join(Parts, "");
  uint64_t Start = Shared->RecordBytes.fetch_add(sizeof(Sizes) + Body.size());
  // The sizes go last, so a record that is cut short starts with zeros.
  if (::lseek(::fileno(Printed), 0, SEEK_END) != 0 ||
      !Write(Body.data(), Body.size(), Start + sizeof(Sizes)) ||
      !Write(&Sizes, sizeof(Sizes), Start))
    endWorker();
}

std::vector<WorkerProcesses::Record> WorkerProcesses::collect() {
  std::vector<Record> Result;
  if (Working[0] < 0)
    return Result;
  char Nothing = 0;
  sys::RetryAfterSignal(-1, ::read, Working[0], &Nothing, 1);
  ::close(std::exchange(Working[0], -1));

  RecordSizes Sizes;
  while (std::fread(&Sizes, sizeof(Sizes), 1, Records) == 1 && Sizes[0]) {
    Record Parts;
    for (auto [Part, Size] : zip_equal(Parts, Sizes)) {
      Part.resize(Size);
      if (std::fread(Part.data(), 1, Size, Records) != Size)
        return Result;
    }
    Result.push_back(std::move(Parts));
  }
  return Result;
}

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Workers write to unnamed temporary files, so none waits for the parent to
/// read.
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

void WorkerProcesses::endWorker() { ::_exit(0); }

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

std::optional<unsigned> WorkerProcesses::start(unsigned Count) {
  for (unsigned Index = 0; Index != Count; ++Index) {
    std::FILE *File = std::tmpfile();
    if (!File)
      break;
    int Process = ::fork();
    if (Process < 0) {
      std::fclose(File);
      break;
    }
    if (Process > 0) {
      Workers.push_back({Process, File});
      continue;
    }

    dropExitHandlers();
    Records = File;
    Printed = std::tmpfile();
    if (!Printed || ::dup2(::fileno(Printed), STDOUT_FILENO) < 0 ||
        ::dup2(::fileno(Printed), STDERR_FILENO) < 0)
      endWorker();
    return Index;
  }
  return std::nullopt;
}

void WorkerProcesses::send(const Record &Parts) {
  auto Write = [&](const std::string &Part) {
    size_t Size = Part.size();
    return std::fwrite(&Size, sizeof(Size), 1, Records) == 1 &&
           std::fwrite(Part.data(), 1, Size, Records) == Size;
  };
  if (::lseek(::fileno(Printed), 0, SEEK_END) != 0 || !all_of(Parts, Write) ||
      std::fflush(Records) != 0)
    endWorker();
}

std::vector<WorkerProcesses::Record> WorkerProcesses::collect() {
  std::vector<Record> Result;
  for (const Worker &W : Workers) {
    auto Read = [&](std::string &Part) {
      size_t Size = 0;
      if (std::fread(&Size, sizeof(Size), 1, W.Records) != 1)
        return false;
      Part.resize(Size);
      return std::fread(Part.data(), 1, Size, W.Records) == Size;
    };
    sys::RetryAfterSignal(-1, ::waitpid, W.Process, nullptr, 0);
    if (std::fseek(W.Records, 0, SEEK_SET) == 0)
      for (Record Parts; all_of(Parts, Read);)
        Result.push_back(Parts);
    std::fclose(W.Records);
  }
  Workers.clear();
  return Result;
}

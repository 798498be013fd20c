//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Preloaded into a program, finds which of its functions run. The file
/// `functions` holds their addresses in ascending order. Each gets a
/// breakpoint, and the first call appends its address to the file `called`.
///
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <ucontext.h>
#include <unistd.h>
#include <utility>

static constexpr uint8_t Breakpoint = 0xcc;

static uint8_t **Begin, **End;
static uint8_t *FirstBytes;
static int Called;

static void noteCall(int, siginfo_t *, void *Context) {
  greg_t &Next = static_cast<ucontext_t *>(Context)->uc_mcontext.gregs[REG_RIP];
  auto *Function = reinterpret_cast<uint8_t *>(--Next);
  *Function = FirstBytes[std::lower_bound(Begin, End, Function) - Begin];
  write(Called, &Function, sizeof(Function));
}

[[gnu::constructor]] static void setBreakpoints() {
  int List = open("functions", O_RDONLY);
  off_t Size = lseek(List, 0, SEEK_END);
  Begin = static_cast<uint8_t **>(
      mmap(nullptr, Size, PROT_READ, MAP_PRIVATE, List, 0));
  End = Begin + Size / sizeof(*Begin);
  FirstBytes = new uint8_t[End - Begin];
  Called = open("called", O_WRONLY | O_APPEND | O_CREAT, S_IRUSR | S_IWUSR);

  struct sigaction Action = {};
  Action.sa_sigaction = noteCall;
  Action.sa_flags = SA_SIGINFO;
  sigaction(SIGTRAP, &Action, nullptr);

  uint8_t *Page = *Begin - reinterpret_cast<uintptr_t>(*Begin) % getpagesize();
  mprotect(Page, End[-1] + 1 - Page, PROT_READ | PROT_WRITE | PROT_EXEC);
  std::transform(Begin, End, FirstBytes, [](uint8_t *Function) {
    return std::exchange(*Function, Breakpoint);
  });
}

/// LLVM's handler for crashes must not replace ours.
extern "C" int sigaction(int Signal, const struct sigaction *New,
                         struct sigaction *Old) {
  static auto *Real =
      reinterpret_cast<decltype(&sigaction)>(dlsym(RTLD_NEXT, "sigaction"));
  bool Replaces = Signal == SIGTRAP && New && New->sa_sigaction != noteCall;
  return Real(Signal, Replaces ? nullptr : New, Old);
}

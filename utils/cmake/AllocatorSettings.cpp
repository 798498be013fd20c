//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tunes mimalloc for a short-lived process, in which page faults take a tenth
/// of the time: use huge pages, and keep freed memory rather than fault it in
/// again.
///
//===----------------------------------------------------------------------===//

#include <mimalloc.h>

static void tuneAllocator() {
  mi_option_set_default(mi_option_large_os_pages, 1);
  mi_option_set_default(mi_option_eager_commit_delay, 0);
  mi_option_set_default(mi_option_allow_decommit, 0);
}

// This has to run before the first allocation, so before any constructor.
[[gnu::used, gnu::section(".preinit_array")]] static void (*TuneAllocator)() =
    tuneAllocator;

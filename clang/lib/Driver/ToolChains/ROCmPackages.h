//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Notes that follow an error about a missing part of ROCm.
///
//===----------------------------------------------------------------------===//

#ifndef CLANG_LIB_DRIVER_TOOLCHAINS_ROCMPACKAGES_H
#define CLANG_LIB_DRIVER_TOOLCHAINS_ROCMPACKAGES_H

#include "clang/Driver/Driver.h"

namespace clang::driver {

inline void noteDeviceLibraryPackage(const Driver &D) {
  D.Diag(D.getDiags().getCustomDiagID(
      DiagnosticsEngine::Note,
      "install the package 'rocm-device-libs', from ROCm or conda-forge"));
}

inline void noteHIPPackage(const Driver &D) {
  D.Diag(D.getDiags().getCustomDiagID(
      DiagnosticsEngine::Note,
      "install ROCm's package 'hip-dev', or Debian's 'libamdhip64-dev'"));
}

} // namespace clang::driver

#endif // CLANG_LIB_DRIVER_TOOLCHAINS_ROCMPACKAGES_H

//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::gpurun;

uint64_t Argument::address() const {
  return support::endian::read64le(Bytes.data());
}

Error Launch::checkArguments(ArrayRef<uint64_t> ParameterSizes) const {
  if (Args.size() != ParameterSizes.size())
    return createStringError(
        formatv("kernel '{0}' takes {1} argument{2}, but the launch has {3}",
                Kernel, ParameterSizes.size(),
                ParameterSizes.size() == 1 ? "" : "s", Args.size()));
  for (auto [Index, Arg] : enumerate(Args))
    if (Arg.Bytes.size() != ParameterSizes[Index])
      return createStringError(formatv(
          "argument {0} is {1} of {2} bytes, but kernel '{3}' takes {4} there",
          Index, Arg.IsBuffer ? "a pointer" : "a value", Arg.Bytes.size(),
          Kernel, ParameterSizes[Index]));
  return Error::success();
}

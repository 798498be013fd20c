//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Instantiates rocRAND's device API: a kernel for each engine and distribution.
//
//===----------------------------------------------------------------------===//

#include <hip/hip_runtime.h>
#include <rocrand/rocrand_kernel.h>

#define DRAW(ENGINE, DISTRIBUTION, ...)                                        \
  extern "C" __global__ void ENGINE##_##DISTRIBUTION(                          \
      rocrand_state_##ENGINE *states, float *out, double p, unsigned n) {      \
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x;                       \
    auto state = states[id];                                                   \
    for (unsigned k = id; k < n; k += gridDim.x * blockDim.x)                  \
      out[k] = rocrand_##DISTRIBUTION(&state, ##__VA_ARGS__);                  \
    states[id] = state;                                                        \
  }
#define DRAWS(ENGINE)                                                          \
  DRAW(ENGINE, uniform)                                                        \
  DRAW(ENGINE, normal)                                                         \
  DRAW(ENGINE, log_normal_double, p, 1.0)                                      \
  DRAW(ENGINE, poisson, p)

DRAWS(philox4x32_10)
DRAWS(mrg32k3a)
DRAWS(xorwow)

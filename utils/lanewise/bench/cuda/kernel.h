//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the kernels of the comparison with nvcc share.
///
//===----------------------------------------------------------------------===//

#ifndef LANEWISE_BENCH_CUDA_KERNEL_H
#define LANEWISE_BENCH_CUDA_KERNEL_H

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdint.h>

#define KERNEL extern "C" __global__ void

/// Elements that one access can move.
template <class T, int N> struct alignas(sizeof(T) * N) Pack {
  T At[N];
};

__device__ inline int threadNumber() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

template <class T, class Operation>
__device__ T reduceWarp(T Value, Operation Combine) {
  for (int Distance = 1; Distance < 32; Distance *= 2)
    Value = Combine(Value, __shfl_xor_sync(0xffffffff, Value, Distance));
  return Value;
}

template <class T> __device__ T sumWarp(T Value) {
  return reduceWarp(Value, [](T A, T B) { return A + B; });
}

__device__ inline int clampTo(int Value, int Low, int High) {
  return min(max(Value, Low), High);
}

#endif // LANEWISE_BENCH_CUDA_KERNEL_H

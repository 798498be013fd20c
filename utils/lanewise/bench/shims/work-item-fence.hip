//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ROCm 5 headers call this function, which ROCm 6 device libraries dropped.
//
//===----------------------------------------------------------------------===//

#define FENCE(SCOPE)                                                           \
  switch (order) {                                                             \
  case __ATOMIC_ACQUIRE:                                                       \
    return __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, SCOPE);                    \
  case __ATOMIC_RELEASE:                                                       \
    return __builtin_amdgcn_fence(__ATOMIC_RELEASE, SCOPE);                    \
  case __ATOMIC_ACQ_REL:                                                       \
    return __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, SCOPE);                    \
  default:                                                                     \
    return __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, SCOPE);                    \
  }
extern "C" __device__ __attribute__((always_inline)) void
__atomic_work_item_fence(__cl_mem_fence_flags, __memory_order order,
                         __memory_scope scope) {
  switch (scope) {
  case __OPENCL_MEMORY_SCOPE_SUB_GROUP:
    FENCE("wavefront")
  case __OPENCL_MEMORY_SCOPE_WORK_GROUP:
    FENCE("workgroup")
  case __OPENCL_MEMORY_SCOPE_DEVICE:
    FENCE("agent")
  default:
    FENCE("")
  }
}

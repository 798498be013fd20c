// Debian's HIP 5.2 headers work with the flags that docs/building.md gives.

// REQUIRES: rocm-device-libs
// RUN: clang -x hip -O2 --offload-arch=gfx942 --offload-device-only \
// RUN:   --no-gpu-bundle-output --rocm-path=%{hip-root} \
// RUN:   --rocm-device-lib-path=%{rocm-device-libs} \
// RUN:   -D__AMDGCN_WAVEFRONT_SIZE=64 \
// RUN:   -D__llvm_amdgcn_rcp_f16=__builtin_amdgcn_rcph \
// RUN:   '-D__llvm_amdgcn_rcp_2f16(x)=(1/__half2_raw(x).data)' -c %s -o %t.co
// RUN: llvm-gpu-run %t.co --block=2 --arg=words:0x40004400,0x3c003800 \
// RUN:   --print=0 | FileCheck %s
// CHECK: 0x3c004000 0x38003400

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

__global__ void swapReciprocals(__half2 *Pairs) {
  __half2 Reciprocals = h2rcp(Pairs[threadIdx.x]);
  Pairs[threadIdx.x ^ 1] = Reciprocals;
}

// OpenCL C compiles to a code object that runs.

// REQUIRES: rocm-device-libs
// RUN: clang -O2 --target=amdgcn-amd-amdhsa -mcpu=gfx942 \
// RUN:   --rocm-device-lib-path=%{rocm-device-libs} %s -o %t.co
// RUN: llvm-gpu-run %t.co --kernel=square --block=4 --arg=zeros:16 --print=0 \
// RUN:   | FileCheck %s

// CHECK: 0x00000000 0x00000001 0x00000004 0x00000009
kernel void square(global uint *Out) {
  uint I = get_global_id(0);
  Out[I] = I * I;
}

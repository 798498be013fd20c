// OpenCL's atomics keep their order and scope on NVPTX.

// RUN: clang -cl-std=CL2.0 --target=nvptx64-nvidia-cuda -O2 \
// RUN:   -march=sm_90 -nogpulib -Wno-unknown-cuda-version -S %s -o - \
// RUN:   | FileCheck %s

// CHECK: atom.release.global.add.u32
// CHECK: atom.cta.global.add.u32
// CHECK: fence.sc.sys
// CHECK: atom.sys.global.add.u32
void add(global atomic_int *P) {
  __opencl_atomic_fetch_add(P, 1, __ATOMIC_RELEASE,
                            __OPENCL_MEMORY_SCOPE_DEVICE);
  __opencl_atomic_fetch_add(P, 1, __ATOMIC_RELAXED,
                            __OPENCL_MEMORY_SCOPE_WORK_GROUP);
  __opencl_atomic_fetch_add(P, 1, __ATOMIC_SEQ_CST,
                            __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES);
}

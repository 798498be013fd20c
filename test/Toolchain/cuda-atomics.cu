// Each of CUDA's atomic functions is one relaxed instruction of its scope.

// REQUIRES: cuda
// RUN: clang++ -x cuda -O2 --offload-arch=sm_90 --cuda-path=%{cuda} \
// RUN:   -Wno-unknown-cuda-version --offload-device-only -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=fence --implicit-check-not=bra

// CHECK: atom.global.add.u32
// CHECK: atom.global.add.f32
// CHECK: atom.relaxed.gpu.global.cas.b32
// CHECK: atom.cta.global.max.u32
// CHECK: atom.sys.global.min.u64
// CHECK: atom.cta.max.s32
__global__ void k(int *I, unsigned *U, unsigned long long *L, float *F) {
  atomicAdd(I, 1);
  atomicAdd(F, 1.0f);
  atomicCAS(I, 1, 2);
  atomicMax_block(U, 1u);
  atomicMin_system(L, 1ull);
  atomicMax_block(I, 1);
}

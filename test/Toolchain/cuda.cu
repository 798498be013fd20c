// CUDA compiles to an executable that holds a cubin, and runs on the host.

// REQUIRES: cuda
// RUN: clang++ -x cuda -O2 --offload-arch=sm_90 --cuda-path=%{cuda} \
// RUN:   %s -L%{cuda}/lib64 -lcudart_static -o %t
// RUN: %t | FileCheck %s
// RUN: llvm-objdump --section-headers %t | FileCheck %s --check-prefix=SECTIONS

// CHECK: host code ran
// SECTIONS: .nv_fatbin

#include <cstdio>

__global__ void scale(float *X, float A) { X[threadIdx.x] *= A; }

int main(int Argc, char **) {
  if (Argc > 1)
    scale<<<1, 32>>>(nullptr, 2);
  std::puts("host code ran");
}

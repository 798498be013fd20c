// printf, assert, malloc and free, with and without debug information.
// REQUIRES: cuda
// RUN: nvcc -arch=sm_80 -ptx -G %s -o %t.ptx
// RUN: sed -n 's|^// LAUNCH:||p' %s > %t
// RUN: not llvm-gpu-run %t.ptx --launches=%t --keep-going 2>&1 | FileCheck %s
// RUN: nvcc -arch=sm_100 -ptx -lineinfo %s -o %t.ptx
// RUN: not llvm-gpu-run %t.ptx --launches=%t --keep-going 2>&1 | FileCheck %s

#include <cassert>
#include <cstdio>

// LAUNCH: --kernel=print --block=2
// CHECK:      0: -5 0x100000000 [ 2.50] [ab  ] z 100% ff
// CHECK-NEXT: 1: -5 0x100000000 [ 2.50] [ab  ] z 100% ff
extern "C" __global__ void print() {
  printf("%u: %d %#llx [%5.2f] [%-*.2s] %c 100%% %hhx\n", threadIdx.x, -5,
         1ull << 32, 2.5f, 4, "abc", 'z', -1);
}

// LAUNCH: --kernel=heap --arg=zeros:16 --arg=i32:0 --print=0
// CHECK-NEXT: 0x00000007
// LAUNCH: --kernel=heap --arg=zeros:16 --arg=i32:1
// CHECK-NEXT: error: out of bounds: 4-byte write at offset 0 of a block from malloc (freed)
// LAUNCH: --kernel=heap --arg=zeros:16 --arg=i32:2
// CHECK-NEXT: error: undefined behaviour: free of an address that malloc did not return, or a second time
extern "C" __global__ void heap(int *Out, int Mistake) {
  volatile int *volatile Block = (int *)malloc(4);
  *Block = 7;
  *Out = *Block;
  free((void *)Block);
  if (Mistake == 1)
    *Block = 8;
  if (Mistake == 2)
    free((void *)Block);
}

// LAUNCH: --kernel=asserts --block=8
// CHECK-NEXT: error: trap: {{.*}}runtime.cu:[[#@LINE+1]]: assertion 'threadIdx.x < 5' failed; {{.*}} lane 5
extern "C" __global__ void asserts() { assert(threadIdx.x < 5); }

// LAUNCH: --kernel=bad_format --arg=words:0x6e25
// CHECK-NEXT: error: undefined behaviour: printf has an unknown conversion
extern "C" __global__ void bad_format(const char *Format) { printf(Format, 1); }

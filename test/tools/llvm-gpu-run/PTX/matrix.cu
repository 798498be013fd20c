// Each kernel multiplies with matrix instructions, and traps unless a plain
// loop agrees. The fragments of mma are filled as the PTX ISA's figures show.
// REQUIRES: cuda
// RUN: nvcc -std=c++17 -arch=sm_90 -ptx %s -o %t.ptx
// RUN: llvm-gpu-run %t.ptx --list-kernels | sed 's/^/--kernel=/' > %t
// RUN: llvm-gpu-run %t.ptx --launches=%t --block=32 --arg=zeros:4 --print=0 | FileCheck %s
// CHECK-COUNT-9: 0x00000020

#include <mma.h>

using namespace nvcuda::wmma;

__device__ int a(int Row, int K) { return (Row * 5 + K * K) % 7 - 3; }
__device__ int b(int K, int Column) {
  return (K * 3 + Column * Column) % 11 - 5;
}
__device__ int c(int Row, int Column) { return Row - 2 * Column; }

__device__ void check(double Got, int Row, int Column, int Depth) {
  int Want = c(Row, Column);
  for (int K = 0; K < Depth; ++K)
    Want += a(Row, K) * b(K, Column);
  if (Got != Want)
    __trap();
}

#define KERNEL(Name) extern "C" __global__ void Name(int *Passed)
#define GROUP int(threadIdx.x / 4)
#define INDEX int(threadIdx.x % 4)

template <class T> struct Accumulator {
  T V[4];
  __device__ Accumulator() {
    for (int I = 0; I < 4; ++I)
      V[I] = c(GROUP + I / 2 * 8, INDEX * 2 + I % 2);
  }
  __device__ void finish(int Depth, int *Passed, int Count = 4) {
    for (int I = 0; I < Count; ++I)
      check(V[I], GROUP + I / 2 * 8, INDEX * 2 + I % 2, Depth);
    atomicAdd(Passed, 1);
  }
};

#define MMA(Name, Kind, D, A, B)                                               \
  asm("mma.sync.aligned." Name " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "      \
      "{%0,%1,%2,%3};"                                                         \
      : "+" Kind(D.V[0]), "+" Kind(D.V[1]), "+" Kind(D.V[2]), "+" Kind(D.V[3]) \
      : "r"(A[0]), "r"(A[1]), "r"(A[2]), "r"(A[3]), "r"(B[0]), "r"(B[1]))

// A goes through ldmatrix, and B through stmatrix and a transposing ldmatrix.
KERNEL(mma_f16) {
  __shared__ __align__(16) half MatrixA[16][16], MatrixB[16][8];
  for (int I = threadIdx.x; I < 256; I += 32)
    MatrixA[I / 16][I % 16] = a(I / 16, I % 16);
  unsigned A[4], B[2], Row = threadIdx.x % 16;
  for (int I = 0; I < 2; ++I) {
    half2 Pair(b(GROUP + 8 * I, INDEX * 2), b(GROUP + 8 * I, INDEX * 2 + 1));
    memcpy(&B[I], &Pair, 4);
  }
  asm volatile(
      "stmatrix.sync.aligned.m8n8.x2.b16 [%0], {%1,%2};" ::"l"(MatrixB[Row]),
      "r"(B[0]), "r"(B[1])
      : "memory");
  __syncwarp();
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(A[0]), "=r"(A[1]), "=r"(A[2]), "=r"(A[3])
               : "l"(&MatrixA[Row][threadIdx.x / 16 * 8])
               : "memory");
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.b16 {%0}, [%1];"
               : "=r"(B[0])
               : "l"(MatrixB[Row])
               : "memory");
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(B[1]));
  Accumulator<float> D;
  MMA("m16n8k16.row.col.f32.f16.f16.f32", "f", D, A, B);
  D.finish(16, Passed);
}

KERNEL(mma_tf32) {
  unsigned A[4], B[2];
  for (int I = 0; I < 4; ++I)
    A[I] = __float_as_uint(a(GROUP + I % 2 * 8, INDEX + I / 2 * 4));
  for (int I = 0; I < 2; ++I)
    B[I] = __float_as_uint(b(INDEX + I * 4, GROUP));
  Accumulator<float> D;
  MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "f", D, A, B);
  D.finish(8, Passed);
}

KERNEL(mma_s8) {
  unsigned A[4] = {}, B[2] = {};
  for (int I = 0; I < 16; ++I)
    A[I / 4] |= (a(GROUP + I / 4 % 2 * 8, INDEX * 4 + I % 4 + I / 8 * 16) & 255)
                << I % 4 * 8;
  for (int I = 0; I < 8; ++I)
    B[I / 4] |= (b(INDEX * 4 + I % 4 + I / 4 * 16, GROUP) & 255) << I % 4 * 8;
  Accumulator<int> D;
  MMA("m16n8k32.row.col.s32.s8.s8.s32", "r", D, A, B);
  D.finish(32, Passed);
}

KERNEL(mma_f64) {
  Accumulator<double> D;
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, "
      "{%0,%1};"
      : "+d"(D.V[0]), "+d"(D.V[1])
      : "d"(double(a(GROUP, INDEX))), "d"(double(b(INDEX, GROUP))));
  D.finish(4, Passed, 2);
}

template <int M, int N, int K, class In, class Out, class Element = In>
__device__ void testWMMA(int *Passed) {
  constexpr int Stride = 32;
  __shared__ __align__(32) In A[M][Stride], B[N][Stride];
  __shared__ __align__(32) Out C[M][Stride], D[N][Stride];
  int Lane = threadIdx.x;
  for (int I = 0; I < M; ++I)
    A[I][Lane] = a(I, Lane), C[I][Lane] = c(I, Lane);
  for (int I = 0; I < N; ++I)
    B[I][Lane] = b(Lane, I);
  __syncwarp();
  fragment<matrix_a, M, N, K, Element, row_major> Left;
  fragment<matrix_b, M, N, K, Element, col_major> Right;
  fragment<accumulator, M, N, K, Out> Sum;
  load_matrix_sync(Left, *A, Stride);
  load_matrix_sync(Right, *B, Stride);
  load_matrix_sync(Sum, *C, Stride, mem_row_major);
  mma_sync(Sum, Left, Right, Sum);
  store_matrix_sync(*D, Sum, Stride, mem_col_major);
  __syncwarp();
  for (int I = Lane; I < M * N; I += 32)
    check(float(D[I % N][I / N]), I / N, I % N, K);
  atomicAdd(Passed, 1);
}

KERNEL(wmma_f16) { testWMMA<16, 16, 16, half, half>(Passed); }
KERNEL(wmma_f16_tall) { testWMMA<32, 8, 16, half, float>(Passed); }
KERNEL(wmma_s8) { testWMMA<8, 32, 16, signed char, int>(Passed); }
KERNEL(wmma_tf32) {
  testWMMA<16, 16, 8, float, float, precision::tf32>(Passed);
}
KERNEL(wmma_f64) { testWMMA<8, 8, 4, double, double>(Passed); }

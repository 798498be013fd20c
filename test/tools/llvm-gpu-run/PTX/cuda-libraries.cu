// CUB, cooperative groups, cuda::barrier and libdevice, compiled by nvcc. Each
// kernel checks itself and counts the lanes that are content.
// REQUIRES: cuda
// RUN: nvcc -std=c++17 -arch=sm_90 -ptx %s -o %t.ptx
// RUN: llvm-gpu-run %t.ptx --list-kernels | sed 's/^/--kernel=/' > %t
// RUN: llvm-gpu-run %t.ptx --launches=%t --block=128 --arg=zeros:4 --arg=random:2048 --print=0 \
// RUN:   | FileCheck %s
// CHECK-COUNT-5: 0x00000080

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_radix_sort.cuh>
#include <cuda/barrier>

namespace cg = cooperative_groups;

#define KERNEL(Name)                                                           \
  extern "C" __global__ void Name(int *Passed, const unsigned *In)

KERNEL(radix_sort) {
  using Sort = cub::BlockRadixSort<unsigned, 128, 1>;
  __shared__ Sort::TempStorage Storage;
  unsigned Key[1] = {In[threadIdx.x]}, Below = 0;
  Sort(Storage).Sort(Key);
  for (int I = 0; I < 128; ++I)
    Below += In[I] < Key[0];
  atomicAdd(Passed, Below == threadIdx.x);
}

KERNEL(groups) {
  unsigned Value = In[threadIdx.x], Tile = 0, Alike = 0;
  for (int I = 0; I < 32; ++I) {
    unsigned Other = In[threadIdx.x / 32 * 32 + I];
    Tile += I / 8 == threadIdx.x % 32 / 8 ? Other : 0;
    Alike += Other % 2 == Value % 2;
  }
  bool Right = cg::reduce(cg::tiled_partition<8>(cg::this_thread_block()),
                          Value, cg::plus<unsigned>()) == Tile;
  if (Value % 2)
    Right &=
        cg::reduce(cg::coalesced_threads(), 1.0, cg::plus<double>()) == Alike;
  atomicAdd(Passed, Right);
}

KERNEL(async_copy) {
  __shared__ alignas(16) unsigned Tile[512];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> Barrier;
  auto Block = cg::this_thread_block();
  if (threadIdx.x == 0)
    init(&Barrier, 128);
  Block.sync();
  cuda::memcpy_async(Block, Tile, In, cuda::aligned_size_t<16>(1024), Barrier);
  cuda::memcpy_async(Block, Tile + 256, In + 256, cuda::aligned_size_t<4>(1024),
                     Barrier);
  Barrier.arrive_and_wait();
  unsigned Index = 511 - 4 * threadIdx.x;
  atomicAdd(Passed, Tile[Index] == In[Index]);
}

// These refine the approximate instructions, so they depend on their accuracy.
KERNEL(math) {
  double X = 1 + In[threadIdx.x] * 1e-3, Sine = sin(X), Cosine = cos(X);
  float Y = X;
  auto Near = [](double Ratio, double Bound) {
    return fabs(Ratio - 1) < Bound;
  };
  atomicAdd(Passed,
            Near(Sine * Sine + Cosine * Cosine, 1e-14) &&
                Near(exp(log(X)) / X, 1e-14) &&
                Near(pow(cbrt(X), 3) / X, 1e-14) &&
                Near(rsqrt(X) * sqrt(X), 1e-15) &&
                Near(sinf(Y) / sin(double(Y)), 1e-6) &&
                Near(powf(Y, 0.3f) / pow(double(Y), double(0.3f)), 1e-6));
}

KERNEL(simd) {
  unsigned A = In[threadIdx.x], B = In[threadIdx.x + 128], Sad = 0, Sum = 0;
  for (int Shift = 0; Shift < 32; Shift += 8) {
    int X = A >> Shift & 255, Y = B >> Shift & 255;
    Sad += abs(X - Y);
    Sum |= min(X + Y, 255) << Shift;
  }
  atomicAdd(Passed, __vsadu4(A, B) == Sad && __vaddus4(A, B) == Sum);
}

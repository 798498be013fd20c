// Stores bfloat keys as fp8 in the slots of a paged cache.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096:bf16
// LAUNCH: --arg=random:8:below1 --arg=zeros:2048 --arg=f32:40
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432:bf16
// TIMING: --arg=random:65536:below1 --arg=zeros:16777216 --arg=f32:40

#include "kernel.h"
#include <cuda_fp8.h>

KERNEL run(const Pack<__nv_bfloat16, 8> *__restrict__ Keys,
           const int *__restrict__ Shifts,
           Pack<__nv_fp8_e4m3, 8> *__restrict__ Cache, float Scale) {
  auto Key = Keys[threadNumber()];
  Pack<__nv_fp8_e4m3, 8> Stored;
  for (int I = 0; I < 8; ++I)
    Stored.At[I] = __nv_fp8_e4m3(__bfloat162float(Key.At[I]) * Scale);
  Cache[(blockIdx.x + Shifts[blockIdx.x]) * blockDim.x + threadIdx.x] = Stored;
}

// Root-mean-square normalization of bfloat rows of 256.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096:bf16
// LAUNCH: --arg=random:512:bf16 --arg=zeros:4096
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432:bf16
// TIMING: --arg=random:512:bf16 --arg=zeros:33554432
// TOLERANCE: 2:bf16:1e-2

#include "kernel.h"

using Row = Pack<__nv_bfloat16, 8>;

KERNEL run(const Row *__restrict__ Input, const Row *__restrict__ Gains,
           Row *__restrict__ Output) {
  Row X = Input[threadNumber()], Gain = Gains[threadIdx.x % 32], Y;
  float Squares = 0;
  for (__nv_bfloat16 Each : X.At)
    Squares += __bfloat162float(Each) * __bfloat162float(Each);
  float Scale = rsqrtf(sumWarp(Squares) / 256 + 1e-5f);
  for (int I = 0; I < 8; ++I)
    Y.At[I] = __float2bfloat16(__bfloat162float(X.At[I]) * Scale *
                               __bfloat162float(Gain.At[I]));
  Output[threadNumber()] = Y;
}

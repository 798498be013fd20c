// Rotates pairs of halves by angles from a table.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096:f16
// LAUNCH: --arg=random:4096:f32
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432:f16
// TIMING: --arg=random:4096:f32
// TOLERANCE: 0:f16:2e-3

#include "kernel.h"

KERNEL run(Pack<half2, 4> *__restrict__ Data,
           const float4 *__restrict__ Turns) {
  auto Pairs = Data[threadNumber()];
  for (int I = 0; I < 4; ++I) {
    float4 Both = Turns[threadIdx.x * 2 + I / 2];
    float Cos = I % 2 ? Both.z : Both.x, Sin = I % 2 ? Both.w : Both.y;
    float2 P = __half22float2(Pairs.At[I]);
    Pairs.At[I] =
        __floats2half2_rn(P.x * Cos - P.y * Sin, P.x * Sin + P.y * Cos);
  }
  Data[threadNumber()] = Pairs;
}

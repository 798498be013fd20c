// One query a warp against a cache of halves, with a running softmax.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:2048:f16
// LAUNCH: --arg=random:16384:f16 --arg=random:16384:f16 --arg=zeros:4096
// LAUNCH: --arg=i32:64
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:16777216:f16
// TIMING: --arg=random:16384:f16 --arg=random:16384:f16 --arg=zeros:33554432
// TIMING: --arg=i32:64
// TOLERANCE: 3:f32:1e-3

#include "kernel.h"

using Slice = Pack<half2, 2>;

__device__ Pack<float, 4> widen(Slice S) {
  float2 Low = __half22float2(S.At[0]), High = __half22float2(S.At[1]);
  return {Low.x, Low.y, High.x, High.y};
}

KERNEL run(const Slice *__restrict__ Queries, const Slice *__restrict__ Keys,
           const Slice *__restrict__ Values,
           Pack<float, 4> *__restrict__ Output, int Length) {
  Pack<float, 4> Query = widen(Queries[threadNumber()]), Result = {};
  float Peak = -1e30f, Total = 0;
#pragma unroll 1
  for (int At = threadIdx.x % 32; At < Length * 32; At += 32) {
    Pack<float, 4> Key = widen(Keys[At]), Value = widen(Values[At]);
    float Score = 0;
    for (int I = 0; I < 4; ++I)
      Score += Query.At[I] * Key.At[I];
    Score = sumWarp(Score);
    float NewPeak = fmaxf(Peak, Score), Decay = __expf(Peak - NewPeak),
          Weight = __expf(Score - NewPeak);
    Peak = NewPeak;
    Total = Total * Decay + Weight;
    for (int I = 0; I < 4; ++I)
      Result.At[I] = Result.At[I] * Decay + Weight * Value.At[I];
  }
  for (float &Each : Result.At)
    Each = __fdividef(Each, Total);
  Output[threadNumber()] = Result;
}

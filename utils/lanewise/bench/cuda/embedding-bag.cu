// Sums four rows of a table of bytes with a scale and a bias each.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:32:below64
// LAUNCH: --arg=random:65536 --arg=random:512:f32 --arg=zeros:8192
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:262144:below64
// TIMING: --arg=random:65536 --arg=random:512:f32 --arg=zeros:67108864
// TOLERANCE: 3:f32:1e-4

#include "kernel.h"

KERNEL run(const Pack<int, 4> *__restrict__ Bags,
           const Pack<uint8_t, 8> *__restrict__ Table,
           const float2 *__restrict__ Ranges,
           Pack<float, 4> *__restrict__ Output) {
  Pack<float, 4> Sums[2] = {};
  auto Bag = Bags[blockIdx.x];
  for (int Row : Bag.At) {
    auto Codes = Table[Row * 128 + threadIdx.x];
    float2 Range = Ranges[Row];
    for (int I = 0; I < 8; ++I)
      Sums[I / 4].At[I % 4] += (Codes.At[I] - 128) * Range.x + Range.y;
  }
  Output[2 * threadNumber()] = Sums[0];
  Output[2 * threadNumber() + 1] = Sums[1];
}

// Inclusive prefix sum of each row, tile by tile with a running carry.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=scan --grid=2 --block=128 --arg=zeros:12288
// LAUNCH: --arg=random:12288 --arg=i32:3

#include "gpu.h"

using Word4 = Vector<u32, 4>;

KERNEL scan(Word4 *__restrict Out, const Word4 *__restrict In, int Tiles) {
  SHARED u32 WaveSums[128 / WaveSize];
  u32 Carry = 0;
  for (int Tile = 0; Tile < Tiles; ++Tile) {
    int At = (blockX() * Tiles + Tile) * 128 + threadX();
    Word4 Items = In[At];
    for (int I = 1; I < 4; ++I)
      Items[I] += Items[I - 1];
    u32 Sum = Items.w;
    for (int Distance = 1; Distance < WaveSize; Distance *= 2) {
      u32 Earlier = shuffle(Sum, max(lane() - Distance, 0));
      if (lane() >= Distance)
        Sum += Earlier;
    }
    if (lane() == WaveSize - 1)
      WaveSums[wave()] = Sum;
    barrier();
    u32 Before = Sum - Items.w;
    for (int Wave = 0; Wave < 128 / WaveSize; ++Wave) {
      if (Wave == wave())
        Before += Carry;
      Carry += WaveSums[Wave];
    }
    Out[At] = Items + Before;
    barrier();
  }
}

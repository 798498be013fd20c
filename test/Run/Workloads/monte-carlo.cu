// Counts the points from the Philox generator that fall in a quarter circle.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=sample --grid=2 --block=128 --arg=zeros:4
// LAUNCH: --arg=i64:1234567890123 --arg=i32:12

#include "gpu.h"

using Word4 = Vector<u32, 4>;

DEVICE Word4 philox(Word4 Counter, u64 Seed) {
  u32 Low = Seed, High = Seed >> 32;
  for (int Round = 0; Round < 10;
       ++Round, Low += 0x9e3779b9, High += 0xbb67ae85) {
    u64 First = u64(Counter.x) * 0xd2511f53,
        Second = u64(Counter.z) * 0xcd9e8d57;
    Counter = {u32(Second >> 32) ^ Counter.y ^ Low, u32(Second),
               u32(First >> 32) ^ Counter.w ^ High, u32(First)};
  }
  return Counter;
}

KERNEL sample(int *Inside, u64 Seed, u32 Draws) {
  int Count = 0;
  for (u32 Draw = 0; Draw < Draws; ++Draw) {
    auto P =
        __builtin_convertvector(philox(Word4{Draw, u32(globalX()), 0, 0}, Seed),
                                Vector<float, 4>) *
        0x1p-32f;
    P *= P;
    Count += (P.x + P.y < 1) + (P.z + P.w < 1);
  }
  Count = waveReduce(Count, add<int>);
  if (lane() == 0)
    atomicAdd(Inside, Count);
}

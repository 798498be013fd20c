// A histogram of bytes: atomics in shared memory, then in global memory.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=histogram --grid=3 --block=128 --arg=zeros:1024
// LAUNCH: --arg=random:12000 --arg=i32:3000 --arg=i32:384

#include "gpu.h"

KERNEL histogram(u32 *Bins, const u32 *__restrict Words, int Count,
                 int Stride) {
  SHARED u32 Local[256];
  for (int Bin = threadX(); Bin < 256; Bin += 128)
    Local[Bin] = 0;
  barrier();
  for (int I = globalX(); I < Count; I += Stride)
    for (u32 Word = Words[I], Shift = 0; Shift < 32; Shift += 8)
      atomicAdd(&Local[Word >> Shift & 255], 1u);
  barrier();
  for (int Bin = threadX(); Bin < 256; Bin += 128)
    if (Local[Bin])
      atomicAdd(&Bins[Bin], Local[Bin]);
}

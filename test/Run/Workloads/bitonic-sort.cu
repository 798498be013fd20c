// Sorts each block of 256 keys in shared memory.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=sort --grid=2 --block=128 --arg=random:2048:f32

#include "gpu.h"

constexpr int Size = 256;

KERNEL sort(float *Keys) {
  SHARED float Tile[Size];
  Keys += blockX() * Size;
  Tile[threadX()] = Keys[threadX()];
  Tile[threadX() + Size / 2] = Keys[threadX() + Size / 2];
  for (int Run = 2; Run <= Size; Run *= 2)
    for (int Gap = Run / 2; Gap; Gap /= 2) {
      barrier();
      int I = 2 * threadX() - (threadX() & (Gap - 1));
      float Low = Tile[I], High = Tile[I + Gap];
      if ((Low > High) == ((I & Run) == 0)) {
        Tile[I] = High;
        Tile[I + Gap] = Low;
      }
    }
  barrier();
  Keys[threadX()] = Tile[threadX()];
  Keys[threadX() + Size / 2] = Tile[threadX() + Size / 2];
}

// The extent of each warp's integer points.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:2048 --arg=zeros:128
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:16777216
// TIMING: --arg=zeros:1048576

#include "kernel.h"

KERNEL run(const int2 *__restrict__ Points, int4 *__restrict__ Boxes) {
  auto Least = [](int A, int B) { return min(A, B); };
  auto Most = [](int A, int B) { return max(A, B); };
  int2 P = Points[threadNumber()];
  int4 Box = {reduceWarp(P.x, Least), reduceWarp(P.y, Least),
              reduceWarp(P.x, Most), reduceWarp(P.y, Most)};
  if (threadIdx.x % 32 == 0)
    Boxes[threadNumber() / 32] = Box;
}

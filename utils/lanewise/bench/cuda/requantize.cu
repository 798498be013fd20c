// Rescales 32-bit accumulators to int8.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:8192 --arg=zeros:2048
// LAUNCH: --arg=i32:300 --arg=i32:3
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:67108864
// TIMING: --arg=zeros:16777216 --arg=i32:300 --arg=i32:3

#include "kernel.h"

KERNEL run(const Pack<int, 4> *__restrict__ Sums,
           Pack<int8_t, 8> *__restrict__ Output, int Multiplier,
           int ZeroPoint) {
  int I = threadNumber();
  Pack<int, 4> Halves[2] = {Sums[2 * I], Sums[2 * I + 1]};
  Pack<int8_t, 8> Result;
  for (int J = 0; J < 8; ++J)
    Result.At[J] = clampTo(
        __mulhi(Halves[J / 4].At[J % 4], Multiplier) + ZeroPoint, -128, 127);
  Output[I] = Result;
}

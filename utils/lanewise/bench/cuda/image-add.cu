// Adds one image to another, and subtracts a dark frame, with saturation.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096
// LAUNCH: --arg=random:4096 --arg=random:4096
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432
// TIMING: --arg=random:33554432 --arg=random:33554432

#include "kernel.h"

using Pixels = Pack<uint8_t, 16>;

KERNEL run(Pixels *__restrict__ Image, const Pixels *__restrict__ Light,
           const Pixels *__restrict__ Dark) {
  int I = threadNumber();
  Pixels Own = Image[I], More = Light[I], Less = Dark[I];
  for (int J = 0; J < 16; ++J)
    Own.At[J] = max(min(Own.At[J] + More.At[J], 255) - Less.At[J], 0);
  Image[I] = Own;
}

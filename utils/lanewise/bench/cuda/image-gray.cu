// Turns four RGBA pixels into gray bytes.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096 --arg=zeros:1024
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432
// TIMING: --arg=zeros:8388608

#include "kernel.h"

KERNEL run(const Pack<uchar4, 4> *__restrict__ Colours,
           Pack<uint8_t, 4> *__restrict__ Grays) {
  auto Pixels = Colours[threadNumber()];
  Pack<uint8_t, 4> Result;
  for (int I = 0; I < 4; ++I)
    Result.At[I] = (77 * Pixels.At[I].x + 150 * Pixels.At[I].y +
                    29 * Pixels.At[I].z + 128) >>
                   8;
  Grays[threadNumber()] = Result;
}

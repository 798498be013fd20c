// Biased four-bit weights times int8 activations, scaled by block.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096
// LAUNCH: --arg=random:1024 --arg=random:512:f16 --arg=zeros:32
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432
// TIMING: --arg=random:1024 --arg=random:4194304:f16 --arg=zeros:262144
// TOLERANCE: 3:f32:1e-3

#include "kernel.h"

KERNEL run(const Pack<uint8_t, 16> *__restrict__ Weights,
           const Pack<int8_t, 16> *__restrict__ Input,
           const half *__restrict__ Scales, float *__restrict__ Output) {
  int Block = threadNumber(), Lane = threadIdx.x % 32, Sum = 0;
  auto W = Weights[Block];
  auto Low = Input[2 * Lane], High = Input[2 * Lane + 1];
  for (int I = 0; I < 16; ++I)
    Sum += ((W.At[I] & 15) - 8) * Low.At[I] + ((W.At[I] >> 4) - 8) * High.At[I];
  float Total = sumWarp(Sum * __half2float(Scales[Block]));
  if (Lane == 0)
    Output[Block / 32] = Total;
}

// Int8 weights times int8 activations, one warp a row of 2,048.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:16384
// LAUNCH: --arg=random:2048 --arg=zeros:32
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:134217728
// TIMING: --arg=random:2048 --arg=zeros:262144

#include "kernel.h"

KERNEL run(const Pack<int8_t, 16> *__restrict__ Weights,
           const Pack<int8_t, 16> *__restrict__ Input,
           int *__restrict__ Output) {
  int Row = threadNumber() / 32, Lane = threadIdx.x % 32, Sum = 0;
  for (int Step = 0; Step < 4; ++Step) {
    auto W = Weights[Row * 128 + Step * 32 + Lane], X = Input[Step * 32 + Lane];
    for (int I = 0; I < 16; ++I)
      Sum += W.At[I] * X.At[I];
  }
  Sum = sumWarp(Sum);
  if (Lane == 0)
    Output[Row] = Sum;
}

// Layer normalization of float rows of 128.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096:f32
// LAUNCH: --arg=random:512:f32 --arg=random:512:f32 --arg=zeros:4096
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432:f32
// TIMING: --arg=random:512:f32 --arg=random:512:f32 --arg=zeros:33554432
// TOLERANCE: 3:f32:1e-4

#include "kernel.h"

using Row = Pack<float, 4>;

KERNEL run(const Row *__restrict__ Input, const Row *__restrict__ Gains,
           const Row *__restrict__ Biases, Row *__restrict__ Output) {
  Row X = Input[threadNumber()], Gain = Gains[threadIdx.x % 32],
      Bias = Biases[threadIdx.x % 32];
  float Mean = sumWarp(X.At[0] + X.At[1] + X.At[2] + X.At[3]) / 128,
        Squares = 0;
  for (float Each : X.At)
    Squares += (Each - Mean) * (Each - Mean);
  float Scale = rsqrtf(sumWarp(Squares) / 128 + 1e-5f);
  for (int I = 0; I < 4; ++I)
    X.At[I] = (X.At[I] - Mean) * Scale * Gain.At[I] + Bias.At[I];
  Output[threadNumber()] = X;
}

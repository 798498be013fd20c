// Matrix-vector product over blocks of 16 signed bytes, each with a scale.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=dot --grid=4 --block=128 --arg=zeros:64 --arg=random:18432
// LAUNCH: --arg=random:1152 --arg=random:2304:f16 --arg=i32:72

#include "gpu.h"

struct alignas(16) Block {
  i8 Items[16];
};

KERNEL dot(float *Out, const Block *__restrict Weights,
           const Block *__restrict In, const f16 *__restrict Scales,
           int Blocks) {
  int Row = globalX() / 32;
  float Sum = 0;
  for (int B = threadX() % 32; B < Blocks; B += 32) {
    Block W = Weights[Row * Blocks + B], X = In[B];
    int Products = 0;
    for (int I = 0; I < 16; ++I)
      Products += W.Items[I] * X.Items[I];
    Sum = fma(float(Products), float(Scales[Row * Blocks + B]), Sum);
  }
  Sum = waveReduce<32>(Sum, add<float>);
  if (threadX() % 32 == 0)
    Out[Row] = Sum;
}

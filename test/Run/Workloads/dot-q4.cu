// Matrix-vector product over 18-byte blocks: a power-of-two scale, a zero
// point, and 32 weights of four bits.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=dot --grid=2 --block=128 --arg=zeros:64 --arg=random:5760
// LAUNCH: --arg=random:2560:f32 --arg=i32:20

#include "gpu.h"

struct alignas(2) Block {
  u8 Exponent, Zero, Nibbles[16];
};

KERNEL dot(float *Out, const Block *__restrict Weights,
           const float *__restrict In, int Blocks) {
  int Row = globalX() / 16;
  float Sum = 0;
  for (int B = threadX() % 16; B < Blocks; B += 16) {
    Block W = Weights[Row * Blocks + B];
    int Zero = W.Zero & 15;
    float Part = 0;
    for (int I = 0; I < 16; ++I) {
      Part = fma(float((W.Nibbles[I] & 15) - Zero), In[B * 32 + I], Part);
      Part = fma(float((W.Nibbles[I] >> 4) - Zero), In[B * 32 + I + 16], Part);
    }
    Sum =
        fma(Part, __builtin_bit_cast(float, (120 + W.Exponent % 8) << 23), Sum);
  }
  Sum = waveReduce<16>(Sum, add<float>);
  if (threadX() % 16 == 0)
    Out[Row] = Sum;
}

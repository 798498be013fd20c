// Rounds groups of 32 floats to signed bytes, scaled by the largest magnitude.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=quantize --grid=4 --block=128 --arg=zeros:2048
// LAUNCH: --arg=zeros:128 --arg=random:8192:f32

#include "gpu.h"

KERNEL quantize(Vector<i8, 4> *Out, f16 *Scales, const Vector<float, 4> *In) {
  Vector<float, 4> X = In[globalX()];
  float Largest = 1e-12f;
  for (int I = 0; I < 4; ++I)
    Largest = __builtin_fmaxf(Largest, __builtin_fabsf(X[I]));
  Largest = waveReduce<8>(Largest, max<float>);
  Vector<i8, 4> Bytes;
  for (int I = 0; I < 4; ++I)
    Bytes[I] = clamp(int(__builtin_rintf(X[I] * (127 / Largest))), -127, 127);
  Out[globalX()] = Bytes;
  if (threadX() % 8 == 0)
    Scales[globalX() / 8] = f16(Largest / 127);
}

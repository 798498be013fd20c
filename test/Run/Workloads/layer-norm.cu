// Layer normalization from half precision to bfloat16.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=normalize --grid=4 --block=128 --arg=zeros:4096
// LAUNCH: --arg=random:4096:f16 --arg=random:2048:f32 --arg=random:2048:f32
// LAUNCH: --arg=f32:0.00001

#include "gpu.h"

using Float4 = Vector<float, 4>;

DEVICE float rowMean(Float4 X) {
  return blockReduce<128>(X.x + X.y + X.z + X.w, add<float>) / 512;
}

KERNEL normalize(Vector<__bf16, 4> *Out, const Vector<f16, 4> *In,
                 const Float4 *Gain, const Float4 *Bias, float Epsilon) {
  Float4 X = __builtin_convertvector(In[globalX()], Float4);
  X -= rowMean(X);
  X *= 1 / __builtin_sqrtf(rowMean(X * X) + Epsilon);
  Out[globalX()] = __builtin_convertvector(
      fma(X, Gain[threadX()], Bias[threadX()]), Vector<__bf16, 4>);
}

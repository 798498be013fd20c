// A linear layer in packed half precision, with bias and ReLU.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=linear --grid=1,8 --block=16,4 --arg=zeros:4096
// LAUNCH: --arg=random:4096:f16 --arg=random:8192:f16 --arg=random:128:f16
// LAUNCH: --arg=i32:64

#include "gpu.h"

using Half4 = Vector<f16, 4>;

KERNEL linear(Half4 *__restrict Out, const Vector<f16, 8> *__restrict In,
              const Half4 *__restrict Weights, const Half4 *__restrict Bias,
              int K) {
  int Row = blockY() * 4 + threadY(), Column = threadX();
  Half4 Sum = Bias[Column];
  for (int Group = 0; Group < K / 8; ++Group) {
    Vector<f16, 8> Inputs = In[Row * (K / 8) + Group];
    for (int I = 0; I < 8; ++I)
      Sum = fma(Half4(Inputs[I]), Weights[(Group * 8 + I) * 16 + Column], Sum);
  }
  Out[Row * 16 + Column] = Sum > 0 ? Sum : Half4(0);
}

// Softmax of each row, held in registers.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=softmax --grid=4 --block=128 --arg=zeros:7200
// LAUNCH: --arg=random:7200:f32 --arg=i32:450 --arg=f32:8

#include "gpu.h"

KERNEL softmax(float *__restrict Out, const float *__restrict In, int Columns,
               float Scale) {
  u64 Row = u64(blockX()) * Columns;
  float Items[4], Largest = -1e30f, Sum = 0;
  for (int I = 0; I < 4; ++I) {
    int Column = I * 128 + threadX();
    Items[I] = Column < Columns ? Scale * In[Row + Column] : -1e30f;
    Largest = __builtin_fmaxf(Largest, Items[I]);
  }
  Largest = blockReduce<128>(Largest, max<float>);
  for (float &Item : Items)
    Sum += Item = exp(Item - Largest);
  float Inverse = 1 / blockReduce<128>(Sum, add<float>);
  for (int I = 0; I < 4; ++I)
    if (int Column = I * 128 + threadX(); Column < Columns)
      Out[Row + Column] = Items[I] * Inverse;
}

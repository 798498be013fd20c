// Compensated summation over a grid-stride loop, then one result a block.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=reduce --grid=4 --block=256 --arg=zeros:16
// LAUNCH: --arg=random:40004:f32 --arg=i64:10001 --arg=i32:1024

#include "gpu.h"

KERNEL reduce(float *Sums, const float *__restrict In, u64 Count, int Stride) {
  float Sum = 0, Lost = 0;
  for (u64 I = globalX(); I < Count; I += Stride) {
    float Term = In[I] - Lost, Next = Sum + Term;
    Lost = (Next - Sum) - Term;
    Sum = Next;
  }
  Sum = blockReduce<256>(Sum, add<float>);
  if (threadX() == 0)
    Sums[blockX()] = Sum;
}

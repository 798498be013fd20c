// Stream compaction: keeps the values above a threshold, in order.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=compact --grid=2 --block=128 --arg=zeros:8000 --arg=zeros:8
// LAUNCH: --arg=random:8000:f32 --arg=i32:1000 --arg=f32:0.25

#include "gpu.h"

KERNEL compact(float *Out, int *Kept, const float *In, int Count,
               float Threshold) {
  In += blockX() * Count;
  Out += blockX() * Count;
  int Written = 0;
  for (int Start = 0; Start < Count; Start += 128) {
    int I = Start + threadX(), Total;
    bool Keep = I < Count && In[I] > Threshold;
    int Rank = blockRank<128>(Keep, Total);
    if (Keep)
      Out[Written + Rank] = In[I];
    Written += Total;
  }
  if (threadX() == 0)
    Kept[blockX()] = Written;
}

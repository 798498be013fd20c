// Reorders a tensor's axes, with 64-bit index arithmetic.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=permute --grid=10 --block=128 --arg=zeros:2310
// LAUNCH: --arg=random:2310 --arg=words:3,0,385,0,11,0,1,0,5,0,77,0,7,0,11,0
// LAUNCH: --arg=i32:4 --arg=i64:1155

#include "gpu.h"

struct Axis {
  i64 Size, Stride;
};

KERNEL permute(u16 *__restrict Out, const u16 *__restrict In,
               const Axis *__restrict Axes, int Rank, i64 Count) {
  i64 Rest = globalX(), From = 0;
  if (Rest >= Count)
    return;
  for (int I = 0; I < Rank; ++I) {
    From += Rest % Axes[I].Size * Axes[I].Stride;
    Rest /= Axes[I].Size;
  }
  Out[globalX()] = In[From];
}

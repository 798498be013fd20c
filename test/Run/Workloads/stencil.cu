// One step of the heat equation on a 3-D grid, in double precision.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=heat --grid=2,3,2 --block=16,4 --arg=zeros:33600
// LAUNCH: --arg=random:33600:f64 --arg=i32:30 --arg=i32:10 --arg=i32:14
// LAUNCH: --arg=f64:0.1

#include "gpu.h"

KERNEL heat(double *__restrict Out, const double *__restrict In, int Width,
            int Height, int Depth, double Rate) {
  int X = globalX(), Y = blockY() * 4 + threadY(), Plane = Width * Height;
  if (X < 1 || X >= Width - 1 || Y < 1 || Y >= Height - 1)
    return;
  int First = 1 + blockZ() * 8, At = First * Plane + Y * Width + X;
  double Below = In[At - Plane], Here = In[At];
  for (int Z = First; Z < min(First + 8, Depth - 1); ++Z, At += Plane) {
    double Above = In[At + Plane];
    double Around = In[At - 1] + In[At + 1] + In[At - Width] + In[At + Width] +
                    Below + Above;
    Out[At] = fma(Rate, fma(-6., Here, Around), Here);
    Below = Here;
    Here = Above;
  }
}

// Gravitational accelerations between all pairs, a tile of bodies at a time.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=accelerate --grid=2 --block=64 --arg=zeros:1536
// LAUNCH: --arg=random:2048:f32 --arg=i32:128 --arg=f32:0.01

#include "gpu.h"

struct Point {
  float X, Y, Z;
};
using Body = Vector<float, 4>;

KERNEL accelerate(Point *Out, const Body *Bodies, int Count, float Softening) {
  SHARED Body Tile[64];
  Body Self = Bodies[globalX()];
  Vector<float, 3> Sum = 0;
  for (int Start = 0; Start < Count; Start += 64) {
    Tile[threadX()] = Bodies[Start + threadX()];
    barrier();
#pragma unroll 4
    for (int I = 0; I < 64; ++I) {
      Vector<float, 3> D = Tile[I].xyz - Self.xyz;
      float Square = fma(D.x, D.x, fma(D.y, D.y, fma(D.z, D.z, Softening)));
      Sum +=
          D * (__builtin_fabsf(Tile[I].w) / (Square * __builtin_sqrtf(Square)));
    }
    barrier();
  }
  Out[globalX()] = {Sum.x, Sum.y, Sum.z};
}

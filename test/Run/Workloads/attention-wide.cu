// Attention with a head of 96 floats in registers, which spills on AMD GPUs.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=attend --grid=1 --block=64 --arg=zeros:24576
// LAUNCH: --arg=random:24576:f32 --arg=random:3072:f32 --arg=random:3072:f32
// LAUNCH: --arg=i32:8

#include "gpu.h"

constexpr int Quads = 24, Keys = 2;
using Quad = Vector<float, 4>;

KERNEL attend(Quad *__restrict Out, const Quad *__restrict Q,
              const Quad *__restrict K, const Quad *__restrict V, int Length) {
  SHARED Quad TileK[Keys * Quads], TileV[Keys * Quads];
  Quad Query[Quads], Sum[Quads] = {};
#pragma unroll
  for (int I = 0; I < Quads; ++I)
    Query[I] = Q[globalX() * Quads + I] * 0.1f;
  float Total = 0;
  for (int Start = 0; Start < Length; Start += Keys) {
    if (threadX() < Keys * Quads) {
      TileK[threadX()] = K[Start * Quads + threadX()];
      TileV[threadX()] = V[Start * Quads + threadX()];
    }
    barrier();
#pragma unroll
    for (int Key = 0; Key < Keys; ++Key) {
      Quad Score = 0;
#pragma unroll
      for (int I = 0; I < Quads; ++I)
        Score = fma(Query[I], TileK[Key * Quads + I], Score);
      float Weight = exp(Score.x + Score.y + Score.z + Score.w);
      Total += Weight;
#pragma unroll
      for (int I = 0; I < Quads; ++I)
        Sum[I] = fma(Quad(Weight), TileV[Key * Quads + I], Sum[I]);
    }
    barrier();
  }
#pragma unroll
  for (int I = 0; I < Quads; ++I)
    Out[globalX() * Quads + I] = Sum[I] * (1 / Total);
}

// Lennard-Jones forces from a list of neighbours.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:4096:f32
// LAUNCH: --arg=random:8192:below256 --arg=zeros:4096 --arg=i32:256
// LAUNCH: --arg=i32:8
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:33554432:f32
// TIMING: --arg=random:67108864:below2097152 --arg=zeros:33554432
// TIMING: --arg=i32:2097152 --arg=i32:8
// TOLERANCE: 2:f32:1e-4

#include "kernel.h"

KERNEL run(const float4 *__restrict__ Positions,
           const int *__restrict__ Neighbours, float4 *__restrict__ Forces,
           int Count, int Degree) {
  int I = threadNumber();
  float4 Own = Positions[I], Force = {};
#pragma unroll 2
  for (int J = 0; J < Degree; ++J) {
    float4 Other = Positions[Neighbours[J * Count + I]];
    float X = Own.x - Other.x, Y = Own.y - Other.y, Z = Own.z - Other.z;
    float Inverse = __fdividef(1, X * X + Y * Y + Z * Z + 1),
          Sixth = Inverse * Inverse * Inverse;
    float Strength = Inverse * Sixth * (2 * Sixth - 1);
    Force.x += X * Strength;
    Force.y += Y * Strength;
    Force.z += Z * Strength;
  }
  Forces[I] = Force;
}

// Rays against spheres, with shadows: real calls under divergent control flow.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=render --grid=1,4 --block=16,4 --arg=zeros:1024
// LAUNCH: --arg=random:160:f32 --arg=i32:10

#include "gpu.h"

using Float3 = Vector<float, 3>;
using Sphere = Vector<float, 4>;

struct Hit {
  float Distance;
  int Index;
};

DEVICE float dot(Float3 A, Float3 B) {
  return fma(A.x, B.x, fma(A.y, B.y, A.z * B.z));
}
DEVICE Float3 normalize(Float3 V) {
  return V * (1 / __builtin_sqrtf(dot(V, V)));
}

[[clang::noinline]] DEVICE Hit trace(const Sphere *Spheres, int Count,
                                     Float3 From, Float3 Direction) {
  Hit Nearest = {1e30f, -1};
  for (int I = 0; I < Count; ++I) {
    Float3 ToCenter = Spheres[I].xyz - From;
    float Along = dot(ToCenter, Direction),
          Radius = 0.35f + 0.2f * Spheres[I].w;
    float Square = Along * Along - dot(ToCenter, ToCenter) + Radius * Radius;
    if (Square < 0)
      continue;
    if (float Distance = Along - __builtin_sqrtf(Square);
        Distance > 1e-3f && Distance < Nearest.Distance)
      Nearest = {Distance, I};
  }
  return Nearest;
}

KERNEL render(float *Image, const Sphere *Spheres, int Count) {
  int Row = blockY() * 4 + threadY();
  Float3 Eye = {0, 0, -4}, Light = {0.48f, 0.6f, -0.64f};
  Float3 Direction = normalize(Float3{threadX() - 7.5f, Row - 7.5f, 24});
  float Shade = 0;
  if (Hit First = trace(Spheres, Count, Eye, Direction); First.Index >= 0) {
    Float3 Point = Eye + Direction * First.Distance;
    Shade = 0.1f;
    if (trace(Spheres, Count, Point, Light).Index < 0)
      Shade +=
          max(0.f, dot(normalize(Point - Spheres[First.Index].xyz), Light));
  }
  Image[Row * 16 + threadX()] = Shade;
}

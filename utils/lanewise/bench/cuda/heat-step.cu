// A five-point stencil on rows of 128.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:2048:f32
// LAUNCH: --arg=zeros:2048 --arg=i32:128 --arg=f32:0.2
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:8389632:f32
// TIMING: --arg=zeros:8389632 --arg=i32:128 --arg=f32:0.2
// TOLERANCE: 1:f32:1e-5

#include "kernel.h"

KERNEL run(const float *__restrict__ Old, float *__restrict__ New, int Width,
           float Rate) {
  int I = (blockIdx.x + 1) * Width + threadIdx.x;
  float Around = Old[I - 1] + Old[I + 1] + Old[I - Width] + Old[I + Width];
  New[I] = Old[I] + Rate * (Around - 4 * Old[I]);
}

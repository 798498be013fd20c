// A 5x5 filter over a byte image, with a halo in shared memory and weights in
// constant memory.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=sharpen --grid=3,2 --block=16,16 --arg=zeros:1305
// LAUNCH: --arg=random:1305 --arg=i32:45 --arg=i32:29

#include "gpu.h"

CONSTANT i16 Weights[5][5] = {{-1, -4, -6, -4, -1},
                              {-4, -16, -24, -16, -4},
                              {-6, -24, 476, -24, -6},
                              {-4, -16, -24, -16, -4},
                              {-1, -4, -6, -4, -1}};

KERNEL sharpen(u8 *__restrict Out, const u8 *__restrict In, int Width,
               int Height) {
  SHARED u8 Tile[20][20];
  int Left = blockX() * 16, Top = blockY() * 16;
  for (int I = threadY() * 16 + threadX(); I < 400; I += 256)
    Tile[I / 20][I % 20] = In[clamp(Top + I / 20 - 2, 0, Height - 1) * Width +
                              clamp(Left + I % 20 - 2, 0, Width - 1)];
  barrier();
  int Sum = 128;
  for (int Y = 0; Y < 5; ++Y)
    for (int X = 0; X < 5; ++X)
      Sum += Weights[Y][X] * Tile[threadY() + Y][threadX() + X];
  if (Left + threadX() < Width && Top + threadY() < Height)
    Out[(Top + threadY()) * Width + Left + threadX()] = clamp(Sum >> 8, 0, 255);
}

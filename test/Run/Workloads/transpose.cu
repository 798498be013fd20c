// Transposes a matrix with ragged edges through a padded tile.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=transpose --grid=3,2 --block=32,8 --arg=zeros:14000
// LAUNCH: --arg=random:14000:f32 --arg=i32:70 --arg=i32:50

#include "gpu.h"

KERNEL transpose(float *__restrict Out, const float *__restrict In, int Width,
                 int Height) {
  SHARED float Tile[32][33];
  int Left = blockX() * 32, Top = blockY() * 32, X = threadX();
  for (int Step = 0; Step < 32; Step += 8)
    if (int Y = Step + threadY(); Left + X < Width && Top + Y < Height)
      Tile[Y][X] = In[(Top + Y) * Width + Left + X];
  barrier();
  for (int Step = 0; Step < 32; Step += 8)
    if (int Y = Step + threadY(); Top + X < Height && Left + Y < Width)
      Out[(Left + Y) * Height + Top + X] = Tile[X][Y];
}

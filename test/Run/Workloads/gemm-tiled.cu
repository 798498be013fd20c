// Matrix product of floats: tiles in shared memory, 4x4 results a thread.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=gemm --grid=2,2 --block=8,8 --arg=zeros:16384
// LAUNCH: --arg=random:12288:f32 --arg=random:12288:f32 --arg=i32:64
// LAUNCH: --arg=i32:48 --arg=f32:0.75

#include "gpu.h"

constexpr int Tile = 32, Depth = 8;

KERNEL gemm(float *__restrict C, const float *__restrict A,
            const float *__restrict B, int N, int K, float Alpha) {
  SHARED float TileA[Depth][Tile + 1], TileB[Depth][Tile];
  int Thread = threadY() * 8 + threadX();
  int Row = blockY() * Tile, Column = blockX() * Tile;
  float Sum[4][4] = {};
  for (int Start = 0; Start < K; Start += Depth) {
    for (int Part = 0; Part < Tile * Depth; Part += 64) {
      int I = Part + Thread;
      TileA[I % Depth][I / Depth] =
          A[(Row + I / Depth) * K + Start + I % Depth];
      TileB[I / Tile][I % Tile] = B[(Start + I / Tile) * N + Column + I % Tile];
    }
    barrier();
    for (int D = 0; D < Depth; ++D)
      for (int Y = 0; Y < 4; ++Y)
        for (int X = 0; X < 4; ++X)
          Sum[Y][X] = fma(TileA[D][threadY() * 4 + Y],
                          TileB[D][threadX() * 4 + X], Sum[Y][X]);
    barrier();
  }
  for (int Y = 0; Y < 4; ++Y)
    for (int X = 0; X < 4; ++X)
      C[(Row + threadY() * 4 + Y) * N + Column + threadX() * 4 + X] =
          Alpha * Sum[Y][X];
}

// Matrix-vector product, one wave a row, with 128-bit loads.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=gemv --grid=6 --block=128 --arg=random:120:f32
// LAUNCH: --arg=random:48000:f32 --arg=random:1600:f32 --arg=i32:30
// LAUNCH: --arg=i32:100 --arg=f32:0.5

#include "gpu.h"

using Float4 = Vector<float, 4>;

KERNEL gemv(float *Y, const Float4 *__restrict A, const Float4 *__restrict X,
            int Rows, int Quads, float Beta) {
  constexpr int RowsPerBlock = 5;
  int End = min(Rows, (blockX() + 1) * RowsPerBlock);
  for (int Row = blockX() * RowsPerBlock + wave(); Row < End;
       Row += 128 / WaveSize) {
    Float4 Sum = 0;
    for (int I = lane(); I < Quads; I += WaveSize)
      Sum = fma(A[Row * Quads + I], X[I], Sum);
    float Total = waveReduce((Sum.x + Sum.y) + (Sum.z + Sum.w), add<float>);
    if (lane() == 0)
      Y[Row] = fma(Beta, Y[Row], Total);
  }
}

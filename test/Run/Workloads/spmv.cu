// Sparse matrix-vector product, with rows of different lengths.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=multiply --grid=2 --block=128 --arg=zeros:1000
// LAUNCH: --arg=random:250 --arg=random:8000 --arg=random:16000:f32
// LAUNCH: --arg=random:1204:f32 --arg=i32:250 --arg=i32:301

#include "gpu.h"

KERNEL multiply(float *__restrict Y, const u8 *Lengths, const u16 *Columns,
                const float *Values, const float *X, int Rows, u32 Width) {
  int Row = globalX();
  if (Row >= Rows)
    return;
  float Sum = 0;
  for (int I = 0, Length = Lengths[Row] % 17; I < Length; ++I)
    Sum = fma(Values[I * Rows + Row], X[Columns[I * Rows + Row] % Width], Sum);
  Y[Row] = Sum;
}

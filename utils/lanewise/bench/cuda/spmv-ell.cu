// A sparse matrix with a fixed number of entries a row, times a vector.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:8192:below256
// LAUNCH: --arg=random:8192:f32 --arg=random:1024:f32 --arg=zeros:1024
// LAUNCH: --arg=i32:256
// TIMING: --kernel=run --grid=16384 --block=128
// TIMING: --arg=random:67108864:below2097152 --arg=random:67108864:f32
// TIMING: --arg=random:8388608:f32 --arg=zeros:8388608 --arg=i32:2097152
// TOLERANCE: 3:f32:1e-5

#include "kernel.h"

KERNEL run(const int *__restrict__ Columns, const float *__restrict__ Entries,
           const float *__restrict__ X, float *__restrict__ Y, int Rows) {
  int Row = threadNumber();
  float Sum = 0;
  for (int I = 0; I < 8; ++I)
    Sum += Entries[I * Rows + Row] * X[Columns[I * Rows + Row]];
  Y[Row] = Sum;
}

// The eight largest values of each column, by insertion into a private array.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=top --grid=2 --block=64 --arg=zeros:4096 --arg=zeros:4096
// LAUNCH: --arg=random:20480:f32 --arg=i32:40

#include "gpu.h"

constexpr int K = 8, Columns = 128;

KERNEL top(float *Values, int *Rows, const float *__restrict In, int Count) {
  struct {
    float Value;
    int Row;
  } Best[K];
  int Size = 0;
  for (int Row = 0; Row < Count; ++Row) {
    float Value = In[Row * Columns + globalX()];
    if (Size == K && Value <= Best[K - 1].Value)
      continue;
    int At = Size < K ? Size++ : K - 1;
    for (; At > 0 && Best[At - 1].Value < Value; --At)
      Best[At] = Best[At - 1];
    Best[At] = {Value, Row};
  }
  for (int I = 0; I < Size; ++I) {
    Values[globalX() * K + I] = Best[I].Value;
    Rows[globalX() * K + I] = Best[I].Row;
  }
}

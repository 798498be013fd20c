// Merge sort in dynamic shared memory: each key finds its place in the
// neighbouring run by binary search.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=sort --grid=2 --block=64 --shared=3200 --arg=random:3200
// LAUNCH: --arg=i32:200

#include "gpu.h"

extern SHARED i64 Buffers[];

/// Counts the keys that go before Key, which wins ties if it is on the left.
DEVICE int countBefore(const i64 *Run, int Size, i64 Key, bool IsLeft) {
  int Low = 0, High = Size;
  while (Low < High) {
    int Middle = (Low + High) / 2;
    if (IsLeft ? Run[Middle] < Key : Run[Middle] <= Key)
      Low = Middle + 1;
    else
      High = Middle;
  }
  return Low;
}

KERNEL sort(i64 *Keys, int Count) {
  Keys += blockX() * Count;
  i64 *From = Buffers, *To = Buffers + Count;
  for (int I = threadX(); I < Count; I += 64)
    From[I] = Keys[I];
  barrier();
  for (int Width = 1; Width < Count; Width *= 2) {
    for (int I = threadX(); I < Count; I += 64) {
      int Other = min((I & -Width) ^ Width, Count);
      int Before = countBefore(From + Other, min(Width, Count - Other), From[I],
                               !(I & Width));
      To[(I & -2 * Width) + (I & (Width - 1)) + Before] = From[I];
    }
    barrier();
    i64 *Merged = To;
    To = From;
    From = Merged;
  }
  for (int I = threadX(); I < Count; I += 64)
    Keys[I] = From[I];
}

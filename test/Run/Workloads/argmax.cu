// The first largest element: a tree in shared memory, then a 64-bit atomic.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=argmax --grid=5 --block=128 --arg=zeros:8
// LAUNCH: --arg=random:20000:f32 --arg=i32:5000

#include "gpu.h"

/// Maps floats to integers in the same order.
DEVICE u32 orderedBits(float X) {
  u32 Bits = __builtin_bit_cast(u32, X);
  return Bits ^ (Bits >> 31 ? ~0u : 1u << 31);
}

KERNEL argmax(u64 *Result, const float *__restrict In, int Count) {
  SHARED u64 Best[128];
  u64 Key = 0;
  int End = min(Count, (blockX() + 1) * 1024);
  for (int I = blockX() * 1024 + threadX(); I < End; I += 128)
    Key = max(Key, u64(orderedBits(In[I])) << 32 | ~u32(I));
  Best[threadX()] = Key;
  for (int Half = 64; Half; Half /= 2) {
    barrier();
    if (threadX() < Half)
      Best[threadX()] = max(Best[threadX()], Best[threadX() + Half]);
  }
  if (threadX() == 0)
    __scoped_atomic_fetch_max(Result, Best[0], __ATOMIC_RELAXED,
                              __MEMORY_SCOPE_DEVICE);
}

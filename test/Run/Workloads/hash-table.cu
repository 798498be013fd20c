// Counts how often each key occurs, in a table with linear probing. The slots
// depend on the order of threads; the counts do not.
// RUN: %{check-workload} %s --unordered
// LAUNCH: --kernel=count --grid=2 --block=256 --arg=zeros:2048 --arg=random:512

#include "gpu.h"

constexpr u32 Slots = 256;

DEVICE u32 hash(u64 Key) {
  Key = (Key ^ Key >> 30) * 0xbf58476d1ce4e5b9;
  Key = (Key ^ Key >> 27) * 0x94d049bb133111eb;
  return Key ^ Key >> 31;
}

KERNEL count(u32 *Out, const u8 *In) {
  SHARED u32 Keys[Slots], Counts[Slots];
  Keys[threadX()] = Counts[threadX()] = 0;
  barrier();
  u32 Key = In[globalX()] + 1, Slot = hash(Key) % Slots;
  for (;; Slot = (Slot + 1) % Slots) {
    u32 Found = 0;
    if (__scoped_atomic_compare_exchange_n(&Keys[Slot], &Found, Key, false,
                                           __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                           __MEMORY_SCOPE_WRKGRP) ||
        Found == Key)
      break;
  }
  atomicAdd(&Counts[Slot], 1u);
  barrier();
  Out[globalX()] = Counts[Slot];
}

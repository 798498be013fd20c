//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the workloads need of HIP and CUDA, over compiler builtins alone. All
// the arithmetic is correctly rounded, so the host gives the same bits.
//
//===----------------------------------------------------------------------===//

#ifndef LANEWISE_TEST_RUN_WORKLOADS_GPU_H
#define LANEWISE_TEST_RUN_WORKLOADS_GPU_H

#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE static __attribute__((device))
#define SHARED __attribute__((shared))
#define CONSTANT static __attribute__((constant))

using i8 = signed char;
using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using f16 = _Float16;
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));

#ifdef __AMDGPU__
#define WORK_ITEM(NAME, AMDGPU, NVPTX)                                         \
  DEVICE int NAME() { return __builtin_amdgcn_##AMDGPU(); }
#ifdef __GFX9__
constexpr int WaveSize = 64;
using LaneMask = u64;
DEVICE LaneMask ballot(bool Vote) { return __builtin_amdgcn_ballot_w64(Vote); }
#else
constexpr int WaveSize = 32;
using LaneMask = u32;
DEVICE LaneMask ballot(bool Vote) { return __builtin_amdgcn_ballot_w32(Vote); }
#endif
DEVICE int readLane(int Value, int Lane) {
  return __builtin_amdgcn_ds_bpermute(Lane * 4, Value);
}
DEVICE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#else
#define WORK_ITEM(NAME, AMDGPU, NVPTX)                                         \
  DEVICE int NAME() { return __nvvm_read_ptx_sreg_##NVPTX(); }
constexpr int WaveSize = 32;
using LaneMask = u32;
DEVICE LaneMask ballot(bool Vote) { return __nvvm_vote_ballot_sync(~0u, Vote); }
DEVICE int readLane(int Value, int Lane) {
  return __nvvm_shfl_sync_idx_i32(~0u, Value, Lane, WaveSize - 1);
}
DEVICE void barrier() { __syncthreads(); }
#endif

WORK_ITEM(threadX, workitem_id_x, tid_x)
WORK_ITEM(threadY, workitem_id_y, tid_y)
WORK_ITEM(blockX, workgroup_id_x, ctaid_x)
WORK_ITEM(blockY, workgroup_id_y, ctaid_y)
WORK_ITEM(blockZ, workgroup_id_z, ctaid_z)
WORK_ITEM(blockSizeX, workgroup_size_x, ntid_x)

DEVICE int globalX() { return blockX() * blockSizeX() + threadX(); }
DEVICE int lane() { return threadX() % WaveSize; }
DEVICE int wave() { return threadX() / WaveSize; }

template <class T> DEVICE T min(T A, T B) { return B < A ? B : A; }
template <class T> DEVICE T max(T A, T B) { return A < B ? B : A; }
template <class T> DEVICE T clamp(T X, T Low, T High) {
  return min(max(X, Low), High);
}
template <class T> DEVICE T add(T A, T B) { return A + B; }
template <class T> DEVICE T fma(T A, T B, T C) {
  return __builtin_elementwise_fma(A, B, C);
}

template <class T> DEVICE T atomicAdd(T *Address, T Value) {
  return __scoped_atomic_fetch_add(Address, Value, __ATOMIC_RELAXED,
                                   __MEMORY_SCOPE_DEVICE);
}

/// Returns the value that another lane holds. The whole wave must call it.
template <class T> DEVICE T shuffle(T Value, int Lane) {
  return __builtin_bit_cast(T, readLane(__builtin_bit_cast(int, Value), Lane));
}

/// Combines the values of each aligned group of Width lanes.
template <int Width = WaveSize, class T>
DEVICE T waveReduce(T Value, T Combine(T, T)) {
  for (int Distance = Width / 2; Distance; Distance /= 2)
    Value = Combine(Value, shuffle(Value, lane() ^ Distance));
  return Value;
}

/// Combines the values of a one-dimensional block, for every thread.
template <int Threads, class T> DEVICE T blockReduce(T Value, T Combine(T, T)) {
  SHARED T Partial[Threads / WaveSize];
  Value = waveReduce(Value, Combine);
  if (lane() == 0)
    Partial[wave()] = Value;
  barrier();
  Value = Partial[0];
  for (int Wave = 1; Wave < Threads / WaveSize; ++Wave)
    Value = Combine(Value, Partial[Wave]);
  barrier();
  return Value;
}

/// Returns how many earlier threads of the block vote true, and sets Total.
template <int Threads> DEVICE int blockRank(bool Vote, int &Total) {
  SHARED int Counts[Threads / WaveSize];
  LaneMask Votes = ballot(Vote);
  if (lane() == 0)
    Counts[wave()] = __builtin_popcountg(Votes);
  barrier();
  int Rank = __builtin_popcountg(Votes & ((LaneMask(1) << lane()) - 1));
  Total = 0;
  for (int Wave = 0; Wave < Threads / WaveSize; ++Wave) {
    Rank += Wave < wave() ? Counts[Wave] : 0;
    Total += Counts[Wave];
  }
  barrier();
  return Rank;
}

/// e to the power X, to about five digits.
DEVICE float exp(float X) {
  float Power = clamp(X * 1.44269504f, -100.f, 100.f);
  float Whole = __builtin_rintf(Power), Part = (Power - Whole) * 0.69314718f;
  float Series = 1;
  for (int Term = 5; Term; --Term)
    Series = fma(Series, Part * (1.f / Term), 1.f);
  return Series * __builtin_bit_cast(float, (int(Whole) + 127) << 23);
}

#endif

// More loads than fit in registers: several are in flight, at full occupancy.

// DEFINE: %{clang} = clang -O3 --target=amdgcn-amd-amdhsa -mcpu=gfx942 \
// DEFINE:   -nogpulib -S %s -Rpass=lanewise-second-schedule
// RUN: %{clang} -o %t 2>&1 | FileCheck %s --check-prefix=APPLIED
// RUN: FileCheck %s < %t
// APPLIED: reordered
// CHECK-COUNT-20: s_waitcnt vmcnt({{[3-9]|1[0-9]}})
// CHECK: Occupancy: 8

// A user's own scheduling stands.
// RUN: %{clang} -o %t -mllvm -amdgpu-sched-strategy=max-ilp 2>&1 | count 0
// RUN: %{clang} -o %t -DDIRECTED 2>&1 | count 0

kernel void sum(global float4 *p, int stride) {
  p += __builtin_amdgcn_workitem_id_x();
  float4 total = 0;
#pragma unroll
  for (int i = 0; i < 64; ++i)
    total += p[i * stride];
#ifdef DIRECTED
  __builtin_amdgcn_sched_group_barrier(0x20, 1, 0);
#endif
  *p = total;
}

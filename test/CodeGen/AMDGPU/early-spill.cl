// Ranges are spilled without a search only where more than 512 are live, and
// more than twice as many as fit.

// DEFINE: %{flags} =
// DEFINE: %{check} = clang --target=amdgcn-amd-amdhsa -nogpulib -O2 %{flags} \
// DEFINE:   -S -emit-llvm %s -o %t.ll && llc %t.ll -verify-machineinstrs \
// DEFINE:   -pass-remarks=early-spill -filetype=null 2>&1 | FileCheck %s \
// DEFINE:   --allow-empty
// DEFINE: %{execute} = %{utils}/fuzz compare %t.ll --lazy-stock --block=2 \
// DEFINE:   --arg=random:8192

// REDEFINE: %{flags} = -mcpu=gfx1100 -DLIVE=600 -DREGISTERS=64
// RUN: %{check} --check-prefix=EARLY
// RUN: %{execute} --gpu=gfx1100
// REDEFINE: %{flags} = -mcpu=gfx942 -DLIVE=600 -DREGISTERS=64
// RUN: %{check} --check-prefix=EARLY
// RUN: %{execute} --gpu=gfx942
// EARLY: spilled values without a search

// REDEFINE: %{flags} = -mcpu=gfx1100 -DLIVE=400 -DREGISTERS=64
// RUN: %{check} --check-prefix=SEARCH
// REDEFINE: %{flags} = -mcpu=gfx942 -DLIVE=560 -DREGISTERS=256 -DAGPRS
// RUN: %{check} --check-prefix=SEARCH
// RUN: %{execute} --gpu=gfx942
// SEARCH-NOT: without a search

__attribute__((amdgpu_num_vgpr(REGISTERS),
               reqd_work_group_size(2, 1, 1))) kernel void
k(global volatile unsigned *Data) {
  Data += __builtin_amdgcn_workitem_id_x() * 1024;
#ifdef AGPRS
  // This makes twice as many registers usable.
  __asm volatile("" ::"a"(0));
#endif
  unsigned Values[LIVE];
#pragma unroll
  for (int I = 0; I < LIVE; ++I)
    Values[I] = Data[I];
#pragma unroll
  for (int I = 0; I < LIVE; ++I)
    Data[I] = Values[LIVE - 1 - I] * 3 + Values[LIVE - 1 - I / 2];
}

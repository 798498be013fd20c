// RUN: %link(gfx90a)
// DEFINE: %{run} = llvm-gpu-run %t --arg=zeros:64
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

.include "kernel.inc"

.macro start name
  kernel \name, lds=512
  s_load_dwordx2 s[4:5], s[0:1], 0
  s_waitcnt lgkmcnt(0)
.endm

// The wait covers the first load only.
// RUN: not %{run} --kernel=vector %{check}=VECTOR
// VECTOR: v2 is read before vmcnt covers 'global_load_dword v2, v0, s[4:5]' at vector+0x14
// VECTOR-NEXT: v_mov_b32_e32 v4, v2
start vector
  global_load_dword v1, v0, s[4:5]
  global_load_dword v2, v0, s[4:5]
  s_waitcnt vmcnt(1)
  v_mov_b32 v3, v1
  v_mov_b32 v4, v2

// Scalar loads return in any order, and so say nothing about LDS either.
// RUN: not %{run} --kernel=scalar %{check}=SCALAR
// SCALAR: s8 is read before lgkmcnt covers 's_load_dword s8
start scalar
  s_load_dword s8, s[4:5], 0
  s_load_dword s9, s[4:5], 0
  s_waitcnt lgkmcnt(1)
  s_mov_b32 s2, s8

// RUN: not %{run} --kernel=mixed %{check}=MIXED
// MIXED: v1 is read before lgkmcnt covers 'ds_read_b32
start mixed
  ds_read_b32 v1, v0
  s_load_dword s8, s[4:5], 0
  s_waitcnt lgkmcnt(1)
  v_mov_b32 v2, v1

// RUN: not %{run} --kernel=overwrite %{check}=OVERWRITE
// OVERWRITE: v1 is overwritten before vmcnt covers
start overwrite
  global_load_dword v1, v0, s[4:5]
  v_mov_b32 v1, 0

// RUN: not %{run} --kernel=flat %{check}=FLAT
// FLAT: v1 is read before lgkmcnt covers 'flat_load_dword
start flat
  s_mov_b64 s[2:3], src_shared_base
  v_mov_b32 v1, s3
  flat_load_dword v1, v[0:1]
  s_waitcnt vmcnt(0)
  v_mov_b32 v2, v1

// RUN: not %{run} --kernel=to_lds %{check}=TO-LDS
// TO-LDS: LDS offset 0 is used before vmcnt covers 'global_load_dword {{.*}} lds'
start to_lds
  s_mov_b32 m0, 0
  s_nop 0
  global_load_dword v0, s[4:5] lds
  ds_read_b32 v1, v0 offset:4
  ds_read_b32 v2, v0

// These two are right on gfx9, where stores count with loads and loads write in
// order.
// RUN: %{run} --kernel=store_counts
// RUN: %{run} --kernel=load_over_load
start store_counts
  global_load_dword v1, v0, s[4:5]
  global_store_dword v0, v0, s[4:5]
  s_waitcnt vmcnt(1)
  v_mov_b32 v2, v1
  s_endpgm

start load_over_load
  global_load_dword v1, v0, s[4:5]
  global_load_dword v1, v0, s[4:5]
  s_endpgm

// RUN: %link(gfx1201)
// DEFINE: %{run} = not llvm-gpu-run %t --arg=zeros:64
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

.include "kernel.inc"

.macro start name
  kernel \name, lds=4
  s_load_b64 s[4:5], s[0:1], 0
  s_wait_kmcnt 0
  global_load_b32 v1, v0, s[4:5]
.endm

// RUN: %{run} --kernel=stores_count_apart %{check}=STORE
// STORE: v1 is read before loadcnt covers
start stores_count_apart
  global_store_b32 v0, v0, s[4:5]
  s_wait_loadcnt 1
  v_mov_b32 v2, v1

// RUN: %{run} --kernel=loads_write_in_any_order %{check}=ORDER
// ORDER: v1 is overwritten before loadcnt covers
start loads_write_in_any_order
  global_load_b32 v1, v0, s[4:5] offset:4

// RUN: %{run} --kernel=scalar_counts_apart %{check}=SCALAR
// SCALAR: s8 is read before kmcnt covers
start scalar_counts_apart
  s_load_b32 s8, s[4:5], 0
  ds_load_b32 v2, v0
  s_wait_loadcnt_dscnt 0
  v_add3_u32 v3, v1, v2, s8

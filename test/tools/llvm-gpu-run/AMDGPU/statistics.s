// RUN: %link(gfx1100)
// DEFINE: %{check} = --stats | FileCheck %s --check-prefix

.include "kernel.inc"

// Lanes 128 bytes apart need a transaction each, and share one bank.
// RUN: llvm-gpu-run %t --kernel=strided --block=32 --arg=zeros:4096 %{check}=STRIDED
// STRIDED-DAG: "lane_operations":99
// STRIDED-DAG: "memory_transactions":33
// STRIDED-DAG: "bank_conflicts":31
kernel strided, lds=4096
  s_load_b64 s[4:5], s[0:1], 0
  v_lshlrev_b32 v1, 7, v0
  s_waitcnt lgkmcnt(0)
  global_store_b32 v1, v0, s[4:5]
  ds_store_b32 v1, v0
  s_endpgm

// 1 to issue the load, 40 for its result, 1 for the wait and 4 for the end.
// RUN: llvm-gpu-run %t --kernel=waits %{check}=WAITS
// WAITS: "cycles":46,
kernel waits, lds=4
  ds_load_b32 v1, v0
  s_waitcnt lgkmcnt(0)
  s_endpgm

// The no-op's 10 cycles pass while the load is in flight.
// RUN: llvm-gpu-run %t --kernel=overlaps %{check}=WAITS
kernel overlaps, lds=4
  ds_load_b32 v1, v0
  s_nop 9
  s_waitcnt lgkmcnt(0)
  s_endpgm

// A dependency costs 4 cycles, whether it is real, announced or both.
// RUN: llvm-gpu-run %t --kernel=independent %{check}=FAST
// RUN: llvm-gpu-run %t --kernel=dependent %{check}=SLOW
// RUN: llvm-gpu-run %t --kernel=announced %{check}=SLOW
// RUN: llvm-gpu-run %t --kernel=needless %{check}=SLOW
// FAST: "cycles":6,
// SLOW: "cycles":10,
.macro pair name, source, hint
  kernel \name
  v_mov_b32 v1, v0
  \hint
  v_mov_b32 v2, \source
  s_endpgm
.endm
pair independent, v0
pair dependent, v1
pair announced, v1, "s_delay_alu instid0(VALU_DEP_1)"
pair needless, v0, "s_delay_alu instid0(VALU_DEP_1)"

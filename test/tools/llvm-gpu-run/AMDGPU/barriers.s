// RUN: %link(gfx1201)
// DEFINE: %{run} = llvm-gpu-run %t --block=64
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

.include "kernel.inc"

.macro if_second_wave label
  v_readfirstlane_b32 s2, v0
  s_cmp_eq_u32 s2, 32
  s_cbranch_scc1 \label
.endm

// The first wave sees what the second wrote, and does not wait for it again
// once it has ended.
// RUN: %{run} --kernel=exchange %check-results
// CHECK: v8 = 0x3f
kernel exchange, lds=4
  v_mov_b32 v1, 0
  ds_store_b32 v1, v0
  s_wait_dscnt 0
  s_barrier_signal -1
  s_barrier_wait -1
  if_second_wave .Lend
  s_barrier_signal -1
  s_barrier_wait -1
  ds_load_b32 v8, v1
.Lend:
  s_endpgm

// RUN: not %{run} --kernel=no_signal %{check}=SIGNAL
// SIGNAL: deadlock: wave 1 waits for a barrier that it has not signalled
kernel no_signal
  if_second_wave .Lwait
  s_barrier_signal -1
.Lwait:
  s_barrier_wait -1
  s_endpgm

// RUN: not %{run} --kernel=spin %{check}=SPIN
// SPIN: deadlock: wave 1 never reaches the barrier: it spins at spin+0x
// SPIN-NEXT: s_barrier_wait
kernel spin, lds=4
  v_mov_b32 v1, 0
  if_second_wave .Lspin
  s_barrier_signal -1
  s_barrier_wait -1
  ds_store_b32 v1, v1
  s_endpgm
.Lspin:
  ds_load_b32 v2, v1
  s_wait_dscnt 0
  v_cmp_ne_u32 vcc_lo, 0, v2
  s_cbranch_vccnz .Lspin
  s_endpgm

// A wave that spins lets the others run.
// RUN: %{run} --kernel=hand_over
kernel hand_over, lds=4
  v_mov_b32 v1, 0
  if_second_wave .Lrelease
  s_branch .Lspin
.Lrelease:
  ds_store_b32 v1, v1
  s_endpgm

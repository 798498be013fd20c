// RUN: %link(gfx1030)
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

.include "kernel.inc"

// RUN: not llvm-gpu-run %t --kernel=unknown %{check}=UNKNOWN
// UNKNOWN: unsupported: v_cubeid_f32 is not implemented
// UNKNOWN-NEXT: at unknown+0x0: v_cubeid_f32 v0, v0, v0, v0
kernel unknown
  v_cubeid_f32 v0, v0, v0, v0
  image_load v0, v0, s[0:7] dmask:1 dim:SQ_RSRC_IMG_1D
  s_endpgm
.size unknown, . - unknown

// RUN: not llvm-gpu-run %t --kernel=invalid %{check}=INVALID
// INVALID: <invalid encoding> is not implemented
// INVALID-NEXT: .long 0xffffffff
kernel invalid
  .long 0xffffffff

// SDWA with a reserved selector.
// RUN: not llvm-gpu-run %t --kernel=reserved %{check}=RESERVED
// RESERVED: <invalid encoding> is not implemented
kernel reserved
  .long 0x7e0a6af9, 0x00070601

// RUN: not llvm-gpu-run %t --kernel=trap %{check}=TRAP
// TRAP: the kernel trapped
// TRAP-NEXT: s_trap 2
kernel trap
  s_trap 3
  s_trap 2

// RUN: not llvm-gpu-run %t --kernel=endless --max-steps=100000 %{check}=ENDLESS
// ENDLESS: step limit: {{.*}} 100000 steps
kernel endless
  s_branch endless

// Only the first kernel has a size.
// RUN: llvm-gpu-run %t --coverage %{check}=COVERAGE
// COVERAGE: implemented: 1
// COVERAGE-NEXT: unimplemented: 1
// COVERAGE-NEXT: image: 1
// COVERAGE: 1 v_cubeid_f32

// RUN: %link(gfx942) && llvm-gpu-run %t --arg=words:0x87654321,2,3,4,5,6,7,8 \
// RUN:   %check-results --check-prefixes=CHECK,ECC
// RUN: %link(gfx1100) && llvm-gpu-run %t --arg=words:0x87654321,2,3,4,5,6,7,8 \
// RUN:   %check-results --check-prefixes=CHECK,GFX11

.include "kernel.inc"

.macro wait instruction:vararg
  \instruction
  s_waitcnt 0
.endm

// The bit that makes an atomic return the old value.
.macro returning instruction:vararg
  .if .amdgcn.gfx_generation_number == 9
    wait \instruction sc0
  .else
    wait \instruction glc
  .endif
.endm

kernel k, lds=1024, scratch=16
  wait s_load_dwordx2 s[4:5], s[0:1], 0
  s_mov_b32 s2, 8
  wait s_load_dwordx2 s[8:9], s[4:5], s2 offset:4   // CHECK: s8 = 0x4
                                                    // CHECK: s9 = 0x5

  v_mov_b32 v1, 8
  wait global_load_sbyte v8, v1, s[4:5] offset:-5   // CHECK: v8 = 0xffffff87
  // With error correction, a 16-bit load zeroes the other half.
  wait global_load_short_d16_hi v8, v0, s[4:5]      // ECC: v8 = 0x43210000
                                                    // GFX11: v8 = 0x4321ff87
  global_store_byte_d16_hi v1, v8, s[4:5] offset:1
  wait global_load_dword v8, v1, s[4:5]             // CHECK: v8 = 0x2103

  v_mov_b32 v2, 9
  v_mov_b32 v3, 2
  returning global_atomic_cmpswap v8, v0, v[2:3], s[4:5] offset:4 // CHECK: v8 = 0x2
  returning global_atomic_inc v8, v0, v2, s[4:5] offset:4         // CHECK: v8 = 0x9
  wait global_load_dword v8, v0, s[4:5] offset:4    // CHECK: v8 = 0x0

  ds_write2_b32 v1, v2, v3 offset0:1 offset1:62
  wait ds_read2st64_b32 v[8:9], v0 offset0:1        // CHECK: v8 = 0x2
                                                    // CHECK: v9 = 0xcdcdcdcd
  wait ds_max_rtn_i32 v8, v0, v3                    // CHECK: v8 = 0xcdcdcdcd
  // gfx11 exchanged the two operands.
.if .amdgcn.gfx_generation_number == 9
  ds_cmpst_b32 v0, v3, v1
.else
  ds_cmpstore_b32 v0, v1, v3
.endif
  wait ds_read_u8 v8, v0                            // CHECK: v8 = 0x8

  // Flat addresses reach LDS and scratch through their apertures.
  scratch_store_dwordx2 v1, v[2:3], off
  v_mov_b32 v4, 12
  s_mov_b64 s[2:3], src_shared_base
  v_mov_b32 v5, s3
  wait flat_load_dword v8, v[4:5]                   // CHECK: v8 = 0x9
  s_mov_b64 s[2:3], src_private_base
  v_mov_b32 v5, s3
  wait flat_load_dword v8, v[4:5]                   // CHECK: v8 = 0x2

  // Past the 20 bytes of this buffer, reads are zero and writes are dropped.
  s_mov_b32 s6, 20
  s_mov_b32 s7, 0x30020000
  wait buffer_load_dwordx2 v[8:9], v1, s[4:7], 0 offen offset:8 // CHECK: v8 = 0x5
                                                    // CHECK: v9 = 0x0
  buffer_store_dword v2, off, s[4:7], 0 offset:20
  wait global_load_dword v8, v0, s[4:5] offset:20   // CHECK: v8 = 0x6
  wait s_buffer_load_dwordx2 s[8:9], s[4:7], 16     // CHECK: s8 = 0x5
                                                    // CHECK: s9 = 0x0
  // Records of 8 bytes.
  s_bitset1_b32 s5, 19
  s_mov_b32 s7, 0x10020000
  wait buffer_load_dword v8, v3, s[4:7], 0 idxen offset:4 // CHECK: v8 = 0x6

.if .amdgcn.gfx_generation_number == 9
  // The offset moves the LDS address too.
  s_bitset0_b32 s5, 19
  s_mov_b32 m0, 64
  s_nop 0
  wait global_load_lds_dword v0, s[4:5] offset:28
  wait ds_read_b32 v8, v0 offset:92                 // ECC: v8 = 0x8
.endif
  s_endpgm

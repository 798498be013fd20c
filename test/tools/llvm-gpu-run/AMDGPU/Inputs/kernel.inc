// A descriptor cannot hold conditions, so the directives that only some GPUs
// have come as arguments.
.macro descriptor name, vgprs, sgprs, lds, scratch, first, second
  .rodata
  .p2align 6
  .amdhsa_kernel \name
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_next_free_vgpr \vgprs
    .amdhsa_next_free_sgpr \sgprs
    .amdhsa_group_segment_fixed_size \lds
    .amdhsa_private_segment_fixed_size \scratch
    .amdhsa_float_denorm_mode_32 3
    \first
    \second
  .end_amdhsa_kernel
.endm

// Starts a kernel that has the address of its arguments in s[0:1]. On CDNA,
// half of its vector registers are accumulators.
.macro kernel name, vgprs=64, sgprs=32, lds=0, scratch=0, ieee=1
  .if .amdgcn.gfx_generation_number == 9
    descriptor \name, \vgprs, \sgprs, \lds, \scratch, ".amdhsa_ieee_mode \ieee", ".amdhsa_accum_offset \vgprs / 2"
  .elseif .amdgcn.gfx_generation_number < 12
    descriptor \name, \vgprs, \sgprs, \lds, \scratch, ".amdhsa_ieee_mode \ieee"
  .else
    descriptor \name, \vgprs, \sgprs, \lds, \scratch
  .endif
  .text
  .p2align 8
  .globl \name
  .protected \name
  .type \name,@function
\name:
.endm

// Copies one lane of a register to s8, however it was written.
.macro peek register, lane
  s_nop 15
  s_nop 15
  v_readlane_b32 s8, \register, \lane
.endm

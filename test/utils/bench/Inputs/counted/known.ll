; The assembly fixes the counts, whichever compiler is used.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @known() #0 {
  call void asm sideeffect "
    global_load_b32 v0, v[0:1], off
    ds_load_b32 v1, v1
    ds_bpermute_b32 v2, v2, v2
    s_waitcnt vmcnt(0)
  a_label_that_is_no_function:
    s_nop 3
    s_clause 0x1
    s_delay_alu instid0(VALU_DEP_1)
    buffer_gl0_inv
    v_mov_b32 v2, 0x12345", "~{v119}"()
  unreachable
}

@tile = addrspace(3) global [32768 x i8] poison

define amdgpu_kernel void @limited_by_lds() #0 {
  call void asm sideeffect "s_mov_b32 s0, $0", "s"(ptr addrspace(3) @tile)
  unreachable
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,128" }

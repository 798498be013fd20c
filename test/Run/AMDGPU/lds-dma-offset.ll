; The offset field moves the LDS address along with the global one.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x801,0xaaaa0001,0xbbbb0002 --print=0
; RUN: %run(gfx90a) %{launch} | FileCheck %s
; RUN: %run(gfx942) %{launch} | FileCheck %s
; CHECK: 0xaaaa0001

@stage = internal addrspace(3) global [128 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %base = getelementptr i32, ptr addrspace(1) %in, i32 %a
  %g0 = getelementptr i8, ptr addrspace(1) %base, i64 -8192
  %g1 = getelementptr i8, ptr addrspace(1) %base, i64 -8188
  %l0 = getelementptr i8, ptr addrspace(3) @stage, i32 16
  %l1 = getelementptr i8, ptr addrspace(3) @stage, i32 32
  store volatile <4 x i32> splat (i32 7), ptr addrspace(3) %l0, align 16
  fence syncscope("workgroup") seq_cst
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %g0, ptr addrspace(3) %l0, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %g1, ptr addrspace(3) %l1, i32 4, i32 0, i32 0)
  fence syncscope("workgroup") seq_cst
  %r = load i32, ptr addrspace(3) %l0, align 4
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}

; A bfloat converts to i1.

; DEFINE: %{launch} = --block=3 --arg=zeros:12 --arg=words:0x0,0x3f80,0x3f00
; RUN: %compare %{launch} --gpu=gfx942,gfx1100

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa

  %bits = trunc i32 %a to i16
  %x = bitcast i16 %bits to bfloat
  %t = fptoui bfloat %x to i1
  %r0 = zext i1 %t to i32

  %o0 = getelementptr [1 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  ret void
}

; A guarded ctlz counts within its own width.

; DEFINE: %{launch} = --block=4 --arg=zeros:16 --arg=words:0x0,0x1,0x13,0x80
; RUN: %compare %{launch} --gpu=gfx942,gfx1030,gfx1100,gfx1201

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa

  %x = trunc i32 %a to i8
  %zeros = call i8 @llvm.ctlz(i8 %x, i1 true)
  %none = icmp eq i8 %x, 0
  %count = select i1 %none, i8 -1, i8 %zeros
  %r0 = zext i8 %count to i32

  %o0 = getelementptr [1 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  ret void
}

; A vector whose lanes do not divide a dword can be live across blocks.

; RUN: %compare --gpu=gfx950,gfx1100 --block=1 --arg=zeros:16 --arg=words:1,2,3,4

define amdgpu_kernel void @k(ptr addrspace(1) %outs, ptr addrspace(1) %ins) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr i32, ptr addrspace(1) %ins, i32 %id
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %id
  %a = load <4 x i32>, ptr addrspace(1) %in
  %t = trunc <4 x i32> %a to <4 x i7>
  br label %l
l:
  %p = phi <4 x i7> [%t, %entry], [zeroinitializer, %l]
  %f = load float, ptr addrspace(1) %outs
  %c = fcmp olt float %f, 0.0
  br i1 %c, label %l, label %e
e:
  %x = extractelement <4 x i7> %p, i32 0
  %r = zext i7 %x to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

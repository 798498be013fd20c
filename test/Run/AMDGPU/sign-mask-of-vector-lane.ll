; A sign mask on a vector folds into the selects of its lanes.

; DEFINE: %{launch} = --block=64 --arg=zeros:512 --arg=random:512
; RUN: %compare %{launch} --gpu=gfx942,gfx1201 -O0 -O2

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  %v = load <2 x i32>, ptr addrspace(1) %pa
  %abs = and <2 x i32> %v, splat (i32 2147483647)
  %small = icmp ult <2 x i32> %abs, splat (i32 1073741824)
  %s = select <2 x i1> %small, <2 x i32> zeroinitializer, <2 x i32> %abs
  %r0 = extractelement <2 x i32> %s, i32 0
  %r1 = extractelement <2 x i32> %s, i32 1

  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  ret void
}

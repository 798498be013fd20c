; What follows a divergent loop runs in every lane, whatever the scheduler put first.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024 --arg=i32:5

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %byte = load i8, ptr addrspace(1) %in
  %again = atomicrmw umax ptr addrspace(1) %out, i32 -1 monotonic
  %small = trunc i32 %n to i4
  %is.set = icmp ne i4 %small, 0
  %lanes = select i1 %is.set, <8 x i4> zeroinitializer, <8 x i4> splat (i4 1)
  %words = sext <8 x i4> %lanes to <8 x i32>
  %words.slot = getelementptr i8, ptr addrspace(1) %to, i32 32
  store <8 x i32> %words, ptr addrspace(1) %words.slot
  %is.zero = icmp eq i8 %byte, 0
  %inner = select i1 %is.zero, i16 0, i16 1
  %outer = select i1 %is.set, i16 %inner, i16 0
  %outer.slot = getelementptr i8, ptr addrspace(1) %to, i32 64
  store i16 %outer, ptr addrspace(1) %outer.slot
  %other = select i1 %is.set, i8 0, i8 22
  %other.slot = getelementptr i8, ptr addrspace(1) %to, i32 68
  store i8 %other, ptr addrspace(1) %other.slot
  ret void
}

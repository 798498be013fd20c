; A branch on a constant mask leaves the rest of the move that set it.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %words = load <2 x i32>, ptr addrspace(1) %out
  %narrow = trunc <2 x i32> %words to <2 x i24>
  %whole = load i64, ptr addrspace(1) %out
  %found = icmp ne i64 %whole, 0
  br i1 %found, label %done, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, 3
  br i1 %again, label %loop, label %done
done:
  %result = phi <2 x i24> [ %narrow, %loop ], [ zeroinitializer, %latch ]
  %is.zero = icmp eq <2 x i24> %result, zeroinitializer
  %wide = zext <2 x i1> %is.zero to <2 x i64>
  %slot = getelementptr i8, ptr addrspace(1) %to, i32 64
  store <2 x i64> %wide, ptr addrspace(1) %slot
  ret void
}

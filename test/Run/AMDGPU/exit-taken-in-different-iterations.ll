; Lanes leave by different edges, though only the last test is divergent.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %first = load <3 x i32>, ptr addrspace(1) %in
  %again = trunc i32 %id to i1
  br label %loop
loop:
  %is.second = phi i1 [ false, %entry ], [ true, %latch ]
  br i1 %is.second, label %done, label %latch
latch:
  br i1 %again, label %loop, label %done
done:
  %result = phi <3 x i32> [ splat (i32 1), %loop ], [ %first, %latch ]
  store <3 x i32> %result, ptr addrspace(1) %to
  ret void
}

; Uniform phis stay scalar, also where lanes leave their loop at different times.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1100,gfx1201 -O0 -O2 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768 --arg=f32:2.5

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, float %step) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %limit = and i32 %id, 7
  br label %loop

loop:
  %count = phi i32 [ 0, %entry ], [ %count.next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %sum.next, %loop ]
  %toggle = phi i1 [ false, %entry ], [ %toggle.next, %loop ]
  %large = phi i1 [ false, %entry ], [ %large.next, %loop ]
  %count.next = add i32 %count, 3
  %sum.next = fadd float %sum, %step
  %toggle.next = xor i1 %toggle, true
  %large.next = fcmp ogt float %sum, 2.0
  %again = icmp ult i32 %count, %limit
  br i1 %again, label %loop, label %done

done:
  %count.at = getelementptr i8, ptr addrspace(1) %to, i32 0
  store i32 %count, ptr addrspace(1) %count.at, align 4
  %sum.at = getelementptr i8, ptr addrspace(1) %to, i32 4
  store float %sum, ptr addrspace(1) %sum.at, align 4
  %toggled = zext i1 %toggle to i32
  %toggled.at = getelementptr i8, ptr addrspace(1) %to, i32 8
  store i32 %toggled, ptr addrspace(1) %toggled.at, align 4
  %grew = zext i1 %large to i32
  %grew.at = getelementptr i8, ptr addrspace(1) %to, i32 12
  store i32 %grew, ptr addrspace(1) %grew.at, align 4
  ret void
}

; Lanes reach %both by two edges, and all of them get the value hoisted from it.

; RUN: %compare --gpu=gfx942,gfx1100 -O3 --block=8 --arg=zeros:32 --arg=bytes:0102030405060708

define amdgpu_kernel void @k(ptr addrspace(1) %out, <4 x half> %v) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  switch i32 %id, label %join [
    i32 7, label %both
    i32 2, label %both
    i32 1, label %other
  ]
both:
  %high = shufflevector <4 x half> %v, <4 x half> poison, <2 x i32> <i32 2, i32 3>
  br label %join
other:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %join
join:
  %r = phi <2 x half> [ zeroinitializer, %other ], [ zeroinitializer, %entry ], [ %high, %both ]
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store <2 x half> %r, ptr addrspace(1) %o
  ret void
}

; Vectors with an odd number of odd-sized lanes extend.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %wide = load <3 x i32>, ptr addrspace(1) %from
  %narrow = trunc <3 x i32> %wide to <3 x i24>
  %square = mul <3 x i24> %narrow, %narrow
  %unsigned = zext <3 x i24> %square to <3 x i32>
  %signed = sext <3 x i24> %narrow to <3 x i32>
  %both = xor <3 x i32> %unsigned, %signed
  store <3 x i32> %both, ptr addrspace(1) %to
  ret void
}

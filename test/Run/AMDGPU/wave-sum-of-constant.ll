; The sum or xor of a constant depends on how many lanes there are.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 3, i32 0)
  %parity = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 1024, i32 0)
  %both = or i32 %sum, %parity
  store i32 %both, ptr addrspace(1) %to
  ret void
}

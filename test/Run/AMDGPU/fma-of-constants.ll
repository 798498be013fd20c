; An fma with constant or uniform operands gets operands that it can encode.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1100-w64,gfx1201 -O3 \
; RUN:   --block=8 --arg=zeros:128 --arg=random:64:f64 --arg=i32:5

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = sitofp i32 %n to half
  %small = call half @llvm.fma.f16(half 0.0, half %uniform, half 0.0)
  %own = getelementptr double, ptr addrspace(1) %in, i32 %id
  %x = load double, ptr addrspace(1) %own
  %large = call double @llvm.fma.f64(double -7.0, double %x, double 3.0)
  %slot0 = getelementptr [2 x i64], ptr addrspace(1) %out, i32 %id, i32 0
  store half %small, ptr addrspace(1) %slot0
  %slot1 = getelementptr [2 x i64], ptr addrspace(1) %out, i32 %id, i32 1
  store double %large, ptr addrspace(1) %slot1
  ret void
}

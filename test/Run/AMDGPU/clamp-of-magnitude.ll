; max(|x|, x) is not x, so its clamp cannot move to the sum.

; RUN: %compare --gpu=gfx942,gfx1100,gfx1201 --block=64 --arg=random:128:f16

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr half, ptr addrspace(1) %data, i32 %id
  %x = load half, ptr addrspace(1) %at
  %sum = fadd half %x, 0.125
  %magnitude = call half @llvm.fabs(half %sum)
  %larger = call half @llvm.maximumnum(half %magnitude, half %sum)
  %positive = call half @llvm.maximumnum(half %larger, half 0.0)
  %clamped = call half @llvm.minimumnum(half %positive, half 1.0)
  store half %clamped, ptr addrspace(1) %at
  ret void
}

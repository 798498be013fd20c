; The inner shift narrows to 16 bits, and so must its amount.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1100 -O0 -O2 --block=64 --arg=random:64

define i8 @shift(i8 %x) noinline {
  %doubled = shl i8 %x, 1
  %amount = and i8 %doubled, 7
  %result = shl i8 1, %amount
  ret i8 %result
}

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr addrspace(1) %data, i32 %id
  %x = load i8, ptr addrspace(1) %at
  %result = call i8 @shift(i8 %x)
  store i8 %result, ptr addrspace(1) %at
  ret void
}

; The stores merge, which puts the 64-bit constant in the second and third words.

; RUN: %compare %{gisel} --gpu=gfx90a,gfx950 -O1 --arg=random:80

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %word = getelementptr i8, ptr addrspace(1) %out, i64 60
  store i32 0, ptr addrspace(1) %word
  %pair = getelementptr i8, ptr addrspace(1) %out, i64 64
  store i64 0, ptr addrspace(1) %pair
  ret void
}

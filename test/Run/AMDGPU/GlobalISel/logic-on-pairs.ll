; Logic on two halves needs the 32-bit form of v_bitop3.

; RUN: %compare %{gisel} --gpu=gfx950 -O0 -O2 --block=64 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [16 x i8], ptr addrspace(1) %data, i32 %id
  %b.at = getelementptr i8, ptr addrspace(1) %at, i32 4
  %c.at = getelementptr i8, ptr addrspace(1) %at, i32 8
  %a = load volatile <2 x i16>, ptr addrspace(1) %at
  %b = load volatile <2 x i16>, ptr addrspace(1) %b.at
  %c = load volatile <2 x i16>, ptr addrspace(1) %c.at
  %ab = xor <2 x i16> %a, %b
  %masked = and <2 x i16> %c, %ab
  %result = or <2 x i16> %masked, %ab
  store <2 x i16> %result, ptr addrspace(1) %at
  ret void
}

; A load of one half need not wait for an earlier load of the same register.

; RUN: %compare --gpu=gfx1030,gfx1100 --block=4 --arg=zeros:16 --arg=random:64

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %slots = alloca [32 x i16], align 4, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %all = load <32 x i16>, ptr addrspace(1) %in, align 4
  store volatile <32 x i16> %all, ptr addrspace(5) %slots, align 4
  %other = mul i32 %id, 7
  %p = getelementptr i16, ptr addrspace(5) %slots, i32 %id
  %q = getelementptr i16, ptr addrspace(5) %slots, i32 %other
  %low = load i16, ptr addrspace(5) %p
  %high = load i16, ptr addrspace(5) %q
  %half = insertelement <2 x i16> poison, i16 %low, i32 0
  %pair = insertelement <2 x i16> %half, i16 %high, i32 1
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store <2 x i16> %pair, ptr addrspace(1) %o
  ret void
}

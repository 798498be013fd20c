; A freeze or select of an aggregate has fields, not lanes.

; RUN: %compare %{gisel} --gpu=gfx950,gfx1100 -O0 -O2 --block=8 --arg=random:128

%pair = type { <3 x i8>, [2 x <2 x i1>], i32 }

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %id
  %second = getelementptr i8, ptr addrspace(1) %slot, i32 4
  %third = getelementptr i8, ptr addrspace(1) %slot, i32 8
  %bytes = load <3 x i8>, ptr addrspace(1) %slot
  %halves = load <2 x i16>, ptr addrspace(1) %second
  %word = load i32, ptr addrspace(1) %third
  %signs = icmp slt <2 x i16> %halves, zeroinitializer
  %a0 = insertvalue %pair zeroinitializer, <3 x i8> %bytes, 0
  %a1 = insertvalue %pair %a0, <2 x i1> %signs, 1, 1
  %a = insertvalue %pair %a1, i32 %word, 2
  %frozen = freeze %pair %a
  %is_odd = trunc i32 %id to i1
  %chosen = select i1 %is_odd, %pair %frozen, %pair zeroinitializer
  %r0 = extractvalue %pair %chosen, 0
  %r1 = extractvalue %pair %chosen, 1, 1
  %r2 = extractvalue %pair %chosen, 2
  %wide = sext <2 x i1> %r1 to <2 x i16>
  store <3 x i8> %r0, ptr addrspace(1) %slot
  store <2 x i16> %wide, ptr addrspace(1) %second
  store i32 %r2, ptr addrspace(1) %third
  ret void
}

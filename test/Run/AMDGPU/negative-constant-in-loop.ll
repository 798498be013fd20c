; A negative 64-bit constant keeps its upper half on its way into a phi.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024 --arg=i32:0

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  br label %outer
outer:
  %start = phi <2 x i128> [ splat (i128 -524288), %entry ], [ zeroinitializer, %outer ]
  br i1 false, label %outer, label %inner
inner:
  %value = phi <2 x i128> [ %product, %inner ], [ %start, %outer ]
  %product = mul <2 x i128> %start, splat (i128 4294967295)
  %again = icmp ugt i32 %n, 1
  br i1 %again, label %inner, label %done
done:
  store <2 x i128> %value, ptr addrspace(1) %to
  ret void
}

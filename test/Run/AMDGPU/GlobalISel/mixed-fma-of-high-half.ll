; Each lane is widened from its own half.

; RUN: %compare %{gisel} --gpu=gfx1100 -O0 -O2 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %bits = load i32, ptr addrspace(1) %from
  %finite = and i32 %bits, u0x3FFF3FFF
  %x = bitcast i32 %finite to <2 x half>
  %wide = fpext <2 x half> %x to <2 x float>
  %sum = call <2 x float> @llvm.fma(<2 x float> %wide, <2 x float> splat (float 2.0), <2 x float> zeroinitializer)
  %result = fptrunc <2 x float> %sum to <2 x half>
  store <2 x half> %result, ptr addrspace(1) %to
  ret void
}

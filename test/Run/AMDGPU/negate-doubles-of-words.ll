; Each double of a vector that was built from words gets its own sign.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %from
  %odd = trunc <4 x i32> %words to <4 x i1>
  %floats = select <4 x i1> %odd, <4 x float> splat (float 1.0), <4 x float> zeroinitializer
  %doubles = bitcast <4 x float> %floats to <2 x double>
  %negated = fneg <2 x double> %doubles
  store <2 x double> %negated, ptr addrspace(1) %to
  ret void
}

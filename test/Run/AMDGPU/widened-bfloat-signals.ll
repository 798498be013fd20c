; A widened bfloat can still be a signaling NaN.

; RUN: %compare --gpu=gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 --block=1 --arg=zeros:32 --arg=words:0x7fbf7fbf

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %x = load <2 x bfloat>, ptr addrspace(1) %from
  %wide = fpext <2 x bfloat> %x to <2 x float>
  %r = call <2 x float> @llvm.maximumnum.v2f32(<2 x float> %wide, <2 x float> zeroinitializer)
  store <2 x float> %r, ptr addrspace(1) %to
  ret void
}

; The bits of a negated bfloat reach a packed integer instruction negated: only
; the negative denormals become positive ones.

; RUN: %compare --block=2 --arg=zeros:8 --arg=words:0x80010001,0x00018001 --gpu=gfx942,gfx1100,gfx1201

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <2 x bfloat>, ptr addrspace(1) %in, i32 %id
  %pair = load <2 x bfloat>, ptr addrspace(1) %own
  %low = extractelement <2 x bfloat> %pair, i32 0
  %high = extractelement <2 x bfloat> %pair, i32 1
  %minus.low = fneg bfloat %low
  %minus.high = fneg bfloat %high
  %one = insertelement <2 x bfloat> poison, bfloat %minus.low, i32 0
  %both = insertelement <2 x bfloat> %one, bfloat %minus.high, i32 1
  %denormal = call <2 x i1> @llvm.is.fpclass(<2 x bfloat> %both, i32 128)
  %wide = zext <2 x i1> %denormal to <2 x i16>
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store <2 x i16> %wide, ptr addrspace(1) %result
  ret void
}

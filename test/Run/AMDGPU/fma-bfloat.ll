; A bfloat fma rounds once. 1.5 * 1.0078125 is a tie, which a tiny addend of
; either sign breaks and a zero does not. The last product overflows float.

; DEFINE: %{launch} = --block=5 --arg=zeros:20 \
; DEFINE:   --arg=words:0x3f813fc0,0x0080,0x3f813fc0,0x8080,0x3f813fc0,0x8000,0x3f833fc0,0x0080,0x40007f00,0xff00
; RUN: %compare %{launch} --gpu=gfx942,gfx950,gfx1100,gfx1201

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %operands = getelementptr <4 x bfloat>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x bfloat>, ptr addrspace(1) %operands
  %x = extractelement <4 x bfloat> %all, i32 0
  %y = extractelement <4 x bfloat> %all, i32 1
  %addend = extractelement <4 x bfloat> %all, i32 2
  %sum = call bfloat @llvm.fma(bfloat %x, bfloat %y, bfloat %addend)
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store bfloat %sum, ptr addrspace(1) %result
  ret void
}

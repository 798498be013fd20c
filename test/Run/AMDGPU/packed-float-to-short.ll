; Two floats convert to a pair of 16-bit integers, toward zero.

; DEFINE: %{launch} = --block=2 --arg=zeros:16 --arg=words:0x40700000,0x46fffe00,0x3f400000,0x43800000
; RUN: %compare %{launch} --gpu=gfx1100,gfx1201

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <2 x float>, ptr addrspace(1) %in, i32 %id
  %x = load <2 x float>, ptr addrspace(1) %own
  %unsigned = fptoui <2 x float> %x to <2 x i16>
  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store volatile <2 x i16> %unsigned, ptr addrspace(1) %o0
  %negated = fneg <2 x float> %x
  %signed = fptosi <2 x float> %negated to <2 x i16>
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store volatile <2 x i16> %signed, ptr addrspace(1) %o1
  ret void
}

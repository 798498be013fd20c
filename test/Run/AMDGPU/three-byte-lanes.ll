; Lanes of 24 bits do not line up with the words that v_perm takes. GlobalISel
; shifts them one by one.

; RUN: %compare --gpu=gfx942,gfx1201 --block=64 --arg=random:2048
; RUN: %compare %{gisel} --gpu=gfx942,gfx1201 --block=64 --arg=random:2048

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [32 x i8], ptr addrspace(1) %data, i32 %id
  %lanes = load <8 x i24>, ptr addrspace(1) %at
  %shifted = call <8 x i24> @llvm.sshl.sat(<8 x i24> %lanes, <8 x i24> splat (i24 1))
  %a = extractelement <8 x i24> %shifted, i32 2
  %b = extractelement <8 x i24> %shifted, i32 5
  %a.word = zext i24 %a to i32
  %b.word = zext i24 %b to i32
  %top = shl i32 %b.word, 24
  %word = or i32 %a.word, %top
  store i32 %word, ptr addrspace(1) %at
  ret void
}

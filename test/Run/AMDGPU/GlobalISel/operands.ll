; Packed operands, LDS addresses and masks that are folded away.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1100 -O0 -O2 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768

@shared = internal addrspace(3) global [80 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %x.at = getelementptr i8, ptr addrspace(1) %from, i32 0
  %x = load <4 x i16>, ptr addrspace(1) %x.at, align 4
  %y.at = getelementptr i8, ptr addrspace(1) %from, i32 128
  %y = load <4 x i16>, ptr addrspace(1) %y.at, align 4
  %x.small = and <4 x i16> %x, splat (i16 31)
  %y.small = and <4 x i16> %y, splat (i16 31)
  %a = uitofp <4 x i16> %x.small to <4 x float>
  %b = uitofp <4 x i16> %y.small to <4 x float>
  %h = uitofp <4 x i16> %y.small to <4 x half>
  %mixed = shufflevector <4 x float> %b, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 1, i32 2>
  %halves = shufflevector <4 x half> %h, <4 x half> poison, <4 x i32> <i32 1, i32 1, i32 3, i32 0>
  %word = load i32, ptr addrspace(1) %from
  %kept = and i32 %word, 4095
  %high = lshr i32 %word, 9
  %next = add i32 %id, 3
  %slot = getelementptr i32, ptr addrspace(3) @shared, i32 %next
  store i32 %word, ptr addrspace(3) %slot
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %difference = fsub <4 x float> %a, %mixed
  %difference.at = getelementptr i8, ptr addrspace(1) %to, i32 0
  store <4 x float> %difference, ptr addrspace(1) %difference.at, align 4
  %scaled = fmul <4 x float> %a, splat (float 0.5)
  %scaled.at = getelementptr i8, ptr addrspace(1) %to, i32 16
  store <4 x float> %scaled, ptr addrspace(1) %scaled.at, align 4
  %shifted = fadd <4 x float> %b, splat (float 100.0)
  %shifted.at = getelementptr i8, ptr addrspace(1) %to, i32 32
  store <4 x float> %shifted, ptr addrspace(1) %shifted.at, align 4
  %packed = fsub <4 x half> %h, %halves
  %packed.at = getelementptr i8, ptr addrspace(1) %to, i32 48
  store <4 x half> %packed, ptr addrspace(1) %packed.at, align 4
  %unmasked = shl i32 %kept, 20
  %unmasked.at = getelementptr i8, ptr addrspace(1) %to, i32 64
  store i32 %unmasked, ptr addrspace(1) %unmasked.at, align 4
  %masked = shl i32 %kept, 19
  %masked.at = getelementptr i8, ptr addrspace(1) %to, i32 80
  store i32 %masked, ptr addrspace(1) %masked.at, align 4
  %cleared = shl i32 %high, 9
  %cleared.at = getelementptr i8, ptr addrspace(1) %to, i32 96
  store i32 %cleared, ptr addrspace(1) %cleared.at, align 4
  %moved = shl i32 %high, 8
  %moved.at = getelementptr i8, ptr addrspace(1) %to, i32 112
  store i32 %moved, ptr addrspace(1) %moved.at, align 4
  %fixed = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 9)
  %fixed.at = getelementptr i8, ptr addrspace(1) %to, i32 128
  store i32 %fixed, ptr addrspace(1) %fixed.at, align 4
  ret void
}

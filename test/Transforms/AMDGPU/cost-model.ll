; What the middle end does with true costs, and what it does with stock's.

; DEFINE: %{opt} = opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O3 -S %s
; RUN: %{opt} | FileCheck %s
; RUN: %{opt} -lanewise-disable=cost-model | FileCheck %s --check-prefix=STOCK
; RUN: %compare --gpu=gfx942,gfx1100 -O3 --opt --block=64 --arg=zeros:256 --arg=random:512 --print=0

; CHECK-LABEL: @long_root(
; CHECK: br i1
; STOCK-LABEL: @long_root(
; STOCK-NOT: br i1
; STOCK: ret double
define double @long_root(double %x, i1 inreg %wanted) {
entry:
  br i1 %wanted, label %root, label %exit
root:
  %y = call double @llvm.sqrt(double %x)
  br label %exit
exit:
  %r = phi double [ %x, %entry ], [ %y, %root ]
  ret double %r
}

; CHECK-LABEL: @short_root(
; CHECK-NOT: br i1
; CHECK: ret float
define float @short_root(float %x, i1 inreg %wanted) {
entry:
  br i1 %wanted, label %root, label %exit
root:
  %y = call afn float @llvm.sqrt(float %x)
  br label %exit
exit:
  %r = phi float [ %x, %entry ], [ %y, %root ]
  ret float %r
}

; CHECK-LABEL: @divisions(
; CHECK: udiv
; CHECK-NOT: udiv
; CHECK: br i1
; STOCK-LABEL: @divisions(
; STOCK-COUNT-24: udiv
define i64 @divisions(i64 %start, i64 %by) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i64 [ %start, %entry ], [ %y, %loop ]
  %quotient = udiv i64 %x, %by
  %y = xor i64 %quotient, %start
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 24
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %y
}

; Unrolling makes each index a constant.
; CHECK-LABEL: @counted_lanes(
; CHECK-NOT: br i1
; CHECK: ret
define <32 x i32> @counted_lanes(<32 x i32> %start, i32 %by) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = phi <32 x i32> [ %start, %entry ], [ %w, %loop ]
  %mixed = xor i32 %i, 5
  %lane = and i32 %mixed, 31
  %old = extractelement <32 x i32> %v, i32 %lane
  %new = mul i32 %old, %by
  %w = insertelement <32 x i32> %v, i32 %new, i32 %lane
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 32
  br i1 %more, label %loop, label %exit
exit:
  ret <32 x i32> %w
}

; Here the indexing would stay.
; CHECK-LABEL: @unknown_lanes(
; CHECK: br i1
; CHECK: ret
define <32 x i32> @unknown_lanes(<32 x i32> %start, i32 %by) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = phi <32 x i32> [ %start, %entry ], [ %w, %loop ]
  %mixed = xor i32 %i, %by
  %lane = and i32 %mixed, 31
  %old = extractelement <32 x i32> %v, i32 %lane
  %new = mul i32 %old, %by
  %w = insertelement <32 x i32> %v, i32 %new, i32 %lane
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 32
  br i1 %more, label %loop, label %exit
exit:
  ret <32 x i32> %w
}

; This loop is too long.
; CHECK-LABEL: @many_lanes(
; CHECK: br i1
; CHECK: ret
define <32 x i32> @many_lanes(<32 x i32> %start, i32 %by) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = phi <32 x i32> [ %start, %entry ], [ %w, %loop ]
  %mixed = xor i32 %i, 5
  %lane = and i32 %mixed, 31
  %old = extractelement <32 x i32> %v, i32 %lane
  %new = mul i32 %old, %by
  %w = insertelement <32 x i32> %v, i32 %new, i32 %lane
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 96
  br i1 %more, label %loop, label %exit
exit:
  ret <32 x i32> %w
}

; CHECK-LABEL: @pair_by_scalar(
; CHECK: @llvm.fma.v2f32
define void @pair_by_scalar(ptr addrspace(1) %p, float %scale) {
  %at0 = getelementptr float, ptr addrspace(1) %p, i32 0
  %x0 = load float, ptr addrspace(1) %at0
  %y0 = call float @llvm.fma(float %x0, float %scale, float 1.0)
  store float %y0, ptr addrspace(1) %at0
  %at1 = getelementptr float, ptr addrspace(1) %p, i32 1
  %x1 = load float, ptr addrspace(1) %at1
  %y1 = call float @llvm.fma(float %x1, float %scale, float 1.0)
  store float %y1, ptr addrspace(1) %at1
  ret void
}

; These are one v_fma_mix each, which a packed fma would not be.
; CHECK-LABEL: @mixed_precision(
; CHECK-NOT: @llvm.fma.v2f32
; CHECK: ret void
; STOCK-LABEL: @mixed_precision(
; STOCK: @llvm.fma.v2f32
define void @mixed_precision(ptr addrspace(1) align 4 %p) {
  %at0 = getelementptr half, ptr addrspace(1) %p, i32 0
  %x0 = load half, ptr addrspace(1) %at0
  %wide0 = fpext half %x0 to float
  %y0 = call float @llvm.fma(float %wide0, float %wide0, float 1.0)
  %narrow0 = fptrunc float %y0 to half
  store half %narrow0, ptr addrspace(1) %at0
  %at1 = getelementptr half, ptr addrspace(1) %p, i32 1
  %x1 = load half, ptr addrspace(1) %at1
  %wide1 = fpext half %x1 to float
  %y1 = call float @llvm.fma(float %wide1, float %wide1, float 1.0)
  %narrow1 = fptrunc float %y1 to half
  store half %narrow1, ptr addrspace(1) %at1
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %v = load <32 x i32>, ptr addrspace(1) %from, align 4
  %w = call <32 x i32> @counted_lanes(<32 x i32> %v, i32 %id)
  %sum = call i32 @llvm.vector.reduce.add(<32 x i32> %w)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

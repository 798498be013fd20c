; A field that reaches the highest bit that can be set needs only a shift.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx -lanewise-disable=byte-to-float
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; RUN: llc -mtriple=nvptx64 -mcpu=sm_90 -lanewise-disable=bfe-as-shift,byte-to-float < %s | FileCheck %s --check-prefix=BFE
; RUN: llc -mtriple=nvptx64 -mcpu=sm_60 -lanewise-disable=byte-to-float < %s | FileCheck %s --check-prefix=BFE
; RUN: llc -mtriple=nvptx64 -mcpu=sm_90 -lanewise-disable=byte-to-float -pass-remarks=lanewise-bfe-as-shift -filetype=null < %s 2>&1 | FileCheck %s --check-prefix=REMARK

; REMARK: kept a bit-field extract
; BFE-COUNT-8: bfe.u32
; CHECK-LABEL: .entry k(
; CHECK-COUNT-6: shr.u32 %r{{[0-9]+}}, %r{{[0-9]+}}, 4;
define ptx_kernel void @k(ptr noalias readonly %ina, ptr noalias %out) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr inbounds <8 x i8>, ptr %ina, i32 %t
  %a = load <8 x i8>, ptr %pa
  %e0 = extractelement <8 x i8> %a, i32 0
  %z0 = zext i8 %e0 to i32
  %h0 = lshr i32 %z0, 4
  %c0 = add nsw i32 %h0, -8
  %f0 = sitofp i32 %c0 to float
  %v0 = insertelement <8 x float> poison, float %f0, i32 0
  %e1 = extractelement <8 x i8> %a, i32 1
  %z1 = zext i8 %e1 to i32
  %h1 = lshr i32 %z1, 4
  %c1 = add nsw i32 %h1, -8
  %f1 = sitofp i32 %c1 to float
  %v1 = insertelement <8 x float> %v0, float %f1, i32 1
  %e2 = extractelement <8 x i8> %a, i32 2
  %z2 = zext i8 %e2 to i32
  %h2 = lshr i32 %z2, 4
  %c2 = add nsw i32 %h2, -8
  %f2 = sitofp i32 %c2 to float
  %v2 = insertelement <8 x float> %v1, float %f2, i32 2
  %e3 = extractelement <8 x i8> %a, i32 3
  %z3 = zext i8 %e3 to i32
  %h3 = lshr i32 %z3, 4
  %c3 = add nsw i32 %h3, -8
  %f3 = sitofp i32 %c3 to float
  %v3 = insertelement <8 x float> %v2, float %f3, i32 3
  %e4 = extractelement <8 x i8> %a, i32 4
  %z4 = zext i8 %e4 to i32
  %h4 = lshr i32 %z4, 4
  %c4 = add nsw i32 %h4, -8
  %f4 = sitofp i32 %c4 to float
  %v4 = insertelement <8 x float> %v3, float %f4, i32 4
  %e5 = extractelement <8 x i8> %a, i32 5
  %z5 = zext i8 %e5 to i32
  %h5 = lshr i32 %z5, 4
  %c5 = add nsw i32 %h5, -8
  %f5 = sitofp i32 %c5 to float
  %v5 = insertelement <8 x float> %v4, float %f5, i32 5
  %e6 = extractelement <8 x i8> %a, i32 6
  %z6 = zext i8 %e6 to i32
  %h6 = lshr i32 %z6, 4
  %c6 = add nsw i32 %h6, -8
  %f6 = sitofp i32 %c6 to float
  %v6 = insertelement <8 x float> %v5, float %f6, i32 6
  %e7 = extractelement <8 x i8> %a, i32 7
  %z7 = zext i8 %e7 to i32
  %h7 = lshr i32 %z7, 4
  %c7 = add nsw i32 %h7, -8
  %f7 = sitofp i32 %c7 to float
  %r = insertelement <8 x float> %v6, float %f7, i32 7
  %q = getelementptr inbounds <8 x float>, ptr %out, i32 %t
  store <8 x float> %r, ptr %q
  ret void
}

; CHECK-LABEL: signed_field(
; CHECK: bfe.s32 %r{{[0-9]+}}, %r{{[0-9]+}}, 4, 4;
define i32 @signed_field(i32 %x) {
  %high = shl i32 %x, 24
  %field = ashr i32 %high, 28
  ret i32 %field
}

; CHECK-LABEL: whole_byte(
; CHECK: bfe.u32 %r{{[0-9]+}}, %r{{[0-9]+}}, 16, 8;
define i32 @whole_byte(i32 %x) {
  %square = mul i32 %x, %x
  %high = lshr i32 %square, 16
  %byte = and i32 %high, 255
  ret i32 %byte
}

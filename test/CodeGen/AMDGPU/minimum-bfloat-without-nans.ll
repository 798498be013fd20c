; A minimum of bfloats that are no NaNs is done in float.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; CHECK: v_min_f32
define bfloat @smaller(bfloat %a, bfloat %b) {
  %r = call nnan bfloat @llvm.minimum(bfloat %a, bfloat %b)
  ret bfloat %r
}

; CHECK-COUNT-2: v_max_f32
define <2 x bfloat> @larger(<2 x bfloat> %a, <2 x bfloat> %b) {
  %r = call nnan <2 x bfloat> @llvm.maximum(<2 x bfloat> %a, <2 x bfloat> %b)
  ret <2 x bfloat> %r
}

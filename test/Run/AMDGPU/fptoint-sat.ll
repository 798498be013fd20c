; Saturating conversions clamp at every width, and turn NaN into 0.

; DEFINE: %{launch} = --block=21 --arg=zeros:1764 --arg=words:0x0,0xbf000000,0x3ff33333,0xbff33333,0x42ff0000,0xc3010000,0x47800000,0x4f000000,0xcf000000,0xcf000001,0x4f800000,0x57000000,0x5f000000,0xdf800000,0x71800000,0x7f000000,0xff000000,0x7f61b1e6,0x7f800000,0xff800000,0x7fc00000
; RUN: %compare %{launch} --gpu=gfx942,gfx1100 --selector=dag --selector=gisel

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa

  %f32 = bitcast i32 %a to float
  %f64 = fpext float %f32 to double
  %f16 = fptrunc float %f32 to half
  %si.f32.i32 = call i32 @llvm.fptosi.sat(float %f32)
  %r0 = bitcast i32 %si.f32.i32 to i32
  %ui.f32.i32 = call i32 @llvm.fptoui.sat(float %f32)
  %r1 = bitcast i32 %ui.f32.i32 to i32
  %si.f64.i32 = call i32 @llvm.fptosi.sat(double %f64)
  %r2 = bitcast i32 %si.f64.i32 to i32
  %ui.f64.i32 = call i32 @llvm.fptoui.sat(double %f64)
  %r3 = bitcast i32 %ui.f64.i32 to i32
  %si.f16.i32 = call i32 @llvm.fptosi.sat(half %f16)
  %r4 = bitcast i32 %si.f16.i32 to i32
  %si.f32.i8 = call i8 @llvm.fptosi.sat(float %f32)
  %r5 = zext i8 %si.f32.i8 to i32
  %ui.f16.i16 = call i16 @llvm.fptoui.sat(half %f16)
  %r6 = zext i16 %ui.f16.i16 to i32
  %si.f32.i48 = call i48 @llvm.fptosi.sat(float %f32)
  %si.f32.i48.0 = lshr i48 %si.f32.i48, 0
  %r7 = trunc i48 %si.f32.i48.0 to i32
  %si.f32.i48.1 = lshr i48 %si.f32.i48, 32
  %r8 = trunc i48 %si.f32.i48.1 to i32
  %ui.f32.i64 = call i64 @llvm.fptoui.sat(float %f32)
  %ui.f32.i64.0 = lshr i64 %ui.f32.i64, 0
  %r9 = trunc i64 %ui.f32.i64.0 to i32
  %ui.f32.i64.1 = lshr i64 %ui.f32.i64, 32
  %r10 = trunc i64 %ui.f32.i64.1 to i32
  %si.f64.i64 = call i64 @llvm.fptosi.sat(double %f64)
  %si.f64.i64.0 = lshr i64 %si.f64.i64, 0
  %r11 = trunc i64 %si.f64.i64.0 to i32
  %si.f64.i64.1 = lshr i64 %si.f64.i64, 32
  %r12 = trunc i64 %si.f64.i64.1 to i32
  %si.f32.i128 = call i128 @llvm.fptosi.sat(float %f32)
  %si.f32.i128.0 = lshr i128 %si.f32.i128, 0
  %r13 = trunc i128 %si.f32.i128.0 to i32
  %si.f32.i128.1 = lshr i128 %si.f32.i128, 32
  %r14 = trunc i128 %si.f32.i128.1 to i32
  %si.f32.i128.2 = lshr i128 %si.f32.i128, 64
  %r15 = trunc i128 %si.f32.i128.2 to i32
  %si.f32.i128.3 = lshr i128 %si.f32.i128, 96
  %r16 = trunc i128 %si.f32.i128.3 to i32
  %ui.f32.i128 = call i128 @llvm.fptoui.sat(float %f32)
  %ui.f32.i128.0 = lshr i128 %ui.f32.i128, 0
  %r17 = trunc i128 %ui.f32.i128.0 to i32
  %ui.f32.i128.1 = lshr i128 %ui.f32.i128, 32
  %r18 = trunc i128 %ui.f32.i128.1 to i32
  %ui.f32.i128.2 = lshr i128 %ui.f32.i128, 64
  %r19 = trunc i128 %ui.f32.i128.2 to i32
  %ui.f32.i128.3 = lshr i128 %ui.f32.i128, 96
  %r20 = trunc i128 %ui.f32.i128.3 to i32

  %o0 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  %o3 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %r3, ptr addrspace(1) %o3
  %o4 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %r4, ptr addrspace(1) %o4
  %o5 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %r5, ptr addrspace(1) %o5
  %o6 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 6
  store i32 %r6, ptr addrspace(1) %o6
  %o7 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 7
  store i32 %r7, ptr addrspace(1) %o7
  %o8 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 8
  store i32 %r8, ptr addrspace(1) %o8
  %o9 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 9
  store i32 %r9, ptr addrspace(1) %o9
  %o10 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 10
  store i32 %r10, ptr addrspace(1) %o10
  %o11 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 11
  store i32 %r11, ptr addrspace(1) %o11
  %o12 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 12
  store i32 %r12, ptr addrspace(1) %o12
  %o13 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 13
  store i32 %r13, ptr addrspace(1) %o13
  %o14 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 14
  store i32 %r14, ptr addrspace(1) %o14
  %o15 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 15
  store i32 %r15, ptr addrspace(1) %o15
  %o16 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 16
  store i32 %r16, ptr addrspace(1) %o16
  %o17 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 17
  store i32 %r17, ptr addrspace(1) %o17
  %o18 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 18
  store i32 %r18, ptr addrspace(1) %o18
  %o19 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 19
  store i32 %r19, ptr addrspace(1) %o19
  %o20 = getelementptr [21 x i32], ptr addrspace(1) %out, i32 %id, i32 20
  store i32 %r20, ptr addrspace(1) %o20
  ret void
}

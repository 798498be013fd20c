; The last work-item of a 3-D launch reports what it was told.
; DEFINE: %{launch} = --grid=2,3,4 --block=8,5,2 --shared=12 --arg=zeros:48 \
; DEFINE:   --arg=i8:7 --arg=i64:9 --print=0 | FileCheck %s
; RUN: %run(gfx90a) %{launch}
; RUN: %run(gfx942 -global-isel) %{launch}
; RUN: %run(gfx950 -amdgpu-kernarg-preload-count=3) %{launch}
; RUN: %run(gfx1030) %{launch}
; RUN: %run(gfx1100 -mattr=+wavefrontsize64) %{launch}
; RUN: %run(gfx1201 -O0) %{launch}

; CHECK: {{0x0*7 0x0*4 0x0*1 0x0*1 0x0*2 0x0*3 0x0*7 0x0*9 0x0*f 0x0*4 0x0*50008 0x0*c$}}
define amdgpu_kernel void @k(ptr addrspace(1) %out, i8 %small, i64 %large) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %group.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %group.y = call i32 @llvm.amdgcn.workgroup.id.y()
  %group.z = call i32 @llvm.amdgcn.workgroup.id.z()
  %small.word = zext i8 %small to i32
  %large.word = trunc i64 %large to i32

  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.y.at = getelementptr i8, ptr addrspace(4) %packet, i64 16
  %grid.y = load i32, ptr addrspace(4) %grid.y.at
  %lds.at = getelementptr i8, ptr addrspace(4) %packet, i64 28
  %lds = load i32, ptr addrspace(4) %lds.at
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %groups.z.at = getelementptr i8, ptr addrspace(4) %hidden, i64 8
  %groups.z = load i32, ptr addrspace(4) %groups.z.at
  %block.xy.at = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %block.xy = load i32, ptr addrspace(4) %block.xy.at

  %v0 = insertelement <12 x i32> poison, i32 %x, i32 0
  %v1 = insertelement <12 x i32> %v0, i32 %y, i32 1
  %v2 = insertelement <12 x i32> %v1, i32 %z, i32 2
  %v3 = insertelement <12 x i32> %v2, i32 %group.x, i32 3
  %v4 = insertelement <12 x i32> %v3, i32 %group.y, i32 4
  %v5 = insertelement <12 x i32> %v4, i32 %group.z, i32 5
  %v6 = insertelement <12 x i32> %v5, i32 %small.word, i32 6
  %v7 = insertelement <12 x i32> %v6, i32 %large.word, i32 7
  %v8 = insertelement <12 x i32> %v7, i32 %grid.y, i32 8
  %v9 = insertelement <12 x i32> %v8, i32 %groups.z, i32 9
  %v10 = insertelement <12 x i32> %v9, i32 %block.xy, i32 10
  %v11 = insertelement <12 x i32> %v10, i32 %lds, i32 11
  store <12 x i32> %v11, ptr addrspace(1) %out, align 4
  ret void
}

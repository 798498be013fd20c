; Fixed-point operations give what they do with SelectionDAG. The reference
; lacks them.

; DEFINE: %{flags} =
; DEFINE: %{run} = llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %{flags} -filetype=obj %s -o %t.o && \
; DEFINE:   ld.lld -shared %t.o -o %t.so && \
; DEFINE:   llvm-gpu-run %t.so --kernel=k --block=64 --arg=zeros:16384 --arg=random:32768 --print=0
; RUN: %{run} > %t.dag
; REDEFINE: %{flags} = -global-isel -global-isel-abort=1
; RUN: %{run} | diff %t.dag -

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %x.at = getelementptr i8, ptr addrspace(1) %from, i32 0
  %x = load i32, ptr addrspace(1) %x.at, align 4
  %y.at = getelementptr i8, ptr addrspace(1) %from, i32 128
  %y = load i32, ptr addrspace(1) %y.at, align 4
  %small = lshr i32 %x, 18
  %divisor = or i32 %y, 64
  %smul.fix = call i32 @llvm.smul.fix(i32 %small, i32 %divisor, i32 16)
  %smul.fix.at = getelementptr i8, ptr addrspace(1) %to, i32 0
  store i32 %smul.fix, ptr addrspace(1) %smul.fix.at, align 4
  %smul.fix.sat = call i32 @llvm.smul.fix.sat(i32 %x, i32 %divisor, i32 16)
  %smul.fix.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 4
  store i32 %smul.fix.sat, ptr addrspace(1) %smul.fix.sat.at, align 4
  %umul.fix = call i32 @llvm.umul.fix(i32 %small, i32 %divisor, i32 16)
  %umul.fix.at = getelementptr i8, ptr addrspace(1) %to, i32 8
  store i32 %umul.fix, ptr addrspace(1) %umul.fix.at, align 4
  %umul.fix.sat = call i32 @llvm.umul.fix.sat(i32 %x, i32 %divisor, i32 16)
  %umul.fix.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 12
  store i32 %umul.fix.sat, ptr addrspace(1) %umul.fix.sat.at, align 4
  %sdiv.fix = call i32 @llvm.sdiv.fix(i32 %small, i32 %divisor, i32 4)
  %sdiv.fix.at = getelementptr i8, ptr addrspace(1) %to, i32 16
  store i32 %sdiv.fix, ptr addrspace(1) %sdiv.fix.at, align 4
  %sdiv.fix.sat = call i32 @llvm.sdiv.fix.sat(i32 %x, i32 %divisor, i32 16)
  %sdiv.fix.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 20
  store i32 %sdiv.fix.sat, ptr addrspace(1) %sdiv.fix.sat.at, align 4
  %udiv.fix = call i32 @llvm.udiv.fix(i32 %small, i32 %divisor, i32 4)
  %udiv.fix.at = getelementptr i8, ptr addrspace(1) %to, i32 24
  store i32 %udiv.fix, ptr addrspace(1) %udiv.fix.at, align 4
  %udiv.fix.sat = call i32 @llvm.udiv.fix.sat(i32 %x, i32 %divisor, i32 16)
  %udiv.fix.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 28
  store i32 %udiv.fix.sat, ptr addrspace(1) %udiv.fix.sat.at, align 4
  ret void
}

; The and with EXEC stays while a select reads the SCC that it sets.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs -O3 < %s | FileCheck %s

; CHECK: s_addc_u32
; CHECK: s_and_b64 vcc, {{.*}}exec
; CHECK: s_cselect_b32
define amdgpu_kernel void @scc_select_miscompile(ptr addrspace(1) %o, i64 %n, i64 %k) {
e:
  %c = icmp sgt i64 %k, %n
  %km = add i64 %k, -1
  %m = select i1 %c, i64 %km, i64 %n
  br i1 %c, label %x, label %t
t:
  store volatile i64 %m, ptr addrspace(1) %o
  br label %x
x:
  %g = getelementptr i64, ptr addrspace(1) %o, i64 1
  store i64 %m, ptr addrspace(1) %g
  ret void
}

; The division helpers must add up to correctly rounded quotients. Random bits
; give every range of exponents, denormals included; the host is the reference.
; DEFINE: %{launch} = --grid=256 --block=64 --arg=zeros:262144 \
; DEFINE:   --arg=random:262144 --print=0
; RUN: llvm-gpu-run %s %{launch} > %t.expected
; RUN: %run(gfx942) %{launch} | diff - %t.expected
; RUN: %run(gfx1201) %{launch} | diff - %t.expected

target triple = "amdgcn-amd-amdhsa"

%quotients = type { double, float, half }

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 64
  %id = add i32 %first, %lane
  %n.at = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id
  %d.at = getelementptr i64, ptr addrspace(1) %n.at, i32 1

  %n64 = load double, ptr addrspace(1) %n.at
  %d64 = load double, ptr addrspace(1) %d.at
  %q64 = fdiv double %n64, %d64
  %nan64 = fcmp uno double %q64, 0.0
  %r64 = select i1 %nan64, double 7.0, double %q64

  %n32 = load float, ptr addrspace(1) %n.at
  %d32 = load float, ptr addrspace(1) %d.at
  %q32 = fdiv float %n32, %d32
  %nan32 = fcmp uno float %q32, 0.0
  %r32 = select i1 %nan32, float 7.0, float %q32

  %n16 = load half, ptr addrspace(1) %n.at
  %d16 = load half, ptr addrspace(1) %d.at
  %q16 = fdiv half %n16, %d16
  %nan16 = fcmp uno half %q16, 0.0
  %r16 = select i1 %nan16, half 7.0, half %q16

  %a = insertvalue %quotients poison, double %r64, 0
  %b = insertvalue %quotients %a, float %r32, 1
  %c = insertvalue %quotients %b, half %r16, 2
  %slot = getelementptr %quotients, ptr addrspace(1) %out, i32 %id
  store %quotients %c, ptr addrspace(1) %slot
  ret void
}

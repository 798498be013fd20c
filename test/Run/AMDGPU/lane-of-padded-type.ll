; The lanes of <2 x i48> are 6 bytes apart, although an i48 takes 8.

; RUN: %compare --opt --gpu=gfx1100 --arg=random:32 --arg=random:32 --arg=i32:1

define amdgpu_kernel void @k(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, i32 %n) {
  %index = and i32 %n, 1
  %source = load <2 x i48>, ptr addrspace(1) %a
  %lane = extractelement <2 x i48> %source, i32 %index
  %old = load <2 x i48>, ptr addrspace(1) %b
  %new = insertelement <2 x i48> %old, i48 %lane, i32 %index
  store <2 x i48> %new, ptr addrspace(1) %b
  ret void
}

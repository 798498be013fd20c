; One bit is compared with both 0 and 1, so the two compares cannot share SCC.

; RUN: %compare --gpu=gfx942,gfx950,gfx1100,gfx1201-w64 -O1 -O2 --block=1 --arg=zeros:16 --arg=i32:0
; RUN: %compare --gpu=gfx942,gfx950,gfx1100,gfx1201-w64 -O1 -O2 --block=1 --arg=zeros:16 --arg=i32:1

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %lane = and i32 %n, 1
  %r = insertelement <2 x i64> zeroinitializer, i64 1, i32 %lane
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

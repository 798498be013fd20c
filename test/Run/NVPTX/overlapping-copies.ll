; A load and a store behave as if the whole value were read first, and a memmove
; between address spaces copies.

; RUN: %compare --gpu=sm_90 -O0 -O2 --block=1 --arg=random:4096 --arg=i32:100

@shared = internal addrspace(3) global [128 x i8] poison, align 4

define ptx_kernel void @k(ptr addrspace(1) %p, i32 %n) {
  %p16 = getelementptr i8, ptr addrspace(1) %p, i32 16
  %small = load <32 x i32>, ptr addrspace(1) %p, align 16
  store <32 x i32> %small, ptr addrspace(1) %p16, align 16

  %large = load [200 x i32], ptr addrspace(1) %p
  store [200 x i32] %large, ptr addrspace(1) %p16

  %p2048 = getelementptr i8, ptr addrspace(1) %p, i32 2048
  %before = load [200 x i32], ptr addrspace(1) %p
  store i32 7, ptr addrspace(1) %p16
  store [200 x i32] %before, ptr addrspace(1) %p2048

  %p3072 = getelementptr i8, ptr addrspace(1) %p, i32 3072
  %generic = addrspacecast ptr addrspace(1) %p to ptr
  call void @llvm.memmove(ptr addrspace(3) @shared, ptr addrspace(1) %p, i32 %n, i1 false)
  call void @llvm.memmove(ptr addrspace(1) %p3072, ptr addrspace(3) @shared, i32 %n, i1 false)
  call void @llvm.memmove(ptr addrspace(1) %p16, ptr %generic, i32 %n, i1 false)
  ret void
}

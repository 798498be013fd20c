; DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix
; DEFINE: %{arguments} = --arg=zeros:4 --arg=i32:16

; The value of a pointer to LDS is its size; it lies after the dynamic memory.
; RUN: %run(gfx1100) --block=8,2 --shared=6 %{arguments} --print=0 %{check}=GOOD
; GOOD: {{^0x0*8$}}

; RUN: not llvm-gpu-run %t.hsaco --block=16 %{arguments} %{check}=SHAPE
; SHAPE: kernel 'k' requires --block=8,2,1
; RUN: not llvm-gpu-run %t.hsaco --block=8,4 %{arguments} %{check}=LARGE
; LARGE: kernel 'k' allows at most 16 lanes in a workgroup
; RUN: not llvm-gpu-run %t.hsaco --block=8,2 --shared=65536 %{arguments} %{check}=LDS
; LDS: the launch needs 65552 bytes of LDS, and gfx1100 has 65536
; RUN: not llvm-gpu-run %t.hsaco --block=8,2 --arg=zeros:4 %{check}=COUNT
; COUNT: 2 arguments

; RUN: not llvm-gpu-run %t.o %{check}=UNLINKED
; UNLINKED: the code object is not linked; link it with 'ld.lld -shared'
; RUN: head -c 700 %t.hsaco > %t.cut
; RUN: not llvm-gpu-run %t.cut %{check}=CUT
; CUT: error: {{.*}} greater than the file size
; RUN: env LC_ALL=C sed 's/\xa5.args/\x80\xc0\x80\xc0\x80\xc0/' %t.hsaco > %t.keys
; RUN: not llvm-gpu-run %t.keys %{check}=KEYS
; KEYS: malformed metadata: not MessagePack with strings for keys
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %s -o %t.o
; RUN: ld.lld -shared %t.o -o %t.old && not llvm-gpu-run %t.old %{check}=GPU
; GPU: for a GPU other than gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1201

; RUN: sed 's/^;extern//' %s | llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj -o %t.o
; RUN: ld.lld -shared %t.o -o %t.open
; RUN: not llvm-gpu-run %t.open --block=8,2 %{arguments} %{check}=UNDEFINED
; UNDEFINED: undefined symbol 'missing'
;extern @missing = external addrspace(1) global i32
;extern @pointer = addrspace(1) global ptr addrspace(1) @missing

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) align 4 %local)
    "amdgpu-flat-work-group-size"="16,16" !reqd_work_group_size !{i32 8, i32 2, i32 1} {
  store ptr addrspace(3) %local, ptr addrspace(1) %out
  ret void
}

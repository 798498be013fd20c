; RUN: env LLVM_GPU_RUN_STRICT=1 llvm-gpu-run %s --kernel=reverse --grid=2 --block=2,2 --shared=16 \
; RUN:   --arg=zeros:32 --arg=zeros:4 --print=0 --print=1 | FileCheck %s --check-prefix=REVERSE
; RUN: llvm-as %s -o %t.bc
; RUN: env LLVM_GPU_RUN_STRICT=1 llvm-gpu-run %t.bc --kernel=pointers --block=3 --arg=zeros:20 --arg=i8:5 \
; RUN:   --arg=bytes:0100000007000000 --print=0 | FileCheck %s --check-prefix=POINTERS

target triple = "amdgcn-amd-amdhsa"

@dynamic = external addrspace(3) global [0 x i32]

; Each workgroup reverses its IDs through shared memory, and all add theirs to a counter.
; REVERSE:      0x00000003 0x00000002 0x00000001 0x00000000 0x00000007 0x00000006 0x00000005 0x00000004
; REVERSE-NEXT: 0x0000001c
define amdgpu_kernel void @reverse(ptr addrspace(1) %out, ptr addrspace(1) %total) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %row = shl i32 %y, 1
  %local = add i32 %row, %x
  %first = shl i32 %group, 2
  %id = add i32 %first, %local
  %mine = getelementptr inbounds i32, ptr addrspace(3) @dynamic, i32 %local
  store i32 %id, ptr addrspace(3) %mine
  call void @llvm.amdgcn.s.barrier()
  %mirror = xor i32 %local, 3
  %theirs = getelementptr inbounds i32, ptr addrspace(3) @dynamic, i32 %mirror
  %value = load i32, ptr addrspace(3) %theirs
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %slot
  %old = atomicrmw add ptr addrspace(1) %total, i32 %id monotonic
  ret void
}

@table = addrspace(4) constant {i8, [2 x i32]} {i8 1, [2 x i32] [i32 20, i32 30]}
@entry = addrspace(1) global ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @table, i64 8)
@callee = addrspace(1) global ptr @factorial

define i32 @factorial(ptr addrspace(5) byval(i32) %n) {
  %value = load i32, ptr addrspace(5) %n
  %last = icmp eq i32 %value, 1
  br i1 %last, label %one, label %more
more:
  %less = sub i32 %value, 1
  store i32 %less, ptr addrspace(5) %n
  %rest = call i32 @factorial(ptr addrspace(5) byval(i32) %n)
  %product = mul i32 %rest, %value
  ret i32 %product
one:
  ret i32 1
}

define amdgpu_kernel void @pointers(ptr addrspace(1) %out, i8 %small, ptr addrspace(4) byref([2 x i32]) %struct) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = alloca i32, addrspace(5)
  %holder = alloca ptr addrspace(5), addrspace(5)
  %is.first = icmp eq i32 %id, 0
  br i1 %is.first, label %work, label %done
work:
; A 32-bit pointer survives a trip through 4 bytes of memory and a cast to flat.
  store ptr addrspace(5) %cell, ptr addrspace(5) %holder
  %narrow = load ptr addrspace(5), ptr addrspace(5) %holder
  %flat = addrspacecast ptr addrspace(5) %narrow to ptr
  %n = zext i8 %small to i32
  store i32 %n, ptr %flat
; The callee changes only its copy of the cell.
; POINTERS: 0x00000078 0x00000005
  %function = load ptr, ptr addrspace(1) @callee
  %result = call i32 %function(ptr addrspace(5) byval(i32) %cell)
  %kept = load i32, ptr addrspace(5) %cell
; POINTERS-SAME: 0x0000001e
  %address = load ptr addrspace(4), ptr addrspace(1) @entry
  %constant = load i32, ptr addrspace(4) %address
; POINTERS-SAME: 0x00000007
  %second = getelementptr inbounds i32, ptr addrspace(4) %struct, i32 1
  %member = load i32, ptr addrspace(4) %second
; The workgroup's width, from the hidden arguments.
; POINTERS-SAME: 0x00000003
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr inbounds i8, ptr addrspace(4) %hidden, i64 12
  %width = load i16, ptr addrspace(4) %field
  %r0 = insertvalue {i32, i32, i32, i32, i16} poison, i32 %result, 0
  %r1 = insertvalue {i32, i32, i32, i32, i16} %r0, i32 %kept, 1
  %r2 = insertvalue {i32, i32, i32, i32, i16} %r1, i32 %constant, 2
  %r3 = insertvalue {i32, i32, i32, i32, i16} %r2, i32 %member, 3
  %r4 = insertvalue {i32, i32, i32, i32, i16} %r3, i16 %width, 4
  store {i32, i32, i32, i32, i16} %r4, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

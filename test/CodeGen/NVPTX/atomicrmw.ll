; atomicrmw keeps its ordering, scope and denormal mode.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; RUN: llc -mtriple=nvptx64 -mcpu=sm_60 < %s | FileCheck %s --check-prefix=SM60

; CHECK-LABEL: relaxed_device(
; CHECK-NOT: fence
; CHECK: atom.global.add.u32
; CHECK-NEXT: ret;
define void @relaxed_device(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: release_system(
; CHECK-NOT: fence
; CHECK: atom.release.sys.global.add.u32
; SM60-LABEL: release_system(
; SM60: membar.sys;
; SM60: atom.sys.global.add.u32
define void @release_system(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 release
  ret void
}

; CHECK-LABEL: acquire_block(
; CHECK: atom.acquire.cta.shared.max.u64
; SM60: atom.cta.shared.max.u64
; SM60-NEXT: membar.cta;
define void @acquire_block(ptr addrspace(3) %p) {
  %old = atomicrmw umax ptr addrspace(3) %p, i64 1 syncscope("block") acquire
  ret void
}

; CHECK-LABEL: sequentially_consistent(
; CHECK: fence.sc.gpu;
; CHECK: atom.exch.b32
; CHECK-NEXT: fence.acquire.gpu;
define void @sequentially_consistent(ptr %p) {
  %old = atomicrmw xchg ptr %p, i32 1 syncscope("device") seq_cst
  ret void
}

; CHECK-LABEL: loop_of_narrow(
; CHECK: fence.sc.sys;
; CHECK: atom.relaxed.sys.cas.b32
; CHECK: fence.acquire.sys;
define void @loop_of_narrow(ptr %p) {
  %old = atomicrmw add ptr %p, i8 1 seq_cst
  ret void
}

; CHECK-LABEL: loop_with_release(
; CHECK: atom.release.sys.cas.b32
define void @loop_with_release(ptr %p) {
  %old = atomicrmw nand ptr %p, i32 1 release
  ret void
}

; CHECK-LABEL: keeps_denormals(
; CHECK: atom.relaxed.gpu.global.cas.b32
define void @keeps_denormals(ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: shared_has_denormals(
; CHECK: atom.shared.add.f32
define void @shared_has_denormals(ptr addrspace(3) %p) {
  %old = atomicrmw fadd ptr addrspace(3) %p, float 1.0 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: flushing_function(
; CHECK: atom.global.add.f32
define void @flushing_function(ptr addrspace(1) %p) "denormal-fp-math-f32"="preserve-sign" {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: may_flush(
; CHECK: atom.global.add.f32
define void @may_flush(ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 syncscope("device") monotonic, !nvptx.ignore.denormal.mode !{}
  ret void
}

; CHECK-LABEL: old_intrinsic(
; CHECK-NOT: fence
; CHECK: atom.add.f32
; CHECK-NEXT: ret;
define void @old_intrinsic(ptr %p) {
  %old = call float @llvm.nvvm.atomic.load.add.f32.p0(ptr %p, float 1.0)
  ret void
}

declare float @llvm.nvvm.atomic.load.add.f32.p0(ptr, float)

; Each kernel has more than one right result. It runs as usual, and fails in strict mode.

; RUN: llvm-gpu-run %s --list-kernels | sed 's/^/--kernel=/' > %t.launches
; DEFINE: %{run} = llvm-gpu-run %s --launches=%t.launches --keep-going --block=2 --arg=words:1,2
; RUN: %{run} | count 0
; RUN: env LLVM_GPU_RUN_STRICT=1 not %{run} | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK: undefined behaviour: a race with another work-item's access {{.*}} at @write_race: store {{.*}} lane 1
define amdgpu_kernel void @write_race(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; CHECK-NEXT: a race {{.*}} at @mixed_atomics
define amdgpu_kernel void @mixed_atomics(ptr %p) {
  %a = atomicrmw add ptr %p, i32 1 monotonic
  %b = atomicrmw xor ptr %p, i32 1 monotonic
  ret void
}

; CHECK-NEXT: does not determine the branch condition; at @atomic_order
define amdgpu_kernel void @atomic_order(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 monotonic
  switch i32 %old, label %done [i32 0, label %done]
done:
  ret void
}

; CHECK-NEXT: does not determine the value stored to global memory; at @uninitialized
define amdgpu_kernel void @uninitialized(ptr %p) {
  %cell = alloca i32, addrspace(5)
  store i16 1, ptr addrspace(5) %cell
  %value = load i32, ptr addrspace(5) %cell
  store i32 %value, ptr %p
  ret void
}

; CHECK-NEXT: the value stored to global memory; at @broken_flag
define amdgpu_kernel void @broken_flag(ptr %p) {
  %value = add nuw i32 -1, 1
  store i32 %value, ptr %p
  ret void
}

; CHECK-NEXT: the value stored to global memory; at @nan_payload
define amdgpu_kernel void @nan_payload(ptr %p) {
  %value = fdiv float 0.0, 0.0
  store float %value, ptr %p
  ret void
}

; CHECK-NEXT: the value stored to global memory; at @contraction
define amdgpu_kernel void @contraction(ptr %p) {
  %value = fmul contract float 3.0, 5.0
  store float %value, ptr %p
  ret void
}

; CHECK-NEXT: the value stored to global memory; at @inactive_lane
define amdgpu_kernel void @inactive_lane(ptr %p) {
  %value = call i32 @llvm.amdgcn.readlane.i32(i32 1, i32 9)
  store i32 %value, ptr %p
  ret void
}

; CHECK-NEXT: the result of the division; at @overflowing_division
define amdgpu_kernel void @overflowing_division(ptr %p) {
  %unused = sdiv i8 -128, -1
  ret void
}

; CHECK-NEXT: the address; at @leaves_bounds
define amdgpu_kernel void @leaves_bounds(ptr %p) {
  %far = getelementptr inbounds i8, ptr %p, i64 9
  %back = getelementptr i8, ptr %far, i64 -9
  %value = load i32, ptr %back
  ret void
}

; CHECK-NEXT: deadlock: not all work-items reach this barrier; at @divergent_barrier
define amdgpu_kernel void @divergent_barrier(ptr %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %wait, label %done
wait:
  call void @llvm.amdgcn.s.barrier()
  br label %done
done:
  ret void
}

; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: 'edge_differs'
; CHECK: DIVERGENT: %edge = phi
; CHECK-NOT: DIVERGENT: %same = phi
define amdgpu_kernel void @edge_differs(i1 %uniform) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %divergent = trunc i32 %id to i1
  br label %loop
loop:
  br i1 %uniform, label %done, label %latch
latch:
  br i1 %divergent, label %loop, label %done
done:
  %edge = phi i32 [ 1, %loop ], [ 2, %latch ]
  %same = phi i32 [ 3, %loop ], [ 3, %latch ]
  ret void
}

; Only the lanes that the header sends one way reach the uniform exit.
; CHECK-LABEL: 'header_parts_lanes'
; CHECK: DIVERGENT: %count = add
define amdgpu_kernel void @header_parts_lanes(i1 %uniform) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  %divergent = icmp ugt i32 %i, %id
  br i1 %divergent, label %test, label %latch
test:
  br i1 %uniform, label %done, label %latch
latch:
  br label %loop
done:
  %count = add i32 %next, 1
  ret void
}

; CHECK-LABEL: 'lanes_meet_first'
; CHECK-NOT: DIVERGENT: %count = add
define amdgpu_kernel void @lanes_meet_first(i1 %uniform) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  %divergent = icmp ugt i32 %i, %id
  br i1 %divergent, label %then, label %latch
then:
  br label %latch
latch:
  br i1 %uniform, label %done, label %loop
done:
  %count = add i32 %next, 1
  ret void
}

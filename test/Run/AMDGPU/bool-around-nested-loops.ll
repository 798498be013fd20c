; Two loops share a header. Flags keep their value in the lanes that leave the
; inner loop early, whether they are read after it or come back to the header.

; RUN: %compare --block=8 --arg=zeros:64 --gpu=gfx942,gfx1100,gfx1201 -O1 -O2

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id
  br label %header

header:
  %step = phi i32 [ 0, %entry ], [ %next, %header ], [ %next, %latch ]
  %was.odd = phi i1 [ false, %entry ], [ %odd, %header ], [ %odd, %latch ]
  %carried = phi i1 [ false, %entry ], [ false, %header ], [ %odd, %latch ]
  %next = add i32 %step, 1
  %odd = trunc i32 %next to i1
  %carried.word = zext i1 %carried to i32
  store volatile i32 %carried.word, ptr addrspace(1) %own
  %inner = icmp ult i32 %step, %id
  br i1 %inner, label %header, label %latch

latch:
  %outer = icmp eq i32 %step, %id
  %and.late = icmp ugt i32 %id, 3
  %again = and i1 %outer, %and.late
  br i1 %again, label %header, label %exit

exit:
  %result = zext i1 %was.odd to i32
  %second = getelementptr i32, ptr addrspace(1) %own, i32 1
  store i32 %result, ptr addrspace(1) %second
  ret void
}

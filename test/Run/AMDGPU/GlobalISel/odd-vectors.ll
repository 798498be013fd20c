; Operations on vectors that fit no register.

; DEFINE: %{run} = %{utils}/fuzz compare %t.ll --lazy-stock --kernel=k %{gisel} --gpu=gfx942,gfx1100 -O0 -O2 \
; DEFINE:   --block=32 --arg=zeros:22528 --arg=random:32768
; RUN: sed "s/LANES/8/g; s/LANE/i4/g" %s > %t.ll && %{run}
; RUN: sed "s/LANES/3/g; s/LANE/i8/g" %s > %t.ll && %{run}
; RUN: sed "s/LANES/8/g; s/LANE/i8/g" %s > %t.ll && %{run}
; RUN: sed "s/LANES/3/g; s/LANE/i16/g" %s > %t.ll && %{run}
; RUN: sed "s/LANES/4/g; s/LANE/i24/g" %s > %t.ll && %{run}
; RUN: sed "s/LANES/1/g; s/LANE/i64/g" %s > %t.ll && %{run}
; RUN: sed "s/LANES/7/g; s/LANE/i64/g" %s > %t.ll && %{run}
; RUN: sed "s/LANES/2/g; s/LANE/i128/g" %s > %t.ll && %{run}

define internal <LANES x LANE> @add(<LANES x LANE> %a, <LANES x LANE> %b) noinline {
  %sum = add <LANES x LANE> %a, %b
  ret <LANES x LANE> %sum
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [704 x i8], ptr addrspace(1) %out, i32 %id
  %x.at = getelementptr i8, ptr addrspace(1) %from, i32 0
  %x = load <LANES x LANE>, ptr addrspace(1) %x.at, align 4
  %y.at = getelementptr i8, ptr addrspace(1) %from, i32 128
  %y = load <LANES x LANE>, ptr addrspace(1) %y.at, align 4
  %z.at = getelementptr i8, ptr addrspace(1) %from, i32 256
  %z = load <LANES x LANE>, ptr addrspace(1) %z.at, align 4
  %index = urem i32 %id, LANES
  %odd = trunc i32 %id to i1
  br i1 %odd, label %change, label %join

change:
  %changed = sub <LANES x LANE> %x, %z
  fence release
  br label %join

join:
  %joined = phi <LANES x LANE> [ %changed, %change ], [ %y, %entry ]
  %sum = add <LANES x LANE> %x, %y
  %sum.at = getelementptr i8, ptr addrspace(1) %to, i32 0
  store <LANES x LANE> %sum, ptr addrspace(1) %sum.at, align 4
  %logic = xor <LANES x LANE> %x, %y
  %logic.at = getelementptr i8, ptr addrspace(1) %to, i32 64
  store <LANES x LANE> %logic, ptr addrspace(1) %logic.at, align 4
  %less = icmp slt <LANES x LANE> %sum, %z
  %mask = sext <LANES x i1> %less to <LANES x LANE>
  %mask.at = getelementptr i8, ptr addrspace(1) %to, i32 128
  store <LANES x LANE> %mask, ptr addrspace(1) %mask.at, align 4
  %lanes = select <LANES x i1> %less, <LANES x LANE> %x, <LANES x LANE> %z
  %lanes.at = getelementptr i8, ptr addrspace(1) %to, i32 192
  store <LANES x LANE> %lanes, ptr addrspace(1) %lanes.at, align 4
  %largest = call LANE @llvm.vector.reduce.umax(<LANES x LANE> %lanes)
  %largest.at = getelementptr i8, ptr addrspace(1) %to, i32 256
  store LANE %largest, ptr addrspace(1) %largest.at, align 4
  %chosen = extractelement <LANES x LANE> %x, i32 %index
  %chosen.at = getelementptr i8, ptr addrspace(1) %to, i32 320
  store LANE %chosen, ptr addrspace(1) %chosen.at, align 4
  %put = insertelement <LANES x LANE> %y, LANE %largest, i32 %index
  %put.at = getelementptr i8, ptr addrspace(1) %to, i32 384
  store <LANES x LANE> %put, ptr addrspace(1) %put.at, align 4
  %first = insertelement <LANES x LANE> %y, LANE %largest, i32 0
  %first.at = getelementptr i8, ptr addrspace(1) %to, i32 448
  store <LANES x LANE> %first, ptr addrspace(1) %first.at, align 4
  %splat = shufflevector <LANES x LANE> %put, <LANES x LANE> poison, <LANES x i32> zeroinitializer
  %splat.at = getelementptr i8, ptr addrspace(1) %to, i32 512
  store <LANES x LANE> %splat, ptr addrspace(1) %splat.at, align 4
  %returned = call <LANES x LANE> @add(<LANES x LANE> %first, <LANES x LANE> %x)
  %returned.at = getelementptr i8, ptr addrspace(1) %to, i32 576
  store <LANES x LANE> %returned, ptr addrspace(1) %returned.at, align 4
  %joined.at = getelementptr i8, ptr addrspace(1) %to, i32 640
  store <LANES x LANE> %joined, ptr addrspace(1) %joined.at, align 4
  ret void
}

; Integer operations of odd and large widths.

; DEFINE: %{run} = %{utils}/fuzz compare %t.ll --lazy-stock --kernel=k %{gisel} --gpu=gfx942,gfx1100 -O0 -O2 \
; DEFINE:   --block=32 --arg=zeros:114688 --arg=random:32768
; RUN: sed "s/BITS/3/g" %s > %t.ll && %{run}
; RUN: sed "s/BITS/8/g" %s > %t.ll && %{run}
; RUN: sed "s/BITS/24/g" %s > %t.ll && %{run}
; RUN: sed "s/BITS/33/g" %s > %t.ll && %{run}
; RUN: sed "s/BITS/48/g" %s > %t.ll && %{run}
; RUN: sed "s/BITS/65/g" %s > %t.ll && %{run}
; RUN: sed "s/BITS/200/g" %s > %t.ll && %{run}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [3584 x i8], ptr addrspace(1) %out, i32 %id
  %x.at = getelementptr i8, ptr addrspace(1) %from, i32 0
  %x = load iBITS, ptr addrspace(1) %x.at, align 4
  %y.at = getelementptr i8, ptr addrspace(1) %from, i32 128
  %y = load iBITS, ptr addrspace(1) %y.at, align 4
  %z.at = getelementptr i8, ptr addrspace(1) %from, i32 256
  %z = load iBITS, ptr addrspace(1) %z.at, align 4
  %amount = urem iBITS %z, BITS
  %half = lshr iBITS %y, 1
  %divisor = or iBITS %half, 1
  %product = call {iBITS, i1} @llvm.smul.with.overflow(iBITS %x, iBITS %amount)
  %overflow = extractvalue {iBITS, i1} %product, 1
  %overflows = zext i1 %overflow to i32
  br label %loop

; A compare that comes before the phi's operand must not trust its high bits.
loop:
  %last = phi iBITS [ 0, %entry ], [ %next, %loop ]
  %count = phi i32 [ 0, %entry ], [ %count.next, %loop ]
  %small = icmp ult iBITS %last, %half
  %next = sub iBITS %last, %z
  %count.next = add i32 %count, 1
  %few = icmp ult i32 %count, 3
  %again = and i1 %small, %few
  br i1 %again, label %loop, label %done

done:
  %add = add iBITS %x, %y
  %add.at = getelementptr i8, ptr addrspace(1) %to, i32 0
  store iBITS %add, ptr addrspace(1) %add.at, align 4
  %sub = sub iBITS %x, %y
  %sub.at = getelementptr i8, ptr addrspace(1) %to, i32 128
  store iBITS %sub, ptr addrspace(1) %sub.at, align 4
  %mul = mul iBITS %x, %y
  %mul.at = getelementptr i8, ptr addrspace(1) %to, i32 256
  store iBITS %mul, ptr addrspace(1) %mul.at, align 4
  %xor = xor iBITS %x, %y
  %xor.at = getelementptr i8, ptr addrspace(1) %to, i32 384
  store iBITS %xor, ptr addrspace(1) %xor.at, align 4
  %shl = shl iBITS %x, %amount
  %shl.at = getelementptr i8, ptr addrspace(1) %to, i32 512
  store iBITS %shl, ptr addrspace(1) %shl.at, align 4
  %lshr = lshr iBITS %x, %amount
  %lshr.at = getelementptr i8, ptr addrspace(1) %to, i32 640
  store iBITS %lshr, ptr addrspace(1) %lshr.at, align 4
  %ashr = ashr iBITS %x, %amount
  %ashr.at = getelementptr i8, ptr addrspace(1) %to, i32 768
  store iBITS %ashr, ptr addrspace(1) %ashr.at, align 4
  %udiv = udiv iBITS %x, %divisor
  %udiv.at = getelementptr i8, ptr addrspace(1) %to, i32 896
  store iBITS %udiv, ptr addrspace(1) %udiv.at, align 4
  %srem = srem iBITS %x, %divisor
  %srem.at = getelementptr i8, ptr addrspace(1) %to, i32 1024
  store iBITS %srem, ptr addrspace(1) %srem.at, align 4
  %smin = call iBITS @llvm.smin(iBITS %x, iBITS %y)
  %smin.at = getelementptr i8, ptr addrspace(1) %to, i32 1152
  store iBITS %smin, ptr addrspace(1) %smin.at, align 4
  %umax = call iBITS @llvm.umax(iBITS %x, iBITS %y)
  %umax.at = getelementptr i8, ptr addrspace(1) %to, i32 1280
  store iBITS %umax, ptr addrspace(1) %umax.at, align 4
  %sadd.sat = call iBITS @llvm.sadd.sat(iBITS %x, iBITS %y)
  %sadd.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 1408
  store iBITS %sadd.sat, ptr addrspace(1) %sadd.sat.at, align 4
  %ssub.sat = call iBITS @llvm.ssub.sat(iBITS %x, iBITS %y)
  %ssub.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 1536
  store iBITS %ssub.sat, ptr addrspace(1) %ssub.sat.at, align 4
  %uadd.sat = call iBITS @llvm.uadd.sat(iBITS %x, iBITS %y)
  %uadd.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 1664
  store iBITS %uadd.sat, ptr addrspace(1) %uadd.sat.at, align 4
  %usub.sat = call iBITS @llvm.usub.sat(iBITS %x, iBITS %y)
  %usub.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 1792
  store iBITS %usub.sat, ptr addrspace(1) %usub.sat.at, align 4
  %sshl.sat = call iBITS @llvm.sshl.sat(iBITS %x, iBITS %amount)
  %sshl.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 1920
  store iBITS %sshl.sat, ptr addrspace(1) %sshl.sat.at, align 4
  %ushl.sat = call iBITS @llvm.ushl.sat(iBITS %x, iBITS %amount)
  %ushl.sat.at = getelementptr i8, ptr addrspace(1) %to, i32 2048
  store iBITS %ushl.sat, ptr addrspace(1) %ushl.sat.at, align 4
  %fshl = call iBITS @llvm.fshl(iBITS %x, iBITS %y, iBITS %z)
  %fshl.at = getelementptr i8, ptr addrspace(1) %to, i32 2176
  store iBITS %fshl, ptr addrspace(1) %fshl.at, align 4
  %fshr = call iBITS @llvm.fshr(iBITS %x, iBITS %y, iBITS %z)
  %fshr.at = getelementptr i8, ptr addrspace(1) %to, i32 2304
  store iBITS %fshr, ptr addrspace(1) %fshr.at, align 4
  %ctpop = call iBITS @llvm.ctpop(iBITS %x)
  %ctpop.at = getelementptr i8, ptr addrspace(1) %to, i32 2432
  store iBITS %ctpop, ptr addrspace(1) %ctpop.at, align 4
  %bitreverse = call iBITS @llvm.bitreverse(iBITS %x)
  %bitreverse.at = getelementptr i8, ptr addrspace(1) %to, i32 2560
  store iBITS %bitreverse, ptr addrspace(1) %bitreverse.at, align 4
  %ctlz = call iBITS @llvm.ctlz(iBITS %lshr, i1 false)
  %ctlz.at = getelementptr i8, ptr addrspace(1) %to, i32 2688
  store iBITS %ctlz, ptr addrspace(1) %ctlz.at, align 4
  %cttz = call iBITS @llvm.cttz(iBITS %shl, i1 false)
  %cttz.at = getelementptr i8, ptr addrspace(1) %to, i32 2816
  store iBITS %cttz, ptr addrspace(1) %cttz.at, align 4
  %abs = call iBITS @llvm.abs(iBITS %x, i1 false)
  %abs.at = getelementptr i8, ptr addrspace(1) %to, i32 2944
  store iBITS %abs, ptr addrspace(1) %abs.at, align 4
  %scmp = call i32 @llvm.scmp(iBITS %add, iBITS %z)
  %scmp.at = getelementptr i8, ptr addrspace(1) %to, i32 3072
  store i32 %scmp, ptr addrspace(1) %scmp.at, align 4
  %overflows.at = getelementptr i8, ptr addrspace(1) %to, i32 3200
  store i32 %overflows, ptr addrspace(1) %overflows.at, align 4
  %float = sitofp iBITS %ashr to float
  %float.at = getelementptr i8, ptr addrspace(1) %to, i32 3328
  store float %float, ptr addrspace(1) %float.at, align 4
  %last.at = getelementptr i8, ptr addrspace(1) %to, i32 3456
  store iBITS %last, ptr addrspace(1) %last.at, align 4
  ret void
}

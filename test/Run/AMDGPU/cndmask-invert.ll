; Each inverted predicate selects as before, also for NaN.

; DEFINE: %{launch} = --block=36 --arg=zeros:2736 --arg=words:0x0,0x0,0x0,0x80000000,0x0,0x3f800000,0x0,0xc0200000,0x0,0x7f800000,0x0,0x7fc00000,0x80000000,0x0,0x80000000,0x80000000,0x80000000,0x3f800000,0x80000000,0xc0200000,0x80000000,0x7f800000,0x80000000,0x7fc00000,0x3f800000,0x0,0x3f800000,0x80000000,0x3f800000,0x3f800000,0x3f800000,0xc0200000,0x3f800000,0x7f800000,0x3f800000,0x7fc00000,0xc0200000,0x0,0xc0200000,0x80000000,0xc0200000,0x3f800000,0xc0200000,0xc0200000,0xc0200000,0x7f800000,0xc0200000,0x7fc00000,0x7f800000,0x0,0x7f800000,0x80000000,0x7f800000,0x3f800000,0x7f800000,0xc0200000,0x7f800000,0x7f800000,0x7f800000,0x7fc00000,0x7fc00000,0x0,0x7fc00000,0x80000000,0x7fc00000,0x3f800000,0x7fc00000,0xc0200000,0x7fc00000,0x7f800000,0x7fc00000,0x7fc00000
; RUN: %compare %{launch} --gpu=gfx942,gfx1030,gfx1100,gfx1201
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -pass-remarks=lanewise-cndmask-invert -filetype=null %s 2>&1 | FileCheck %s
; CHECK: remark

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  %arm = add i32 %id, 9
  %x = bitcast i32 %a to float
  %y = bitcast i32 %b to float
  %oeq = fcmp oeq float %x, %y
  %s0 = select i1 %oeq, i32 7, i32 %arm
  %t0 = select i1 %oeq, i32 5, i32 %id
  %r0 = mul i32 %s0, %t0
  %one = fcmp one float %x, %y
  %s1 = select i1 %one, i32 7, i32 %arm
  %t1 = select i1 %one, i32 5, i32 %id
  %r1 = mul i32 %s1, %t1
  %olt = fcmp olt float %x, %y
  %s2 = select i1 %olt, i32 7, i32 %arm
  %t2 = select i1 %olt, i32 5, i32 %id
  %r2 = mul i32 %s2, %t2
  %ole = fcmp ole float %x, %y
  %s3 = select i1 %ole, i32 7, i32 %arm
  %t3 = select i1 %ole, i32 5, i32 %id
  %r3 = mul i32 %s3, %t3
  %ogt = fcmp ogt float %x, %y
  %s4 = select i1 %ogt, i32 7, i32 %arm
  %t4 = select i1 %ogt, i32 5, i32 %id
  %r4 = mul i32 %s4, %t4
  %oge = fcmp oge float %x, %y
  %s5 = select i1 %oge, i32 7, i32 %arm
  %t5 = select i1 %oge, i32 5, i32 %id
  %r5 = mul i32 %s5, %t5
  %ord = fcmp ord float %x, %y
  %s6 = select i1 %ord, i32 7, i32 %arm
  %t6 = select i1 %ord, i32 5, i32 %id
  %r6 = mul i32 %s6, %t6
  %ueq = fcmp ueq float %x, %y
  %s7 = select i1 %ueq, i32 7, i32 %arm
  %t7 = select i1 %ueq, i32 5, i32 %id
  %r7 = mul i32 %s7, %t7
  %une = fcmp une float %x, %y
  %s8 = select i1 %une, i32 7, i32 %arm
  %t8 = select i1 %une, i32 5, i32 %id
  %r8 = mul i32 %s8, %t8
  %ult = fcmp ult float %x, %y
  %s9 = select i1 %ult, i32 7, i32 %arm
  %t9 = select i1 %ult, i32 5, i32 %id
  %r9 = mul i32 %s9, %t9
  %ule = fcmp ule float %x, %y
  %s10 = select i1 %ule, i32 7, i32 %arm
  %t10 = select i1 %ule, i32 5, i32 %id
  %r10 = mul i32 %s10, %t10
  %ugt = fcmp ugt float %x, %y
  %s11 = select i1 %ugt, i32 7, i32 %arm
  %t11 = select i1 %ugt, i32 5, i32 %id
  %r11 = mul i32 %s11, %t11
  %uge = fcmp uge float %x, %y
  %s12 = select i1 %uge, i32 7, i32 %arm
  %t12 = select i1 %uge, i32 5, i32 %id
  %r12 = mul i32 %s12, %t12
  %uno = fcmp uno float %x, %y
  %s13 = select i1 %uno, i32 7, i32 %arm
  %t13 = select i1 %uno, i32 5, i32 %id
  %r13 = mul i32 %s13, %t13
  %ieq = icmp eq i32 %a, %b
  %s14 = select i1 %ieq, i32 7, i32 %arm
  %t14 = select i1 %ieq, i32 5, i32 %id
  %r14 = mul i32 %s14, %t14
  %islt = icmp slt i32 %a, %b
  %s15 = select i1 %islt, i32 7, i32 %arm
  %t15 = select i1 %islt, i32 5, i32 %id
  %r15 = mul i32 %s15, %t15
  %isle = icmp sle i32 %a, %b
  %s16 = select i1 %isle, i32 7, i32 %arm
  %t16 = select i1 %isle, i32 5, i32 %id
  %r16 = mul i32 %s16, %t16
  %iult = icmp ult i32 %a, %b
  %s17 = select i1 %iult, i32 7, i32 %arm
  %t17 = select i1 %iult, i32 5, i32 %id
  %r17 = mul i32 %s17, %t17
  %iule = icmp ule i32 %a, %b
  %s18 = select i1 %iule, i32 7, i32 %arm
  %t18 = select i1 %iule, i32 5, i32 %id
  %r18 = mul i32 %s18, %t18

  %o0 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  %o3 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %r3, ptr addrspace(1) %o3
  %o4 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %r4, ptr addrspace(1) %o4
  %o5 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %r5, ptr addrspace(1) %o5
  %o6 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 6
  store i32 %r6, ptr addrspace(1) %o6
  %o7 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 7
  store i32 %r7, ptr addrspace(1) %o7
  %o8 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 8
  store i32 %r8, ptr addrspace(1) %o8
  %o9 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 9
  store i32 %r9, ptr addrspace(1) %o9
  %o10 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 10
  store i32 %r10, ptr addrspace(1) %o10
  %o11 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 11
  store i32 %r11, ptr addrspace(1) %o11
  %o12 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 12
  store i32 %r12, ptr addrspace(1) %o12
  %o13 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 13
  store i32 %r13, ptr addrspace(1) %o13
  %o14 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 14
  store i32 %r14, ptr addrspace(1) %o14
  %o15 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 15
  store i32 %r15, ptr addrspace(1) %o15
  %o16 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 16
  store i32 %r16, ptr addrspace(1) %o16
  %o17 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 17
  store i32 %r17, ptr addrspace(1) %o17
  %o18 = getelementptr [19 x i32], ptr addrspace(1) %out, i32 %id, i32 18
  store i32 %r18, ptr addrspace(1) %o18
  ret void
}

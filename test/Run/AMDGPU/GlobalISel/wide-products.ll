; High products, division by a constant and 64-bit additions.

; RUN: %compare %{gisel} --gpu=gfx90a,gfx942,gfx1201 -O0 -O2 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %x.at = getelementptr i8, ptr addrspace(1) %from, i32 0
  %x = load i64, ptr addrspace(1) %x.at, align 4
  %y.at = getelementptr i8, ptr addrspace(1) %from, i32 128
  %y = load i64, ptr addrspace(1) %y.at, align 4
  %z.at = getelementptr i8, ptr addrspace(1) %from, i32 256
  %z = load i64, ptr addrspace(1) %z.at, align 4
  %x.wide = sext i64 %x to i128
  %y.wide = sext i64 %y to i128
  %x.low = trunc i64 %x to i32
  %y.low = trunc i64 %y to i32
  %x.signed = sext i32 %x.low to i64
  %x.unsigned = zext i32 %x.low to i64
  %y.unsigned = zext i32 %y.low to i64
  %x.scaled = shl i64 %x.signed, 3
  %x.far = shl i64 %x.unsigned, 31
  %y.scaled = shl i64 %y, 4
  %y.far = shl i64 %y, 5
  %small = mul i64 %x.unsigned, %y.unsigned
  %pair = call {i64, i1} @llvm.smul.with.overflow(i64 %x.signed, i64 %y.scaled)
  %overflow = extractvalue {i64, i1} %pair, 1
  %product = mul i128 %x.wide, %y.wide
  %product.at = getelementptr i8, ptr addrspace(1) %to, i32 0
  store i128 %product, ptr addrspace(1) %product.at, align 4
  %overflows = zext i1 %overflow to i64
  %overflows.at = getelementptr i8, ptr addrspace(1) %to, i32 16
  store i64 %overflows, ptr addrspace(1) %overflows.at, align 4
  %quotient = sdiv i64 %x, 11
  %quotient.at = getelementptr i8, ptr addrspace(1) %to, i32 32
  store i64 %quotient, ptr addrspace(1) %quotient.at, align 4
  %rest = urem i64 %x, 11
  %rest.at = getelementptr i8, ptr addrspace(1) %to, i32 48
  store i64 %rest, ptr addrspace(1) %rest.at, align 4
  %sum0 = add i64 %z, %x.scaled
  %sum0.at = getelementptr i8, ptr addrspace(1) %to, i32 64
  store i64 %sum0, ptr addrspace(1) %sum0.at, align 4
  %sum1 = add i64 %z, %x.far
  %sum1.at = getelementptr i8, ptr addrspace(1) %to, i32 80
  store i64 %sum1, ptr addrspace(1) %sum1.at, align 4
  %sum2 = add i64 %z, %y.scaled
  %sum2.at = getelementptr i8, ptr addrspace(1) %to, i32 96
  store i64 %sum2, ptr addrspace(1) %sum2.at, align 4
  %sum3 = add i64 %z, %y.far
  %sum3.at = getelementptr i8, ptr addrspace(1) %to, i32 112
  store i64 %sum3, ptr addrspace(1) %sum3.at, align 4
  %sum4 = add i64 %z, %small
  %sum4.at = getelementptr i8, ptr addrspace(1) %to, i32 128
  store i64 %sum4, ptr addrspace(1) %sum4.at, align 4
  ret void
}

; LAUNCH: --kernel=sum --block=1 --arg=words:1,2,3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %data) {
  %values = load <3 x i32>, ptr addrspace(1) %data
  %total = call i32 @add(<3 x i32> %values)
  store i32 %total, ptr addrspace(1) %data
  ret void
}

define internal i32 @add(<3 x i32> %values) noinline {
  %total = call i32 @llvm.vector.reduce.add.v3i32(<3 x i32> %values)
  ret i32 %total
}

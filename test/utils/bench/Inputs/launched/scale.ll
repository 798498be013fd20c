; LAUNCH: --kernel=scale --block=1
; LAUNCH: --arg=words:7 --arg=i32:5
; LAUNCH: --kernel=scale --block=1 --arg=words:0 --arg=i32:5
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @scale(ptr addrspace(1) %data, i32 %offset) {
  %value = load i32, ptr addrspace(1) %data
  %scaled = mul i32 %value, 1000
  %result = xor i32 %scaled, %offset
  store i32 %result, ptr addrspace(1) %data
  ret void
}

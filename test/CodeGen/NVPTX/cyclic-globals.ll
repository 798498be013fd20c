; A variable that an earlier initializer names is declared first.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK: .extern .global .align 8 .u64 head[2];
; CHECK: .extern .global .align 8 .u64 [[PING:ping\$[0-9A-F]+]];
; CHECK: .visible .global .align 8 .u64 head[2] = {generic(head), 3};
; CHECK: {{^}}.global .align 8 .u64 pong = [[PING]];
; CHECK: .visible .global .align 8 .u64 [[PING]] = pong;
@head = addrspace(1) global { ptr, i32 } { ptr addrspacecast (ptr addrspace(1) @head to ptr), i32 3 }
@ping = internal addrspace(1) global ptr addrspace(1) @pong
@pong = internal addrspace(1) global ptr addrspace(1) @ping

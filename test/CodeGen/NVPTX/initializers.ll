; Initializers have the layout that loads expect.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK: .b8 odd[3] = {112, 17, 1};
@odd = addrspace(1) global i24 70000
; CHECK: .b8 wide[9] = {1, 0, 0, 0, 0, 0, 0, 0, 1};
@wide = addrspace(1) global i65 18446744073709551617
; CHECK: .b8 odd_array[8] = {1, 0, 0, 0, 2};
@odd_array = addrspace(1) global [2 x i24] [i24 1, i24 2]
; CHECK: .b8 nibbles[2] = {33, 67};
@nibbles = addrspace(1) global <4 x i4> <i4 1, i4 2, i4 3, i4 4>
; CHECK: .b8 bits[1] = {5};
@bits = addrspace(1) global <3 x i1> <i1 1, i1 0, i1 1>
; CHECK: .b8 triples[8] = {1, 2, 3, 0, 4, 5, 6};
@triples = addrspace(1) global [2 x <3 x i8>] [<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> <i8 4, i8 5, i8 6>]
; CHECK: .u8 flag = 1;
@flag = addrspace(1) global i1 true
; CHECK: .b16 brain = 0x3f80;
@brain = addrspace(1) global bfloat 1.0
; CHECK: .u64 after_pointer[3] = {flag, 0, 7};
@after_pointer = addrspace(1) global { ptr addrspace(1), <2 x i32> , i64 } { ptr addrspace(1) @flag, <2 x i32> zeroinitializer, i64 7 }
; CHECK: .u64 padded_pointer[4] = {flag, 0, 9, 0};
@padded_pointer = addrspace(1) global { ptr addrspace(1), i128 } { ptr addrspace(1) @flag, i128 9 }

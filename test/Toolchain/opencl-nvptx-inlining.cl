// A kernel's body is inlined into it, unless its source forbids that.

// RUN: clang --target=nvptx64-nvidia-nvcl -march=sm_90 -O2 -S %s -o - | FileCheck %s

// CHECK-LABEL: .entry plain(
// CHECK-NOT: call
// CHECK: st.global
kernel void plain(global int *Out) { *Out = 1; }

// CHECK-LABEL: .entry forbidden(
// CHECK: call
__attribute__((noinline)) kernel void forbidden(global int *Out) { *Out = 2; }

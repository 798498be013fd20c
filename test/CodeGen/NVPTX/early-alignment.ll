; The alignment of a reference outlives the inlining of its function.

; RUN: opt -mtriple=nvptx64 -mcpu=sm_90 -O3 -S %s | FileCheck %s
; RUN: opt -mtriple=nvptx64 -mcpu=sm_90 -O3 -S %s -lanewise-disable=early-alignment \
; RUN:   | FileCheck %s --check-prefix=OFF

define linkonce_odr i32 @first(ptr align 16 %object) {
  %value = load i32, ptr %object, align 4
  ret i32 %value
}

; CHECK-LABEL: @caller(
; CHECK: load i32, {{.*}} align 16
; OFF: load i32, {{.*}} align 4
define i32 @caller(ptr %object) {
  %value = call i32 @first(ptr %object)
  ret i32 %value
}

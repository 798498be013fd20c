; Tables of plain integers take a short cut, which ends at the first other element.

; RUN: split-file %s %t
; RUN: opt -S %t/good.ll | FileCheck %s
; RUN: not opt -S %t/comma.ll 2>&1 | FileCheck %s --check-prefix=COMMA
; RUN: not opt -S %t/mixed.ll 2>&1 | FileCheck %s --check-prefix=MIXED

; CHECK: @plain = constant [3 x i16] [i16 -1, i16 -1, i16 258]
; CHECK: @zeros = constant [2 x i64] zeroinitializer
; CHECK: @partly = constant [4 x i64] [i64 0, i64 poison, i64 -2, i64 ptrtoint (ptr @plain to i64)]
; CHECK: @last = constant [2 x i8] [i8 7, i8 poison]
; COMMA: expected type
; MIXED: array element #1 is not of type 'i32

;--- good.ll
@plain = constant [3 x i16] [i16 -1, i16 65535, i16 u0x102]
@zeros = constant [2 x i64] [i64 0, i64 0]
@partly = constant [4 x i64] [i64 0, i64 poison, i64 -2, i64 ptrtoint (ptr @plain to i64)]
@last = constant [2 x i8] [i8 7, i8 poison]
;--- comma.ll
@table = constant [1 x i32] [i32 1, ]
;--- mixed.ll
@table = constant [2 x i32] [i32 1, i16 2]

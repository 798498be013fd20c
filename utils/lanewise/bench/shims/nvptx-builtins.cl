//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL built-ins that libclc lacks on NVPTX: images and some work-item
// functions. An image argument is taken to be a CUDA texture or surface object,
// which carries its own sampler. The assembler labels are the built-ins'
// mangled names.
//
//===----------------------------------------------------------------------===//

#define LOAD(T, C, TYPES, TC, CC, NAME)                                        \
  T##4 load_##T##C(global void *, constant void *, C##2) __asm(NAME);          \
  T##4 load_##T##C(global void *image, constant void *sampler, C##2 at) {      \
    T x, y, z, w;                                                              \
    __asm("tex.2d.v4." TYPES " {%0, %1, %2, %3}, [%4, {%5, %6}];"              \
          : "=" TC(x), "=" TC(y), "=" TC(z), "=" TC(w)                         \
          : "l"((ulong)image), CC(at.x), CC(at.y));                            \
    return (T##4)(x, y, z, w);                                                 \
  }
#define SAMPLED "14ocl_image2d_ro11ocl_samplerDv2_"
LOAD(float, int, "f32.s32", "f", "r", "_Z11read_imagef" SAMPLED "i")
LOAD(float, float, "f32.f32", "f", "f", "_Z11read_imagef" SAMPLED "f")
LOAD(uint, int, "u32.s32", "r", "r", "_Z12read_imageui" SAMPLED "i")
LOAD(uint, float, "u32.f32", "r", "f", "_Z12read_imageui" SAMPLED "f")

#define STORE(T, NAME)                                                         \
  void store_##T(global void *, int2, T##4) __asm(NAME);                       \
  void store_##T(global void *image, int2 at, T##4 texel) {                    \
    uint4 v = as_uint4(texel);                                                 \
    __asm volatile(                                                            \
        "sust.p.2d.v4.b32.trap [%0, {%1, %2}], {%3, %4, %5, %6};" ::"l"(       \
            (ulong)image),                                                     \
        "r"(at.x), "r"(at.y), "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w));         \
  }
STORE(float, "_Z12write_imagef14ocl_image2d_woDv2_iDv4_f")
STORE(uint, "_Z13write_imageui14ocl_image2d_woDv2_iDv4_j")

#define QUERY(OP, WHAT, NAME)                                                  \
  int OP##_##WHAT(global void *) __asm(NAME);                                  \
  int OP##_##WHAT(global void *image) {                                        \
    int n;                                                                     \
    __asm(#OP "." #WHAT ".b32 %0, [%1];" : "=r"(n) : "l"((ulong)image));       \
    return n;                                                                  \
  }
#define SIZES(OP, ACCESS)                                                      \
  QUERY(OP, width, "_Z15get_image_width14ocl_image2d_" ACCESS)                 \
  QUERY(OP, height, "_Z16get_image_height14ocl_image2d_" ACCESS)               \
  int2 OP##_dim(global void *) __asm(                                          \
      "_Z13get_image_dim14ocl_image2d_" ACCESS);                               \
  int2 OP##_dim(global void *image) {                                          \
    return (int2)(OP##_width(image), OP##_height(image));                      \
  }
SIZES(txq, "ro")
SIZES(suq, "wo")

constant void *no_sampler(int) __asm("__translate_sampler_initializer");
constant void *no_sampler(int bits) { return 0; }
__attribute__((overloadable)) size_t get_global_offset(uint axis) { return 0; }
__attribute__((overloadable)) uint get_work_dim(void) { return 3; }

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__attribute__((overloadable)) half fabs(half x) { return __builtin_fabsf16(x); }
__attribute__((overloadable)) half sqrt(half x) { return sqrt((float)x); }
__attribute__((overloadable)) half4 vload4(size_t index, const global half *p) {
  p += 4 * index;
  return (half4)(p[0], p[1], p[2], p[3]);
}

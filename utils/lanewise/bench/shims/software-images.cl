//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL images for GPUs that have no image instructions. An image is a
// descriptor of plain memory with four 32-bit channels per texel, clamped at
// the edges.
//
//===----------------------------------------------------------------------===//

typedef constant struct {
  global uint4 *texels;
  int width, height;
} *sw_image;
typedef constant void *sw_sampler;
static inline bool sw_is(sw_sampler sampler, uint mask, uint value) {
  return ((ulong)sampler & mask) == value;
}
static inline uint4 sw_fetch(sw_image image, sw_sampler sampler, int2 at) {
  int2 size = (int2)(image->width, image->height);
  int2 in =
      sw_is(sampler, 14, CLK_ADDRESS_NONE) ? at : clamp(at, (int2)0, size - 1);
  return image->texels[(uint)(in.y * size.x + in.x)];
}
static inline float2 sw_scale(sw_image image, sw_sampler sampler, float2 at) {
  bool normalized = sw_is(sampler, 1, CLK_NORMALIZED_COORDS_TRUE);
  return normalized ? at * (float2)(image->width, image->height) : at;
}
#define SW(RESULT, NAME, LABEL, ...)                                           \
  RESULT NAME(__VA_ARGS__) __asm(LABEL);                                       \
  __attribute__((always_inline)) RESULT NAME(__VA_ARGS__)
#define SW_READ(RESULT, NAME, LABEL, AT, CODE)                                 \
  SW(RESULT, NAME, LABEL "14ocl_image2d_ro11ocl_samplerDv2_" CODE,             \
     sw_image image, sw_sampler sampler, AT at)
SW_READ(uint4, sw_read_ui, "_Z12read_imageui", int2, "i") {
  return sw_fetch(image, sampler, at);
}
SW_READ(uint4, sw_read_uf, "_Z12read_imageui", float2, "f") {
  return sw_fetch(image, sampler,
                  convert_int2(floor(sw_scale(image, sampler, at))));
}
SW_READ(float4, sw_read_fi, "_Z11read_imagef", int2, "i") {
  return as_float4(sw_fetch(image, sampler, at));
}
SW_READ(float4, sw_read_ff, "_Z11read_imagef", float2, "f") {
  if (!sw_is(sampler, CLK_FILTER_LINEAR, CLK_FILTER_LINEAR))
    return as_float4(sw_read_uf(image, sampler, at));
  at = sw_scale(image, sampler, at) - 0.5f;
  float2 weight = at - floor(at);
  int2 corner = convert_int2(floor(at));
  float4 row[2];
  for (int y = 0; y < 2; ++y)
    row[y] = mix(sw_read_fi(image, sampler, corner + (int2)(0, y)),
                 sw_read_fi(image, sampler, corner + (int2)(1, y)), weight.x);
  return mix(row[0], row[1], weight.y);
}
SW(void, sw_write_u, "_Z13write_imageui14ocl_image2d_woDv2_iDv4_j",
   sw_image image, int2 at, uint4 texel) {
  image->texels[(uint)(at.y * image->width + at.x)] = texel;
}
SW(void, sw_write_f, "_Z12write_imagef14ocl_image2d_woDv2_iDv4_f",
   sw_image image, int2 at, float4 texel) {
  sw_write_u(image, at, as_uint4(texel));
}
#define SW_SIZES(A)                                                            \
  SW(int, sw_width_##A, "_Z15get_image_width14ocl_image2d_" #A, sw_image i) {  \
    return i->width;                                                           \
  }                                                                            \
  SW(int, sw_height_##A, "_Z16get_image_height14ocl_image2d_" #A,              \
     sw_image i) {                                                             \
    return i->height;                                                          \
  }                                                                            \
  SW(int2, sw_dim_##A, "_Z13get_image_dim14ocl_image2d_" #A, sw_image i) {     \
    return (int2)(i->width, i->height);                                        \
  }
SW_SIZES(ro)
SW_SIZES(wo)
SW(sw_sampler, sw_make_sampler, "__translate_sampler_initializer", int bits) {
  return (sw_sampler)(ulong)bits;
}

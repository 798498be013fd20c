"""The PTX instructions whose results the emulator and a GPU must share.

In a pattern, <a/b> stands for each alternative, and T and U for each of the types listed.
=KIND is a result, and $KIND an operand drawn from that kind's values. Patterns are generous:
ptxas says which of their forms exist.
"""

import itertools
import re
from collections.abc import Iterator

SIGNED, UNSIGNED, BITS = "s16 s32 s64", "u16 u32 u64", "b16 b32 b64"
INTEGERS = f"{SIGNED} {UNSIGNED}"
WORDS = "s32 u32"
WIDE_WORDS = f"{WORDS} s64 u64"
HALVES = "f16 bf16 f16x2 bf16x2"
FLOATS = f"{HALVES} f32 f64"
SCALARS = f"s8 u8 {INTEGERS} f16 bf16 f32 f64"
ROUNDED = "</.rn/.rz/.rm/.rp>"
COMPARED = "<eq/ne/lt/le/gt/ge/lo/ls/hi/hs/equ/neu/ltu/leu/gtu/geu/num/nan>"
VIDEO_TYPES = "<u32/s32>.<u32/s32>"

_INTEGER = (
    ("<add/sub/min/max></.sat/.relu>.T =T, $T, $T", f"{INTEGERS} s16x2 u16x2"),
    ("<abs/neg>.T =T, $T", SIGNED),
    ("mul<.lo/.hi>.T =T, $T, $T", INTEGERS),
    ("mad<.lo/.hi/.hi.sat>.T =T, $T, $T, $T", INTEGERS),
    ("mad.wide.T =u32, $T, $T, $u32", "s16 u16"),
    ("mad.wide.T =u64, $T, $T, $u64", WORDS),
    ("mul24<.lo/.hi>.T =T, $T, $T", WORDS),
    ("mad24<.lo/.hi/.hi.sat>.T =T, $T, $T, $T", WORDS),
    ("<div/rem>.T =T, $T, $odd_T", INTEGERS),
    ("sad.T =T, $T, $T, $T", INTEGERS),
    ("<dp4a/dp2a.lo/dp2a.hi>.T.U =u32, $T, $U, $u32", WORDS, WORDS),
    ("add.cc.T =T, $T, $T; addc.cc.T =T, $T, $T; addc.T =T, $T, $T", WIDE_WORDS),
    ("sub.cc.T =T, $T, $T; subc.cc.T =T, $T, $T; subc.T =T, $T, $T", WIDE_WORDS),
    ("mad<.lo/.hi>.cc.T =T, $T, $T, $T; madc<.lo/.hi>.T =T, $T, $T, $T", WIDE_WORDS),
)
_BITS = (
    ("<and/or/xor>.T =T, $T, $T", f"pred {BITS}"),
    ("<not/cnot/brev>.T =T, $T", f"pred {BITS}"),
    ("<popc/clz/bfind/bfind.shiftamt>.T =u32, $T", f"{BITS} {WIDE_WORDS}"),
    ("lop3.b32 =b32, $b32, $b32, $b32, <0x1b/0x96/0xca/0xe8>",),
    ("<shl/shr>.T =T, $T, <$count/$u32>", f"{BITS} {INTEGERS}"),
    ("shf<.l/.r><.wrap/.clamp>.b32 =b32, $b32, $b32, <$count/$u32>",),
    ("<szext/bmsk><.wrap/.clamp>.T =T, <$count/$u32>, <$count/$u32>", f"b32 {WORDS}"),
    ("bfe.T =T, $T, $count, $count", WIDE_WORDS),
    ("bfi.T =T, $T, $T, $count, $count", "b32 b64"),
    ("fns.b32 =b32, $b32, $lane, <$lane/-1/-3>",),
    ("prmt.b32</.f4e/.b4e/.rc8/.ecl/.ecr/.rc16> =b32, $b32, $b32, $b32",),
    (f"v<add/sub/absdiff/min/max>.T.{VIDEO_TYPES}</.sat> =T, $u32, $u32", WORDS),
    (f"v<add/sub/absdiff/min/max>.T.{VIDEO_TYPES}<.add/.min/.max> =T, $u32, $u32, $T", WORDS),
    (f"v<shl/shr>.{VIDEO_TYPES}.u32</.sat><.wrap/.clamp> =u32, $u32, $count",),
    (f"v<add/sub/avrg/absdiff/min/max><2/4>.T.{VIDEO_TYPES}</.sat/.add> =T, $T, $T, $T", WORDS),
    (f"vset</2/4>.{VIDEO_TYPES}.<eq/ne/lt/le/gt/ge></.add> =u32, $u32, $u32, $u32",),
)
_FLOAT = (
    (f"<add/sub/mul>{ROUNDED}</.ftz></.sat>.T =T, $T, $T", FLOATS),
    ("fma<.rn/.rz/.rm/.rp></.ftz></.sat/.relu>.T =T, $T, $T, $T", FLOATS),
    ("div<.rn/.rz/.rm/.rp/.approx/.full></.ftz>.T =T, $T, $T", "f32 f64"),
    ("<rcp/sqrt/rsqrt/ex2/lg2/tanh><.rn/.rz/.rm/.rp/.approx></.ftz>.T =T, $T", FLOATS),
    ("<sin/cos>.approx</.ftz>.f32 =f32, $whole_f32",),
    ("<abs/neg></.ftz>.T =T, $T", FLOATS),
    ("<copysign/min/max></.ftz></.NaN></.xorsign.abs>.T =T, $T, $T", FLOATS),
    ("testp.<finite/infinite/number/notanumber/normal/subnormal>.T =pred, $T", "f32 f64"),
)
_CONVERSIONS = (
    ("cvt</.rn/.rz/.rm/.rp/.rni/.rzi/.rmi/.rpi></.ftz></.sat>.T.U =T, $U", SCALARS, SCALARS),
    ("cvt<.rn/.rz/.rna><.relu/.satfinite/.relu.satfinite>.T.f32 =T, $f32", "f16 bf16 tf32"),
    ("cvt<.rn/.rz/.rna>.tf32.f32 =tf32, $f32",),
    ("cvt<.rn/.rz></.relu></.satfinite>.T.f32 =T, $f32, $f32", "f16x2 bf16x2 e4m3x2 e5m2x2"),
    ("cvt.rn</.relu>.satfinite.T.f16x2 =T, $f16x2", "e4m3x2 e5m2x2"),
    ("cvt.rn</.relu>.f16x2.T =f16x2, $T", "e4m3x2 e5m2x2"),
    ("cvt.pack.sat.<u16/s16>.s32 =u32, $s32, $s32",),
    ("cvt.pack.sat.<u8/s8/u4/s4/u2/s2>.s32.b32 =u32, $s32, $s32, $b32",),
)
_COMPARISONS = (
    (f"setp.{COMPARED}</.ftz>.T =pred</|=pred>, $T, $T", f"{BITS} {INTEGERS} {FLOATS}"),
    ("setp.lt.<and/or/xor>.T =pred|=pred, $T, $T, </!>$pred", "s32 f32 f16x2"),
    ("set.<lt/geu></.ftz>.T.U =T, $U, $U", f"s16 u16 {WORDS} {HALVES} f32", f"s32 {FLOATS}"),
    ("selp.T =T, $T, $T, $pred", f"{BITS} f32 f64"),
    ("slct</.ftz>.b32.T =b32, $b32, $b32, $T", "s32 f32"),
)
# Each lane has a word of its own at [global] and at [shared], which starts as a T.
_ATOMICS = (
    *(
        (
            f"st.{space}.b{bits} [{space}], $T; "
            f"atom.{space}.<add/add.noftz/min/max/inc/dec/and/or/xor/exch>.T =T, [{space}], $T; "
            f"ld.{space}.b{bits} =T, [{space}]",
            types,
        )
        for space in ("global", "shared")
        for bits, types in (
            (16, "f16 bf16"),
            (32, f"b32 {WORDS} f32 f16x2 bf16x2"),
            (64, "b64 s64 u64 f64"),
        )
    ),
)
_WARP = (
    ("shfl.sync.<up/down/bfly/idx>.b32 =b32|=pred, $b32, <$count/$u32>, <0/31/0x181f/$u32>, -1",),
    ("vote.sync.<all/any/uni>.pred =pred, </!>$pred, -1",),
    ("vote.sync.ballot.b32 =b32, </!>$pred, -1",),
    ("match.<any/all>.sync.T =b32</|=pred>, $T, -1", "b32 b64"),
    ("redux.sync.<add/min/max/and/or/xor>.T =T, $T, -1", f"b32 {WORDS}"),
    ("elect.sync =b32|=pred, -1",),
    ("bar.red.<popc.u32 =u32/and.pred =pred/or.pred =pred>, 0, </!>$pred",),
    ("movmatrix.sync.aligned.m8n8.trans.b16 =b32, $b32",),
)


def _registers(operand: str, *counts: int) -> str:
    return "<" + "/".join("{" + ", ".join([operand] * count) + "}" for count in counts) + ">"


def _products() -> Iterator[tuple[str, ...]]:
    """Floats are small whole numbers here, so the order of a sum does not matter."""
    for sums, factors, types in (
        ("f32", "whole_f16x2", ".f32.f16.f16.f32"),
        ("f16x2", "whole_f16x2", ".f16.f16.f16.f16"),
        ("f32", "whole_bf16x2", ".f32.bf16.bf16.f32"),
        ("f32", "whole_f32", ".f32.tf32.tf32.f32"),
        ("f64", "whole_f64", ".f64.f64.f64.f64"),
        ("s32", "b32", "</.satfinite>.s32.<s8.s8/s8.u8/u8.u8/s4.u4>.s32"),
    ):
        addend = "$s32" if sums == "s32" else f"$whole_{sums}"
        shapes = "m8n8k16/m8n8k32/m16n8k4/m16n8k8/m16n8k16/m16n8k32/m16n8k64"
        # Before sm_80, m8n8k4 on halves is four separate products.
        shapes += "/m8n8k4" * (sums == "f64")
        for count in (2, 4):
            operands = (
                _registers(f"={sums}", count),
                _registers(f"${factors}", 1, 2, 4, 8),
                _registers(f"${factors}", 1, 2, 4),
                _registers(addend, count),
            )
            yield (f"mma.sync.aligned.<{shapes}>.row.col{types} {', '.join(operands)}",)


def _expand(pattern: str, first_types: str = "-", second_types: str = "-") -> Iterator[str]:
    choices = [part.split("/") for part in re.split("[<>]", pattern)]
    for parts in itertools.product(*choices):
        for first, second in itertools.product(first_types.split(), second_types.split()):
            yield re.sub(r"U\b", second, re.sub(r"T\b", first, "".join(parts)))


def forms() -> list[str]:
    rows = (*_INTEGER, *_BITS, *_FLOAT, *_CONVERSIONS, *_COMPARISONS, *_ATOMICS, *_WARP)
    return list(dict.fromkeys(form for row in (*rows, *_products()) for form in _expand(*row)))

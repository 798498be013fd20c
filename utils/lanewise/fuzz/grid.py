"""Every operation on every type, one to a kernel. Random kernels reach only some of these."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from lanewise.fuzz import floats, integers, memory, vectors
from lanewise.fuzz.builder import GLOBAL, PRIVATE, SHARED, Builder, Module, Pointer
from lanewise.fuzz.kernel import Kernel, assemble
from lanewise.fuzz.values import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    Type,
    Value,
    constant,
    integer,
    number,
)
from lanewise.threeway import Target, Tolerance

_FLOAT_ELEMENTS = (HALF, BFLOAT, FLOAT, DOUBLE)
_INTEGERS = (
    *map(integer, (1, 7, 8, 16, 24, 32, 33, 48, 64, 96, 128, 256)),
    *(integer(bits, lanes) for bits in (1, 8, 16, 32, 64) for lanes in (2, 3, 4, 8)),
    *(integer(4, 8), integer(24, 4), integer(128, 2)),
)
_FLOATS = tuple(of.with_lanes(lanes) for of in _FLOAT_ELEMENTS for lanes in (1, 2, 3, 4, 8))
# A few units in the last place.
_ERRORS = {"half": 4e-3, "bfloat": 3e-2, "float": 1e-5, "double": 1e-12}
_BLOCK = (64, 1, 1)

# Each emits one operation on a type, with the variant that its second argument names.
Operation = Callable[[Builder, str, Type], Value | None]


@dataclass(frozen=True)
class Cell:
    operation: Operation
    variant: str
    of: Type

    def __str__(self) -> str:
        return f"{self.operation.__name__} {self.variant} {self.of}"


def _inputs(b: Builder, of: Type, count: int) -> list[Value]:
    return [b.fresh(of) for _ in range(count)]


def _parts(b: Builder, call: str, *types: Type) -> list[Value]:
    pair = f"{{{', '.join(map(str, types))}}}"
    made = b.assign(f"call {pair} @llvm.{call}")
    return [b.emit(of, f"extractvalue {pair} {made}, {n}") for n, of in enumerate(types)]


def _element(name: str) -> Type:
    return next((of for of in _FLOAT_ELEMENTS if of.element == name), None) or integer(
        int(name[1:])
    )


def binary(b: Builder, opcode: str, of: Type) -> Value:
    return b.binary(opcode, *_inputs(b, of, 2))


def by_eleven(b: Builder, opcode: str, of: Type) -> Value:
    return b.binary(opcode, b.fresh(of), 11)


def shift(b: Builder, name: str, of: Type) -> Value:
    value, amount = _inputs(b, of, 2)
    amount = b.binary("urem", amount, of.bits)
    return b.overloaded(name, value, amount) if "." in name else b.binary(name, value, amount)


def divide(b: Builder, opcode: str, of: Type) -> Value:
    return integers.guarded_division(b, opcode, *_inputs(b, of, 2))


def compare(b: Builder, predicate: str, of: Type) -> Value:
    return b.compare(predicate, *_inputs(b, of, 2))


def one_operand(b: Builder, name: str, of: Type) -> Value:
    flag = [constant(I1, 0)] * (name in ("ctlz", "cttz", "abs"))
    return b.overloaded(name, b.fresh(of), *flag)


def two_operands(b: Builder, name: str, of: Type) -> Value:
    if name in ("minnum", "maxnum"):
        return b.overloaded(name, floats.tame(b, of), floats.tame(b, of))
    if name in ("scmp", "ucmp"):
        return b.call(of.as_integer(32), name, *_inputs(b, of, 2))
    return b.overloaded(name, *_inputs(b, of, 2))


def three_operands(b: Builder, name: str, of: Type) -> Value:
    return b.overloaded(name, *_inputs(b, of, 3))


def fixed_point(b: Builder, name: str, of: Type) -> Value:
    left, right = _inputs(b, of, 2)
    # The IR leaves the rounding open, and overflow too unless it saturates.
    left = b.binary("and", left, -8)
    if not name.endswith("sat"):
        left = b.binary("shl", b.binary("ashr", left, (of.bits + 7) // 2), 3)
        right = b.binary("ashr", right, (of.bits + 1) // 2)
    return b.overloaded(name, left, right, constant(I32, 3))


def overflow(b: Builder, name: str, of: Type) -> Value:
    left, right = _inputs(b, of, 2)
    call = f"{name}.with.overflow({left.typed}, {right.typed})"
    result, overflowed = _parts(b, call, of, of.as_integer(1))
    b.output(overflowed)
    return result


def convert(b: Builder, variant: str, of: Type) -> Value:
    opcode, element = variant.split()
    to = _element(element).with_lanes(of.lanes)
    if opcode.endswith(".sat"):
        return b.call(to, opcode, b.fresh(of))
    if opcode in ("fptosi", "fptoui"):
        return floats.guarded_to_integer(b, opcode, b.fresh(of), to)
    return b.cast(opcode, b.fresh(of), to)


def reduce(b: Builder, name: str, of: Type) -> Value:
    start = [b.fresh(of.scalar)] * (name in ("fadd", "fmul"))
    vector = floats.tame(b, of) if name == "fmax" else b.fresh(of)
    return b.call(of.scalar, f"vector.reduce.{name}", *start, vector)


def _moderate(b: Builder, of: Type) -> Value:
    """A multiple of 1/32 from 0.5 to 4.5."""
    steps = b.binary("add", b.binary("lshr", b.fresh(of.as_integer(8)), 1), 16)
    return b.binary("fmul", b.cast("uitofp", steps, of), number(of, 1 / 32))


def decompose(b: Builder, name: str, of: Type) -> Value:
    value = b.fresh(of)
    if name in ("lrint", "lround"):
        small = b.compare("olt", b.overloaded("fabs", value), number(of, 2.0**15))
        return b.call(of.as_integer(32), name, b.select(small, value, number(of, -2.5)))
    if name == "frexp":
        # The exponent of an infinity or a NaN is open.
        finite = b.compare("oeq", b.binary("fsub", value, value), number(of, 0.0))
        value = b.select(finite, value, number(of, 3.0))
    second = of.as_integer(32) if name == "frexp" else of
    first, last = _parts(b, f"{name}({value.typed})", of, second)
    b.output(first)
    return last


def approximate(b: Builder, name: str, of: Type) -> Value:
    value = _moderate(b, of)
    if name == "sincos":
        return b.binary("fsub", *_parts(b, f"sincos({value.typed})", of, of))
    if name == "powi":
        return b.call(of, name, value, b.below(4))
    if name == "fdiv":
        return b.binary("fdiv afn", value, _moderate(b, of))
    return b.overloaded(name, value, *[_moderate(b, of)] * (name == "pow"))


_RULES = {
    rule.__name__: rule
    for rule in (
        *(vectors.select, vectors.freeze, vectors.bit_cast, vectors.insert, vectors.shuffle),
        *(floats.sign, floats.scale, memory.load_table, memory.load_buffer),
    )
}


def rule(b: Builder, name: str, of: Type) -> Value | None:
    return _RULES[name](b, of)


def extract(b: Builder, kind: str, of: Type) -> Value:
    index = b.below(of.lanes) if kind == "variable" else constant(I32, 1)
    return b.emit(of.scalar, f"extractelement {b.fresh(of).typed}, {index.typed}")


def _region(b: Builder, name: str) -> Pointer:
    start = memory.region_in(b, {"shared": SHARED, "private": PRIVATE}.get(name, GLOBAL))
    return b.to_space(start, 0) if name == "flat" else start


def access(b: Builder, variant: str, of: Type) -> Value:
    space, align = variant.split()
    place = b.offset(_region(b, space), int(align == "1" and of.size < memory.REGION_BYTES))
    old = b.load(of, place, int(align), "volatile ")
    b.store(b.fresh(of), place, int(align))
    return old


def atomic(b: Builder, variant: str, of: Type) -> Value:
    name, space = variant.split()
    place, value = _region(b, space), b.fresh(of)
    if of.is_float:
        # Atomics may flush denormals, and order NaNs differently.
        start, value = (_moderate(b, of).as_exact() for _ in range(2))
        b.store(start, place, of.size)
    order = f'syncscope("{"agent" if b.module.target.is_amd else "device"}") monotonic'
    if name == "cmpxchg":
        expected = b.select(b.condition(), b.load(of, place, of.size), b.fresh(of))
        pair = b.assign(f"cmpxchg {place}, {expected.typed}, {value.typed} {order} monotonic")
        return b.emit(of, f"extractvalue {{{of}, i1}} {pair}, 0")
    hint = "!amdgpu.no.fine.grained.memory !{}"
    return b.emit(of, f"atomicrmw {name} {place}, {value.typed} {order}, {hint}")


def pointer(b: Builder, variant: str, of: Type) -> Value:
    name, space = variant.split()
    element = Pointer("", int(space)).type
    is_short = b.module.target.is_amd and int(space) in (SHARED, PRIVATE)
    pointers = Type(element, 32 if is_short else 64, of.lanes)
    made = b.cast("inttoptr", b.fresh(of), pointers)
    if name == "getelementptr":
        made = b.emit(pointers, f"{name} i32, {made.typed}, {b.fresh(of.as_integer(32)).typed}")
    elif name == "ptrmask":
        made = b.call(pointers, name, made, b.fresh(pointers.as_integer()))
    return b.cast("ptrtoint", made, of)


def _cells(operation: Operation, variants: str | Sequence[str], of: Type) -> Iterator[Cell]:
    listed = variants.split() if isinstance(variants, str) else variants
    return (Cell(operation, variant, of) for variant in listed)


def _integer_cells(of: Type) -> Iterator[Cell]:
    yield from _cells(binary, "add sub mul and or xor", of)
    yield from _cells(compare, "eq slt ult", of)
    yield from _cells(one_operand, "ctpop bitreverse ctlz cttz abs", of)
    yield from _cells(one_operand, "bswap" * (of.bits % 16 == 0), of)
    yield from _cells(two_operands, "smin smax umin umax scmp ucmp", of)
    yield from _cells(two_operands, "sadd.sat ssub.sat uadd.sat usub.sat", of)
    yield from _cells(three_operands, "fshl fshr", of)
    yield from _cells(overflow, "sadd ssub uadd usub smul umul", of)
    yield from _cells(reduce, "add mul and or xor smax umin" * (of.lanes > 1), of)
    if of.bits > 1:
        yield from _cells(shift, "shl lshr ashr sshl.sat ushl.sat", of)
        yield from _cells(divide, "udiv sdiv urem srem", of)
    if of.bits > 4:
        yield from _cells(by_eleven, "udiv sdiv urem srem mul", of)
    if of.bits > 8:
        yield from _cells(fixed_point, "smul.fix umul.fix.sat", of)
    for bits in (1, 8, 16, 32, 64, 128):
        opcodes = ["trunc"] * (bits < of.bits) + ["zext", "sext"] * (bits > of.bits)
        yield from _cells(convert, [f"{opcode} i{bits}" for opcode in opcodes], of)
    for to in _FLOAT_ELEMENTS:
        yield from _cells(convert, [f"sitofp {to}", f"uitofp {to}"], of)


def _float_cells(of: Type) -> Iterator[Cell]:
    yield from _cells(binary, "fadd fsub fmul fdiv frem", of)
    yield from _cells(compare, "oeq ult uno", of)
    yield from _cells(one_operand, "fabs sqrt canonicalize floor ceil trunc", of)
    yield from _cells(one_operand, "rint nearbyint round roundeven", of)
    yield from _cells(two_operands, "minnum maxnum minimum maximum minimumnum maximumnum", of)
    yield from _cells(three_operands, "fma", of)
    yield from _cells(decompose, "frexp modf lrint lround", of)
    yield from _cells(rule, "sign scale", of)
    yield from _cells(reduce, "fadd fmul fmax fminimum" * (of.lanes > 1), of)
    names = "exp exp2 exp10 log log2 log10 sin cos sincos pow powi "
    yield from _cells(approximate, names * (of.bits < 64) + "fdiv", of)
    for bits in (8, 16, 32, 48, 64, 128):
        opcodes = ("fptosi", "fptoui", "fptosi.sat", "fptoui.sat")
        yield from _cells(convert, [f"{opcode} i{bits}" for opcode in opcodes], of)
    for to in _FLOAT_ELEMENTS:
        if to.bits != of.bits:
            yield Cell(convert, f"{'fpext' if to.bits > of.bits else 'fptrunc'} {to}", of)


def _moving_cells(of: Type) -> Iterator[Cell]:
    yield from _cells(rule, "select freeze bit_cast load_table load_buffer", of)
    if of.lanes > 1:
        yield from _cells(rule, "insert shuffle", of)
        yield from _cells(extract, "constant variable", of)
    if of.storable and of.size <= memory.REGION_BYTES:
        variants = ["flat 16", "global 16", "global 1", "shared 16", "shared 1", "private 16"]
        yield from _cells(access, variants, of)


def _atomic_cells() -> Iterator[Cell]:
    on_integers = "xchg add sub and nand or xor max umin uinc_wrap udec_wrap usub_cond usub_sat"
    pairs = (of.with_lanes(2) for of in (HALF, BFLOAT, FLOAT))
    for of in (I8, I16, I32, I64, *_FLOAT_ELEMENTS, *pairs):
        names = "fadd fsub fmax fmin fmaximum" if of.is_float else f"{on_integers} cmpxchg"
        for space in ("flat", "global", "shared", "private"):
            yield from _cells(atomic, [f"{name} {space}" for name in names.split()], of)


def _pointer_cells() -> Iterator[Cell]:
    for of in (integer(bits, lanes) for bits in (16, 32, 64) for lanes in (1, 2, 3)):
        for name in ("cast", "getelementptr", "ptrmask"):
            yield from _cells(pointer, [f"{name} {space}" for space in (0, GLOBAL, SHARED)], of)


@functools.cache
def cells() -> list[Cell]:
    return [
        *(cell for of in _INTEGERS for cell in _integer_cells(of)),
        *(cell for of in _FLOATS for cell in _float_cells(of)),
        *(cell for of in _INTEGERS + _FLOATS for cell in _moving_cells(of)),
        *_atomic_cells(),
        *_pointer_cells(),
    ]


def describe(seed: int) -> str:
    """Each cell has two seeds: for divergent operands, then uniform ones."""
    return f"{cells()[seed // 2]} {'uniform' if seed % 2 else 'divergent'}"


def generate(seed: int, target: Target) -> Kernel:
    cell, uniform = cells()[seed // 2], bool(seed % 2)

    def fill(b: Builder) -> None:
        # All lanes share a uniform operand, so it takes more to reach the edge cases.
        for _ in range(3 if uniform else 1):
            b.pool.clear()
            with b.uniformly(uniform):
                b.output(cell.operation(b, cell.variant, cell.of) or b.fresh(cell.of))

    module = Module(Random(seed), f"k{seed}", target, _BLOCK[0], 1, [cell.of], [], [])
    kernel = assemble(seed, Builder(module, GLOBAL, is_kernel=True), _BLOCK, fill)
    if cell.operation is approximate:
        tolerance = Tolerance(cell.of.scalar.suffix, _ERRORS[cell.of.element])
        return replace(kernel, determined=False, tolerances={0: tolerance})
    # To strict mode, no address is a fixed number.
    return replace(kernel, determined=cell.operation is not pointer)

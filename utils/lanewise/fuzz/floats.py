"""Rules for floating-point arithmetic and conversions, all of them correctly rounded."""

import math

from lanewise.fuzz.builder import Builder, ValueRule
from lanewise.fuzz.values import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    HALF,
    I32,
    Type,
    Value,
    constant,
    number,
)


def _float_type(b: Builder, lanes: int) -> Type:
    of = b.any_type()
    return (of if of.is_float else b.rng.choice((HALF, BFLOAT, FLOAT, DOUBLE))).with_lanes(lanes)


def _modified(b: Builder, value: Value) -> Value:
    """Sometimes apply the sign changes that instructions take as source modifiers."""
    if b.chance(0.15):
        value = b.overloaded("fabs", value)
    return b.emit(value.type, f"fneg {value.typed}") if b.chance(0.2) else value


def _operands(b: Builder, of: Type, count: int) -> list[Value]:
    operands = [b.value(of), *(b.operand(of) for _ in range(count - 1))]
    return [_modified(b, operand) for operand in b.rng.sample(operands, count)]


def arithmetic(b: Builder, of: Type) -> Value | None:
    if not of.is_float:
        return None
    return _modified(b, b.binary(b.rng.choice(("fadd", "fsub", "fmul")), *_operands(b, of, 2)))


def fused(b: Builder, of: Type) -> Value | None:
    return _modified(b, b.overloaded("fma", *_operands(b, of, 3))) if of.is_float else None


def mixed_precision(b: Builder, of: Type) -> Value | None:
    """Arithmetic in a wider type on narrow operands, rounded back."""
    if not of.is_float or of.bits == 64:
        return None
    wide = (FLOAT if of.bits == 16 else DOUBLE).with_lanes(of.lanes)
    x, y = (b.cast("fpext", operand, wide) for operand in _operands(b, of, 2))
    z = b.operand(wide)
    result = b.overloaded("fma", x, y, z) if b.chance(0.5) else b.binary("fmul", x, z)
    return b.cast("fptrunc", result, of)


def divide(b: Builder, of: Type) -> Value | None:
    if not of.is_float or of.lanes > 4:
        return None
    if b.chance(0.3):
        return b.overloaded("sqrt", *_operands(b, of, 1))
    return b.binary("frem" if b.chance(0.1) else "fdiv", *_operands(b, of, 2))


def rounding(b: Builder, of: Type) -> Value | None:
    if not of.is_float:
        return None
    names = ("floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven", "canonicalize")
    return b.overloaded(b.rng.choice(names), *_operands(b, of, 1))


def sign(b: Builder, of: Type) -> Value | None:
    if not of.is_float:
        return None
    magnitude, source = _operands(b, of, 2)
    match b.rng.randrange(3):
        case 0:
            return b.emit(of, f"fneg {b.value(of).typed}")
        case 1:
            return b.overloaded("fabs", magnitude)
    return b.overloaded("copysign", magnitude, b.exact(source))


def tame(b: Builder, of: Type) -> Value:
    """An operand that is not a signalling NaN or -0.0, on which minnum's definitions differ."""
    plain = number(of, b.rng.choice((0.0, 1.0, -1.0, 2.0, 4.0, 255.0, math.inf, math.nan)))
    if b.chance(0.4):
        return plain
    value = _modified(b, b.value(of))
    return b.select(b.compare("ueq", value, number(of, 0.0)), plain, value)


def min_max(b: Builder, of: Type) -> Value | None:
    if not of.is_float:
        return None
    family = b.rng.choice(("num", "imum", "imumnum"))
    count = b.rng.randint(2, 3)
    if family == "num":
        result, *others = (tame(b, of) for _ in range(count))
    elif b.chance(0.3):
        result, others = b.value(of), [number(of, 0.0), number(of, 1.0)]
    else:
        result, *others = _operands(b, of, count)
    for other in others:
        result = b.overloaded(b.rng.choice(("min", "max")) + family, result, other)
    return result


def scale(b: Builder, of: Type) -> Value | None:
    if not of.is_float:
        return None
    exponents = I32.with_lanes(of.lanes)
    exponent = b.operand(exponents)
    if b.chance(0.7):
        exponent = b.binary("ashr", exponent, b.rng.choice((20, 24, 27)))
    return b.call(of, f"ldexp.{of.suffix}.{exponents.suffix}", b.value(of), exponent)


def classify(b: Builder, of: Type) -> Value | None:
    if of.is_float:
        return None
    source = _float_type(b, of.lanes)
    classes = b.rng.getrandbits(8) << 2 | b.rng.choice((0, 3))
    name = f"is.fpclass.{source.suffix}"
    found = b.call(of.as_integer(1), name, *_operands(b, source, 1), constant(I32, classes))
    return b.resize(found, of)


def to_float(b: Builder, of: Type) -> Value | None:
    if not of.is_float:
        return None
    source = b.any_type().with_lanes(of.lanes)
    if not source.is_float:
        return b.cast(b.rng.choice(("sitofp", "uitofp")), b.value(source), of)
    if source.bits == of.bits:
        return None
    opcode = "fpext" if source.bits < of.bits else "fptrunc"
    return b.cast(opcode, _modified(b, b.value(source)), of)


def to_integer(b: Builder, of: Type) -> Value | None:
    if of.is_float:
        return None
    source = _float_type(b, of.lanes)
    (value,) = _operands(b, source, 1)
    opcode = "fptosi" if b.chance(0.5) else "fptoui"
    if b.chance(0.5) or of.bits == 1:
        return b.call(of, f"{opcode}.sat.{of.suffix}.{source.suffix}", value)
    return guarded_to_integer(b, opcode, value, of)


def guarded_to_integer(b: Builder, opcode: str, value: Value, of: Type) -> Value:
    source, signed = value.type, opcode == "fptosi"
    limit = 2.0 ** (of.bits - signed)
    above = b.compare("ogt", value, number(source, -limit if signed else -1.0))
    in_range = b.binary("and", above, b.compare("olt", value, number(source, limit)))
    return b.select(in_range, b.cast(opcode, value, of), b.constant(of))


RULES: tuple[ValueRule, ...] = (
    *(arithmetic, arithmetic, fused, mixed_precision, divide, rounding, sign, min_max, scale),
    *(classify, to_float, to_float, to_integer),
)

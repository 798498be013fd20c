"""Rules for integer arithmetic, and for the idioms that the back ends match in it."""

from lanewise.fuzz.builder import Builder, ValueRule
from lanewise.fuzz.values import I1, I32, Type, Value, constant, integer


def _is_number(of: Type) -> bool:
    return not of.is_float and of.bits > 1


def _amount(b: Builder, of: Type) -> Value:
    """A shift amount below the width."""
    if b.chance(0.6):
        amounts = [n for n in (1, 8, 16, 24, 32, of.bits - 1) if n < of.bits]
        amounts += [b.rng.randrange(of.bits) for _ in range(4)]
        return constant(of, *b.rng.choices(amounts, k=b.rng.choice((1, of.lanes))))
    return b.binary("and", b.value(of), (1 << b.rng.randint(1, of.bits.bit_length() - 1)) - 1)


def _narrow(b: Builder, of: Type, bits: int, extension: str) -> Value:
    """A value that fits in fewer bits than its type has."""
    if b.chance(0.5) and bits in (1, 8, 16, 32):
        return b.cast(extension, b.value(of.as_integer(bits)), of)
    value, spare = b.value(of), of.bits - bits
    if extension == "sext":
        return b.binary("ashr", b.binary("shl", value, spare) if b.chance(0.6) else value, spare)
    return b.binary("and", value, 2**bits - 1) if b.chance(0.6) else b.binary("lshr", value, spare)


def _narrow_width(b: Builder, of: Type) -> int:
    widths = [n for n in (8, 15, 16, 23, 24, 25, 31, 32, 33) if n < of.bits]
    return b.rng.choice([*widths, b.rng.randrange(1, of.bits)])


def _maybe_narrow(b: Builder, of: Type) -> list[Value]:
    """Two operands, often of a width for which the hardware has a cheaper instruction."""
    if b.chance(0.5):
        return [b.value(of), b.operand(of)]
    bits, extension = _narrow_width(b, of), b.rng.choice(("zext", "sext"))
    return [_narrow(b, of, bits, extension) for _ in range(2)]


def basic(b: Builder, of: Type) -> Value | None:
    if of.is_float:
        return None
    opcode = b.rng.choice(("add", "add", "sub", "mul", "and", "and", "or", "xor"))
    return b.binary(opcode, *b.rng.sample([b.value(of), b.operand(of)], 2))


def logic(b: Builder, of: Type) -> Value | None:
    """A tree of bitwise operations on three values, as in bit selects and ternary logic."""
    if of.is_float:
        return None
    values = [b.value(of), b.value(of), b.operand(of)]
    for _ in range(b.rng.randint(2, 5)):
        left, right = values[-1], b.rng.choice(values[:-1])
        if b.chance(0.3):
            right = b.binary("xor", right, -1)
        values.append(b.binary(b.rng.choice(("and", "or", "xor")), left, right))
    return values[-1]


def shift(b: Builder, of: Type) -> Value | None:
    if not _is_number(of):
        return None
    value = b.constant(of) if b.chance(0.1) else b.value(of)
    return b.binary(b.rng.choice(("shl", "lshr", "ashr")), value, _amount(b, of))


def flagged(b: Builder, of: Type) -> Value | None:
    """Operations whose poison flags hold by construction."""
    if of.is_float or of.bits < 8:
        return None
    half = of.bits // 2 - 1
    left, right = _narrow(b, of, half, "zext"), _narrow(b, of, half, "zext")
    match b.rng.randrange(4):
        case 0:
            return b.binary("or disjoint", b.binary("shl nuw nsw", left, half + 1), right)
        case 1:
            return b.binary("ashr exact", b.binary("shl", b.binary("sub nsw", left, right), 2), 1)
    return b.binary(b.rng.choice(("add nuw nsw", "mul nuw nsw", "sub nsw")), left, right)


def divide(b: Builder, of: Type) -> Value | None:
    if not _is_number(of) or of.bits * of.lanes > 128:
        return None
    opcode = b.rng.choice(("udiv", "urem", "sdiv", "srem"))
    left, right = _maybe_narrow(b, of)
    if b.chance(0.3):
        divisor = b.rng.choice((2, 3, 5, 7, 10, -2, -3, -7, 2 ** b.rng.randrange(of.bits)))
        return b.binary(opcode, left, divisor)
    return guarded_division(b, opcode, left, right)


def guarded_division(b: Builder, opcode: str, left: Value, right: Value) -> Value:
    of = left.type
    forbidden = b.compare("eq", right, 0)
    if opcode[0] == "s":
        smallest = b.compare("eq", left, 1 << (of.bits - 1))
        overflows = b.binary("and", smallest, b.compare("eq", right, -1))
        forbidden = b.binary("or", forbidden, overflows)
    return b.binary(opcode, left, b.select(forbidden, constant(of, 1), right))


def multiply_add(b: Builder, of: Type) -> Value | None:
    if not _is_number(of):
        return None
    product = b.binary("mul", *_maybe_narrow(b, of))
    match b.rng.randrange(3):
        case 0:
            return b.binary("lshr", product, of.bits // 2)
        case 1:
            return b.binary("add", product, b.operand(of))
    return product


def multiply_high(b: Builder, of: Type) -> Value | None:
    if not _is_number(of) or of.bits > 64:
        return None
    wide, extension = of.as_integer(of.bits * 2), b.rng.choice(("zext", "sext"))
    left, right = (b.cast(extension, value, wide) for value in _maybe_narrow(b, of))
    return b.cast("trunc", b.binary("lshr", b.binary("mul", left, right), of.bits), of)


def dot_product(b: Builder, of: Type) -> Value | None:
    if of != I32:
        return None
    packed = b.rng.choice((integer(8, 4), integer(16, 2)))
    sides = [(b.value(packed), b.rng.choice(("zext", "sext"))) for _ in range(2)]
    total = b.operand(of)
    for lane in b.rng.sample(range(packed.lanes), b.rng.randint(2, packed.lanes)):
        left, right = (
            b.cast(extension, b.emit(packed.scalar, f"extractelement {v.typed}, i32 {lane}"), of)
            for v, extension in sides
        )
        total = b.binary("add", total, b.binary("mul", left, right))
    return total


def intrinsic(b: Builder, of: Type) -> Value | None:
    if not _is_number(of):
        return None
    name = b.rng.choice(
        (
            *("smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"),
            *("abs", "ctlz", "cttz", "ctpop", "bitreverse", "bswap", "fshl", "fshr"),
            *("sshl.sat", "ushl.sat"),
        )
    )
    value = b.value(of)
    if name in ("abs", "ctlz", "cttz"):
        if b.chance(0.5):
            return b.overloaded(name, value, constant(I1, 0))
        poison_at = 1 << (of.bits - 1) if name == "abs" else 0
        result = b.overloaded(name, value, constant(I1, 1))
        instead = constant(of, b.rng.choice((-1, of.bits, 0)))
        return b.select(b.compare("eq", value, poison_at), instead, result)
    if name in ("ctpop", "bitreverse", "bswap"):
        return b.overloaded("ctpop" if name == "bswap" and of.bits % 16 else name, value)
    if name in ("fshl", "fshr"):
        return b.overloaded(name, value, value if b.chance(0.4) else b.operand(of), b.operand(of))
    return b.overloaded(name, value, _amount(b, of) if "shl" in name else b.operand(of))


def with_overflow(b: Builder, of: Type) -> Value | None:
    if not _is_number(of):
        return None
    name = b.rng.choice("su") + b.rng.choice(("add", "sub", "mul"))
    flag = of.as_integer(1)
    pair = f"{{{of}, {flag}}}"
    operands = f"{b.value(of).typed}, {b.operand(of).typed}"
    both = b.assign(f"call {pair} @llvm.{name}.with.overflow.{of.suffix}({operands})")
    result = b.emit(of, f"extractvalue {pair} {both}, 0")
    carry = b.emit(flag, f"extractvalue {pair} {both}, 1")
    b.pool += [result, carry]
    other = result if b.chance(0.6) else b.value(of)
    return b.binary(b.rng.choice(("add", "sub", "xor")), other, b.resize(carry, of))


def three_way_compare(b: Builder, of: Type) -> Value | None:
    if not _is_number(of):
        return None
    source = b.any_type().with_lanes(of.lanes).as_integer()
    name = f"{b.rng.choice('su')}cmp.{of.suffix}.{source.suffix}"
    return b.call(of, name, b.value(source), b.operand(source))


def bit_field(b: Builder, of: Type) -> Value | None:
    """An extract, in each of the orders that its shifts and mask can take."""
    if not _is_number(of):
        return None
    value = b.value(of)
    start, width = _amount(b, of), b.rng.choice((_narrow_width(b, of), b.rng.randint(1, of.bits)))
    right = b.rng.choice(("lshr", "ashr"))
    match b.rng.randrange(5):
        case 0:
            return b.binary(right, b.binary("shl", value, start), _amount(b, of))
        case 1:
            low = b.rng.randrange(of.bits)
            masked = b.binary("and", value, (2**width - 1) << low)
            return b.binary(right, masked, b.rng.choice((low, low, b.rng.randrange(of.bits))))
        case 2:
            mask = b.binary("add", b.binary("shl", constant(of, 1), _amount(b, of)), -1)
            return b.binary("and", b.binary(right, value, start), mask)
        case 3 if width < of.bits:
            field = b.cast("trunc", b.binary(right, value, start), of.as_integer(width))
            return b.resize(field, of)
    return b.binary("and", b.binary(right, value, start), 2**width - 1)


def byte_shuffle(b: Builder, of: Type) -> Value | None:
    """Bytes or halves of two values, gathered with shifts and masks."""
    if of.is_float or of.bits not in (16, 32, 64):
        return None
    sources = [b.value(of), b.value(of)]
    width = b.rng.choice((8, 8, of.bits // 2))
    result = None
    for position in range(0, of.bits, width):
        start = b.rng.randrange(0, of.bits, width)
        part = b.binary(b.rng.choice(("lshr", "ashr")), b.rng.choice(sources), start)
        if b.chance(0.9):
            part = b.binary("and", part, 2**width - 1)
        part = b.binary("shl", part, position)
        result = b.binary("or", result, part) if result else part
    return result


def clamp(b: Builder, of: Type) -> Value | None:
    """Nested minima and maxima: clamps, medians, saturating truncation, absolute differences."""
    if not _is_number(of):
        return None
    low, high = b.rng.sample(
        [sign + end for sign in b.rng.choice("su") for end in ("min", "max")], 2
    )
    x, y, z = b.value(of), b.operand(of), b.operand(of)
    match b.rng.randrange(5):
        case 0:
            larger = b.overloaded(low, b.overloaded(high, x, y), z)
            return b.overloaded(high, b.overloaded(low, x, y), larger)
        case 1:
            difference = b.binary("sub", b.overloaded(high, x, y), b.overloaded(low, x, y))
            return b.binary("add", difference, z)
        case 2:
            limit = 1 << (_narrow_width(b, of) - 1)
            floor = b.overloaded("smax", x, constant(of, b.rng.choice((0, -limit))))
            return b.overloaded("smin", floor, constant(of, limit - 1))
    return b.overloaded(b.rng.choice((low, high)), b.overloaded(high, x, y), z)


def idiom(b: Builder, of: Type) -> Value | None:
    """Forms with a shorter equivalent, and near misses of them."""
    if not _is_number(of):
        return None
    x, y = b.value(of), b.value(of)
    same = x if b.chance(0.8) else y
    match b.rng.randrange(3):
        case 0:
            tie = b.binary("and", b.binary("xor", y, same), b.value(of))
            return b.binary("or", tie, b.binary("and", x, y))
        case 1:
            return b.binary("xor", b.overloaded("smin", x, constant(of, int(b.chance(0.2)))), same)
    for _ in range(b.rng.randint(4, 8)):
        y = b.binary("add", *b.rng.sample((x, y), 2))
    return y


def boolean(b: Builder, of: Type) -> Value | None:
    if of.is_float:
        return None
    extended = b.resize(b.condition(of.lanes), of)
    if b.chance(0.4):
        return extended
    return b.binary(b.rng.choice(("add", "sub", "and", "or")), b.value(of), extended)


def resize(b: Builder, of: Type) -> Value | None:
    source = b.any_type().with_lanes(of.lanes).as_integer()
    return None if of.is_float or source == of else b.resize(b.value(source), of)


def target_intrinsic(b: Builder, of: Type) -> Value | None:
    if of != I32:
        return None
    if not b.module.target.is_amd:
        name, count = b.rng.choice((("prmt", 3), ("mul24.i", 2), ("mul24.ui", 2), ("sad.ui", 3)))
        return b.call(of, f"nvvm.{name}", b.value(of), *(b.operand(of) for _ in range(count - 1)))
    name = b.rng.choice(("ubfe.i32", "sbfe.i32", "perm", "alignbyte", "sad.u8"))
    value = b.value(of)
    if "bfe" in name:
        # The field lies inside the word and is not empty.
        start = b.below(16) if b.chance(0.4) else constant(of, b.rng.randrange(16))
        return b.call(of, f"amdgcn.{name}", value, start, constant(of, b.rng.randint(1, 16)))
    last = b.operand(of)
    if name != "sad.u8":
        last = b.binary("and", last, 0x0F0F0F0F if name == "perm" else 3)
    return b.call(of, f"amdgcn.{name}", value, b.operand(of), last)


RULES: tuple[ValueRule, ...] = (
    *(basic, basic, logic, shift, flagged, divide, multiply_add, multiply_high, dot_product),
    *(intrinsic, intrinsic, with_overflow, three_way_compare, bit_field, bit_field, byte_shuffle),
    *(clamp, idiom, boolean, resize, resize, target_intrinsic),
)

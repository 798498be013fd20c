"""Rules that unpack words, work on each narrow lane, and pack the lanes again."""

from collections.abc import Callable

from lanewise.fuzz.builder import Builder, StatementRule
from lanewise.fuzz.values import BFLOAT, FLOAT, HALF, I8, I16, I32, I64, Type, Value, constant

_BYTE_INTRINSICS = ("sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "smin", "smax", "umin", "umax")
# Gives the lane with a number.
_Lanes = Callable[[int], Value]


def _unpack(b: Builder, element: Type) -> _Lanes:
    """The lanes of a vector or of an integer, in order or not."""
    count = b.rng.choice((32, 64)) // element.bits
    is_vector = element.is_float or b.chance(0.5)
    source = b.value(
        element.with_lanes(count) if is_vector else element.as_integer(count * element.bits)
    )
    order = b.rng.sample(range(count), count) if b.chance(0.25) else range(count)

    def lane(number: int) -> Value:
        at = order[number % count]
        if is_vector:
            return b.emit(element, f"extractelement {source.typed}, i32 {at}")
        return b.resize(
            b.binary(b.rng.choice(("lshr", "ashr")), source, at * element.bits), element
        )

    return lane


def _widened(b: Builder, element: Type, to: Type) -> _Lanes:
    """Lanes, or parts of them, extended in one of the usual ways or in a mix of them."""
    lane = _unpack(b, element)

    def choose() -> tuple[str, int, int]:
        return b.rng.choice(("zext", "sext")), b.rng.randrange(9), b.rng.choice((1, 4, 4, 7, 9))

    usual = choose()

    def widen(number: int) -> Value:
        extension, form, bits = choose() if b.chance(0.05) else usual
        value = b.resize(lane(number), to, extension)
        match form:
            case 0:
                return b.binary("and", value, 2**bits - 1)
            case 1:
                return b.binary(b.rng.choice(("lshr", "lshr", "ashr")), value, bits)
            case 2:
                return b.binary("add", b.binary("and", value, 2**bits - 1), -(2 ** (bits - 1)))
            case 3:
                return b.binary("ashr", b.binary("shl", value, to.bits - bits), to.bits - bits)
        return value

    return widen


def _pack(b: Builder, lanes: list[Value]) -> None:
    element = lanes[0].type
    if element == I8 and b.chance(0.5):
        whole = element.as_integer(8 * len(lanes))
        word = b.resize(lanes[0], whole, "zext")
        for number, lane in enumerate(lanes[1:], 1):
            wide = b.resize(lane, whole, "sext" if b.chance(0.05) else "zext")
            word = b.binary("or", word, b.binary("shl", wide, 8 * number))
    else:
        word = Value(element.with_lanes(len(lanes)), "poison")
        for number, lane in enumerate(lanes):
            word = b.emit(word.type, f"insertelement {word.typed}, {lane.typed}, i32 {number}")
    b.output(word)


def _byte_operations(b: Builder, depth: int) -> _Lanes:
    if depth == 0:
        return (lambda _: b.constant(I8)) if b.chance(0.15) else _unpack(b, I8)
    left, right = (_byte_operations(b, b.rng.randrange(depth)) for _ in range(2))
    names = ("add", "sub", "and", "or", "xor", *_BYTE_INTRINSICS)
    usual = b.rng.choice(names)

    def lane(number: int) -> Value:
        name = b.rng.choice(names) if b.chance(0.03) else usual
        if name in _BYTE_INTRINSICS:
            return b.overloaded(name, left(number), right(number))
        return b.binary(name, left(number), right(number))

    return lane


def byte_arithmetic(b: Builder) -> None:
    lane = _byte_operations(b, b.rng.randint(0, 2))
    _pack(b, [lane(number) for number in range(b.rng.choice((4, 8)))])


def clamp_and_pack(b: Builder) -> None:
    element = b.rng.choice((I8, I8, I16))
    wide = b.rng.choice((I32, I32, I32, I16, I64)) if element == I8 else I32
    low = b.rng.choice((0, -(2 ** (element.bits - 1))))
    lanes = []
    for _ in range(32 // element.bits):
        high = low + 2**element.bits - 1 + (b.rng.choice((-1, 1)) if b.chance(0.05) else 0)
        steps = [("smax", low), ("umin" if b.chance(0.15) else "smin", high)]
        value = b.binary("ashr", b.value(wide), b.rng.randrange(wide.bits - element.bits))
        for name, bound in steps if b.chance(0.7) else steps[::-1]:
            value = b.overloaded(name, value, constant(wide, bound))
        lanes.append(b.resize(value, element))
    _pack(b, lanes)


def widen_lanes(b: Builder) -> None:
    to = b.rng.choice((I16, HALF, FLOAT, FLOAT))
    if to == FLOAT and b.chance(0.3):
        lane = _unpack(b, BFLOAT)
        _pack(b, [b.cast("fpext", lane(number), to) for number in range(4)])
        return
    lane = _widened(b, I8, I16 if to == I16 else b.rng.choice((I16, I32)))
    lanes = [lane(number) for number in range(4)]
    conversion = b.rng.choice(("sitofp", "sitofp", "uitofp"))
    _pack(b, lanes if to == I16 else [b.cast(conversion, each, to) for each in lanes])


def sum_of_products(b: Builder) -> None:
    left = _widened(b, b.rng.choice((I8, I8, I16)), I32)
    right = _widened(b, I8, I32)
    form = b.rng.randrange(6)
    total = b.operand(I32)
    for number in range(b.rng.randint(2, 9)):
        term = left(number)
        if form == 0:
            term = b.binary("mul", term, b.rng.randint(-130, 260))
        elif form == 1:
            term = b.binary("shl", term, b.rng.randrange(9))
        elif form > 2:
            term = b.binary("mul", *b.rng.sample([term, right(number)], 2))
        total = b.binary("add", *b.rng.sample([total, term], 2))
    b.output(total)


STATEMENT_RULES: tuple[StatementRule, ...] = (
    byte_arithmetic,
    clamp_and_pack,
    widen_lanes,
    sum_of_products,
)

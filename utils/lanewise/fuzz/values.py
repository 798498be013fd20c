"""IR types and values, and the edge cases that constants and input data are drawn from."""

import functools
import math
import struct
from dataclasses import dataclass, replace
from random import Random

# For each floating-point type: its name in an intrinsic, and the bits of its fraction.
FLOAT_FORMATS = {
    "half": ("f16", 10),
    "bfloat": ("bf16", 7),
    "float": ("f32", 23),
    "double": ("f64", 52),
}


@dataclass(frozen=True)
class Type:
    """An integer or floating-point scalar, or a vector of them if `lanes` is not 1."""

    element: str
    bits: int
    lanes: int = 1

    def __str__(self) -> str:
        return self.element if self.lanes == 1 else f"<{self.lanes} x {self.element}>"

    @property
    def is_float(self) -> bool:
        return self.element in FLOAT_FORMATS

    @property
    def suffix(self) -> str:
        """The type as the name of an overloaded intrinsic spells it."""
        element = FLOAT_FORMATS[self.element][0] if self.is_float else self.element
        return element if self.lanes == 1 else f"v{self.lanes}{element}"

    @property
    def scalar(self) -> "Type":
        return self.with_lanes(1)

    @property
    def size(self) -> int:
        return (self.bits * self.lanes + 7) // 8

    @property
    def storable(self) -> bool:
        """Whether the elements are whole bytes, so that memory holds no padding bits."""
        return self.bits % 8 == 0

    def with_lanes(self, lanes: int) -> "Type":
        return Type(self.element, self.bits, lanes)

    def as_integer(self, bits: int = 0) -> "Type":
        """The integer type of the same shape, and of the same width unless one is given."""
        return integer(bits or self.bits, self.lanes)


def integer(bits: int, lanes: int = 1) -> Type:
    return Type(f"i{bits}", bits, lanes)


I1, I8, I16, I32, I64 = (integer(bits) for bits in (1, 8, 16, 32, 64))
HALF, BFLOAT, FLOAT, DOUBLE = map(Type, FLOAT_FORMATS, (16, 16, 32, 64))
MACHINE_TYPES = (I8, I16, I32, I64, HALF, BFLOAT, FLOAT, DOUBLE)


@dataclass(frozen=True)
class Value:
    """An SSA value or a constant."""

    type: Type
    text: str
    # Computed from kernel arguments and constants only. It steers choices and proves nothing.
    uniform: bool = True
    # Whether every bit is determined. Arithmetic may return any NaN, so its results are not.
    exact: bool = False

    def __str__(self) -> str:
        return self.text

    @property
    def typed(self) -> str:
        return f"{self.type} {self.text}"

    def as_exact(self) -> "Value":
        return replace(self, exact=True)


def float_bits(element: Type, number: float) -> int:
    """Encode a number, which becomes infinite if it is too large for the type."""
    code = {"half": "<e", "double": "<d"}.get(element.element, "<f")
    try:
        packed = struct.pack(code, number)
    except OverflowError:
        packed = struct.pack(code, math.copysign(math.inf, number))
    return int.from_bytes(packed, "little") >> (len(packed) * 8 - element.bits)


def is_nan(element: Type, bits: int) -> bool:
    return bits % (1 << element.bits - 1) > float_bits(element, math.inf)


def _literal(element: Type, bits: int) -> str:
    bits %= 2**element.bits
    if element.element == "float":
        # The IR spells a float as the double of the same value.
        (number,) = struct.unpack("<f", bits.to_bytes(4, "little"))
        return f"0x{float_bits(DOUBLE, number):016X}"
    if element.is_float:
        prefix = {"half": "H", "bfloat": "R", "double": ""}[element.element]
        return f"0x{prefix}{bits:0{element.bits // 4}X}"
    if element.bits == 1:
        return "true" if bits else "false"
    return str(bits - 2**element.bits if bits >> (element.bits - 1) else bits)


def constant(of: Type, *bits: int) -> Value:
    """A constant from the bits of each lane, or from one pattern for all lanes."""
    literals = [_literal(of, lane) for lane in bits]
    if of.lanes == 1:
        text = literals[0]
    elif len(bits) == 1:
        text = f"splat ({of.element} {literals[0]})"
    else:
        text = "<" + ", ".join(f"{of.element} {literal}" for literal in literals) + ">"
    return Value(of, text, exact=True)


def number(of: Type, value: float) -> Value:
    return constant(of, float_bits(of, value))


# Limits of inline constants and immediate fields, byte masks, and floats seen as integers.
_SPECIAL_INTEGERS = (
    *(0, 0, 1, 1, -1, -1, 2, 3, 7, 8, 16, 24, 31, 32, 63, 64, 65, -16, -17, 255, 256),
    *(0xFF00, 0xFF0000, 0x00FF00FF, 0xFFFF0000, 0x00010001, 0xFFFFFF, 0xFFFFFFFF << 32),
    *(0x3C00, 0x3F80, 0x3F800000, 0xBF000000, 0x3E22F983, 0x3FF << 52, 0x80000000, 0xFFFFFFFF),
)
_SPECIAL_NUMBERS = (
    *(0.0, 0.0, 0.5, 1.0, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 0.25, 0.1, 255.0, 65504.0, 65520.0),
    *(1 / (2 * math.pi), math.inf, math.nan),
    *(2.0**power for power in (7, 8, 10, 11, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64)),
)


def _sparse_bits(rng: Random, width: int) -> int:
    """A few set bits, give or take one: the patterns at which rounding and carries go wrong."""
    top = rng.randrange(width)
    # A tie lies just below the last bit that a narrower floating-point type keeps.
    lower = [top - rng.choice((7, 8, 10, 11, 23, 24, 52, 53, rng.randrange(width))) for _ in "ab"]
    bits = {top, *(bit for bit in lower[: rng.randrange(3)] if bit >= 0)}
    return sum(1 << bit for bit in bits) + rng.choice((-1, 0, 0, 1))


def _edge_integer(rng: Random, width: int) -> int:
    match rng.randrange(8):
        case 0 | 1 | 2:
            return rng.choice(_SPECIAL_INTEGERS)
        case 3:
            return (1 << (width - 1)) - rng.choice((-1, 0, 0, 1, 1))
        case 4 | 5:
            return _sparse_bits(rng, width) * rng.choice((1, 1, -1))
        case 6:
            return rng.randrange(-20, 70)
    return rng.getrandbits(width)


def _edge_float(rng: Random, element: Type) -> int:
    fraction = FLOAT_FORMATS[element.element][1]
    match rng.randrange(8):
        case 0 | 1 | 2:
            bits = float_bits(element, rng.choice(_SPECIAL_NUMBERS))
        case 3:
            limits = (1 << fraction, float_bits(element, math.inf), 1)
            special = float_bits(element, rng.choice(_SPECIAL_NUMBERS))
            bits = rng.choice((*limits, special, special, special)) + rng.choice((-1, 1))
        case 4:
            scale = 2.0 ** rng.randrange(-26, 12)
            tie = 2.0 ** -rng.choice((8, 11, 24)) * rng.choice((1, 3))
            bits = float_bits(element, scale * (1 + tie)) + rng.choice((-1, 0, 1))
        case 5 | 6:
            bits = float_bits(element, rng.random() * 2.0 ** rng.randrange(-3, 10))
        case _:
            bits = rng.getrandbits(element.bits)
    return bits ^ (rng.random() < 0.4) << (element.bits - 1)


def edge_bits(rng: Random, of: Type) -> int:
    """The bits of one element, biased to where compilers go wrong."""
    bits = _edge_float(rng, of) if of.is_float else _edge_integer(rng, of.bits)
    return bits % (1 << of.bits)


def edge_constant(rng: Random, of: Type) -> Value:
    def lane() -> int:
        bits = edge_bits(rng, of)
        return float_bits(of, math.nan) if of.is_float and is_nan(of, bits) else bits

    return constant(of, *(lane() for _ in range(rng.choice((1, of.lanes)))))


SECTION_BYTES = 4096


def input_section(of: Type) -> int:
    """Where the input data has edge cases for this type's elements."""
    element = of.scalar if of.scalar in MACHINE_TYPES else I64
    return MACHINE_TYPES.index(element) * SECTION_BYTES


@functools.cache
def input_data() -> bytes:
    """The buffer that every generated kernel reads: one section for each machine type."""
    rng = Random(0)
    return b"".join(
        edge_bits(rng, element).to_bytes(element.size, "little")
        for element in MACHINE_TYPES
        for _ in range(SECTION_BYTES // element.size)
    )

"""Rules for addresses that the compiler takes apart: sums that may wrap, extensions and strides.

The generator follows each work-item's offset. A kernel argument cancels its large part, and a
bounds check keeps out the work-items that would leave the input.
"""

from dataclasses import dataclass

from lanewise.fuzz import control
from lanewise.fuzz.builder import Builder, Pointer, StatementRule
from lanewise.fuzz.memory import LOCAL_ID
from lanewise.fuzz.values import I8, I16, I32, I64, Value, constant, input_data

_DISTANCES = (0, 1, 4, 2048, 4095, 4096, 8192, 12000)
_FAR = (0, 0, 0, 2**16, 2**23, 2**31, 2**32, 2**33 + 5)
# How far from one work-item's offset the others may be.
_REACH = 4096


@dataclass(frozen=True)
class _Index:
    """A value, and its bits in each work-item."""

    value: Value
    lanes: list[int]

    def read(self, *, signed: bool) -> list[int]:
        return [_wrap(lane, self.value.type.bits, signed=signed) for lane in self.lanes]


def _wrap(number: int, bits: int, *, signed: bool) -> int:
    low = -(1 << bits - 1) if signed else 0
    return (number - low) % (1 << bits) + low


def _hidden(b: Builder, like: Value, number: int) -> Value:
    hide = b.can_add_argument() and b.chance(0.5)
    return b.argument(like.type, number) if hide else constant(like.type, number)


def _arithmetic(b: Builder, index: _Index) -> _Index:
    """One operation, with some of the no-wrap flags that hold."""
    bits = index.value.type.bits
    opcode = b.rng.choice(("add", "add", "sub", "mul", "shl"))
    edge = b.rng.choice((0, 0, 1 << bits - 1, 1 << min(bits, 32) - 2)) + b.rng.randint(-70, 70)
    number = {"mul": b.rng.choice((-2, -1, 3, 5)), "shl": b.rng.randint(1, 2)}.get(opcode, edge)
    flags, lanes = "", []
    for flag, signed in ((" nuw", False), (" nsw", True)):
        n = _wrap(number, bits, signed=signed)
        lanes = [
            x << n if opcode == "shl" else {"add": x + n, "sub": x - n, "mul": x * n}[opcode]
            for x in index.read(signed=signed)
        ]
        if all(x == _wrap(x, bits, signed=signed) for x in lanes) and b.chance(0.6):
            flags += flag
    return _Index(b.binary(opcode + flags, index.value, _hidden(b, index.value, number)), lanes)


def _index(b: Builder) -> _Index:
    index = _Index(LOCAL_ID, list(range(b.module.block_size)))
    for to in (b.rng.choice((I8, I16, I32, I32, I32)), b.rng.choice((I32, I64))):
        signed = b.chance(0.5)
        resized = b.resize(index.value, to, "sext" if signed else "zext")
        index = _Index(resized, index.read(signed=signed))
        for _ in range(b.rng.randrange(3)):
            index = _arithmetic(b, index)
    return index


def _read_around(b: Builder, start: Pointer, far: int) -> Value:
    total = constant(I32, 0)
    for distance in b.rng.choices(_DISTANCES, k=b.rng.randint(1, 5)):
        word = b.load(I32, b.offset(start, far + distance, ""), 1)
        total = b.binary("xor", b.binary("mul", word, 3), total)
    return total


def _walk(b: Builder, start: Pointer, far: int) -> Value:
    """Read in a loop, which steps a pointer or an index."""
    of = b.rng.choice((None, I32, I64))
    step = _hidden(b, constant(of or I64, 0), b.rng.randint(-64, 256))
    last = b.below(4) if b.chance(0.5) else _hidden(b, LOCAL_ID, 3)
    first = b.resize(LOCAL_ID, of).text if of else start.text
    entry, header, done = b.block, b.name("loop"), b.name("done")
    b.line(f"br label {header}")
    b.start_block(header)
    position, count, place = len(b.lines), Value(I32, b.name("phi")), b.name("phi")
    if of:
        here = b.offset(start, Value(of, place), "")
        moved = b.binary("add nsw", Value(of, place), step).text
    else:
        here = Pointer(place, start.space)
        moved = b.offset(here, step, "").text
    earlier = Value(I32, b.name("phi"))
    total = b.binary("add", _read_around(b, here, far), earlier)
    following = b.binary("add", count, 1)
    b.line(f"br {b.compare('ult', count, last).typed}, label {header}, label {done}")
    b.lines[position:position] = [
        f"  {place} = phi {of or start.type} [{first}, {entry}], [{moved}, {header}]",
        f"  {count} = phi i32 [0, {entry}], [{following}, {header}]",
        f"  {earlier} = phi i32 [0, {entry}], [{total}, {header}]",
    ]
    b.start_block(done)
    return total


def indexed_loads(b: Builder) -> None:
    if b.uniform or not b.can_add_argument() or b.nesting >= control.MAX_NESTING:
        return
    cancel = len(b.arguments)
    shift = b.argument(I64, 0)
    index, scale = _index(b), b.rng.choice((1, 2, 4, 12))
    indices = index.read(signed=True)
    middle = b.rng.choice(indices)
    near = [n for n in indices if abs(n - middle) * scale <= _REACH]
    far = b.rng.choice(_FAR) * b.rng.choice((1, -1))
    margin = (len(input_data()) - max(_DISTANCES)) // 2
    hidden = (margin - middle * scale - far) % 2**64
    b.arguments[cancel] = (shift.typed, f"--arg=bytes:{hidden.to_bytes(8, 'little').hex()}")

    base = b.offset(b.input, shift, "")
    start = Pointer(
        b.assign(f"getelementptr [{scale} x i8], {base}, {index.value.typed}"), base.space
    )
    inside = b.binary(
        "and", b.compare("sge", index.value, min(near)), b.compare("sle", index.value, max(near))
    )
    arm, join = b.name("if"), b.name("join")
    checked = len(near) < len(indices) or b.chance(0.5)
    b.line(f"br {inside.typed}, label {arm}, label {join}" if checked else f"br label {arm}")
    b.start_block(arm)
    with b.scope():
        b.output(b.rng.choice((_read_around, _walk))(b, start, far))
    b.line(f"br label {join}")
    b.start_block(join)


STATEMENT_RULES: tuple[StatementRule, ...] = (indexed_loads, indexed_loads)

"""Rules that move values without arithmetic: selects, bit casts and vector operations."""

from lanewise.fuzz.builder import (
    FLOAT_PREDICATES,
    INTEGER_PREDICATES,
    Builder,
    ValueRule,
)
from lanewise.fuzz.values import I32, MACHINE_TYPES, Type, Value, constant

LANE_COUNTS = (2, 2, 2, 3, 4, 4, 8)


def _index(b: Builder, lanes: int) -> Value:
    return b.below(lanes) if b.chance(0.3) else constant(I32, b.rng.randrange(lanes))


def select(b: Builder, of: Type) -> Value:
    return b.select(b.condition(b.rng.choice((1, of.lanes))), b.operand(of), b.operand(of))


def select_compared(b: Builder, of: Type) -> Value:
    """A select between the operands of its own comparison, which resembles a minimum."""
    left, right = b.value(of), b.operand(of)
    predicate = b.rng.choice(FLOAT_PREDICATES if of.is_float else INTEGER_PREDICATES)
    return b.select(b.compare(predicate, left, right), *b.rng.sample([left, right], 2))


def shared_compare(b: Builder) -> None:
    """Several selects on one condition, mostly with a constant on the same side."""
    condition = b.condition()
    usual_order = b.chance(0.5)
    for _ in range(b.rng.randint(2, 5)):
        of = b.any_type()
        arms = [b.constant(of), b.operand(of)]
        b.output(b.select(condition, *(arms if usual_order != b.chance(0.15) else arms[::-1])))
    if b.chance(0.2):
        b.output(condition)


def bit_cast(b: Builder, of: Type) -> Value | None:
    total = of.bits * of.lanes
    sources = [
        element.with_lanes(total // element.bits)
        for element in MACHINE_TYPES
        if total % element.bits == 0 and total // element.bits <= 8
    ]
    sources = [source for source in sources if source != of]
    if not sources:
        return None
    return b.cast("bitcast", b.exact(b.value(b.rng.choice(sources))), of).as_exact()


def extract(b: Builder, of: Type) -> Value | None:
    if of.lanes > 1:
        return None
    vector = b.value(of.with_lanes(b.rng.choice(LANE_COUNTS)))
    return b.emit(of, f"extractelement {vector.typed}, {_index(b, vector.type.lanes).typed}")


def insert(b: Builder, of: Type) -> Value | None:
    if of.lanes == 1:
        return None
    if of.lanes <= 4 and b.chance(0.5):
        vector, indices = Value(of, "poison"), [constant(I32, lane) for lane in range(of.lanes)]
    else:
        vector, indices = b.operand(of), [_index(b, of.lanes)]
    for index in indices:
        element = b.operand(of.scalar)
        vector = b.emit(of, f"insertelement {vector.typed}, {element.typed}, {index.typed}")
    return vector


def shuffle(b: Builder, of: Type) -> Value | None:
    if of.lanes == 1:
        return None
    source = of.with_lanes(b.rng.choice((of.lanes, *LANE_COUNTS)))
    left, right = b.value(source), b.operand(source)
    lanes = b.rng.choices(range(source.lanes * b.rng.randint(1, 2)), k=of.lanes)
    mask = constant(I32.with_lanes(of.lanes), *lanes)
    return b.emit(of, f"shufflevector {left.typed}, {right.typed}, {mask.typed}")


def reduction(b: Builder, of: Type) -> Value | None:
    if of.lanes > 1:
        return None
    vector = b.value(of.with_lanes(b.rng.choice(LANE_COUNTS)))
    if of.is_float:
        name = b.rng.choice(("fadd", "fmul", "fminimum", "fmaximum"))
    else:
        name = b.rng.choice(("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"))
    start = [b.operand(of)] if name in ("fadd", "fmul") else []
    return b.call(of, f"vector.reduce.{name}.{vector.type.suffix}", *start, vector)


def freeze(b: Builder, of: Type) -> Value:
    return b.emit(of, f"freeze {b.value(of).typed}")


RULES: tuple[ValueRule, ...] = (
    *(select, select_compared, bit_cast, bit_cast, extract, insert, shuffle, reduction, freeze),
)

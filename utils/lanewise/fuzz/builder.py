"""Builds one function from random rules.

A value rule makes a value of a wanted type, asking the builder for its operands in turn. A
statement rule adds side effects. Every rule keeps the kernel free of undefined behaviour and its
results fully determined, whatever the operands hold.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from lanewise.fuzz.values import (
    I32,
    I64,
    MACHINE_TYPES,
    SECTION_BYTES,
    Type,
    Value,
    constant,
    edge_bits,
    edge_constant,
    input_section,
    integer,
)
from lanewise.threeway import Target

MAX_WORK_ITEMS = 128
MAX_ARGUMENTS = 24
# A function with this many values starts no new expression. Small kernels are quicker to reduce.
ENOUGH_VALUES = 250
GLOBAL, SHARED, CONSTANT, PRIVATE, BUFFER = 1, 3, 4, 5, 7

# A rule returns None, having emitted nothing, if it cannot make the type.
ValueRule = Callable[["Builder", Type], Value | None]
StatementRule = Callable[["Builder"], None]


@dataclass(frozen=True)
class Pointer:
    text: str
    space: int

    @property
    def type(self) -> str:
        return f"ptr addrspace({self.space})" if self.space else "ptr"

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


@dataclass
class Module:
    """What the functions of one kernel share."""

    rng: Random
    name: str
    target: Target
    block_size: int
    groups: int
    types: Sequence[Type]
    value_rules: Sequence[ValueRule]
    statement_rules: Sequence[StatementRule]
    shared_bytes: int = 0
    # Global variables and helper functions.
    definitions: list[str] = field(default_factory=list)

    def new_symbol(self, kind: str) -> str:
        return f"@{self.name}.{kind}{self.rng.getrandbits(32):x}"


class Builder:
    """Emits a function in which %in is the input data and %id numbers the work-item."""

    def __init__(self, module: Module, buffer_space: int, *, is_kernel: bool) -> None:
        self.module = module
        self.rng = module.rng
        self.is_kernel = is_kernel
        self.input = Pointer("%in", buffer_space)
        self.id = Value(I32, "%id", uniform=False)
        self.prologue: list[str] = []
        self.lines: list[str] = []
        self.block = "%entry"
        # Values that dominate the insertion point.
        self.pool: list[Value] = []
        # Scalar kernel arguments, each with the flag that passes it.
        self.arguments: list[tuple[str, str]] = []
        # Memory of this work-item alone, by address space.
        self.regions: dict[int, Pointer] = {}
        # The offset in a work-item's output at which each result ends.
        self.output_ends: list[int] = []
        self.uniform = False
        # Whether the whole workgroup gets here together, as barriers and wave operations need.
        self.converged = is_kernel
        self.depth = 0
        self.nesting = 0
        self._names = 0

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def name(self, prefix: str = "v") -> str:
        self._names += 1
        return f"%{prefix}{self._names}"

    def line(self, text: str) -> None:
        self.lines.append("  " + text)

    def start_block(self, label: str) -> None:
        self.lines.append(label[1:] + ":")
        self.block = label

    def assign(self, text: str) -> str:
        name = self.name()
        self.line(f"{name} = {text}")
        return name

    def emit(self, of: Type, text: str) -> Value:
        return Value(of, self.assign(text), self.uniform)

    def binary(self, opcode: str, left: Value, right: Value | int) -> Value:
        right = constant(left.type, right) if isinstance(right, int) else right
        return self.emit(left.type, f"{opcode} {left.typed}, {right}")

    def compare(self, predicate: str, left: Value, right: Value | int) -> Value:
        opcode = "fcmp" if left.type.is_float else "icmp"
        right = constant(left.type, right) if isinstance(right, int) else right
        return self.emit(left.type.as_integer(1), f"{opcode} {predicate} {left.typed}, {right}")

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.emit(
            if_true.type, f"select {condition.typed}, {if_true.typed}, {if_false.typed}"
        )

    def cast(self, opcode: str, value: Value, to: Type) -> Value:
        return self.emit(to, f"{opcode} {value.typed} to {to}")

    def resize(self, value: Value, to: Type, extension: str = "") -> Value:
        """Truncate or extend an integer."""
        if value.type == to:
            return value
        extension = extension or self.rng.choice(("zext", "sext"))
        return self.cast("trunc" if to.bits < value.type.bits else extension, value, to)

    def call(self, of: Type, intrinsic: str, *arguments: Value) -> Value:
        listed = ", ".join(argument.typed for argument in arguments)
        return self.emit(of, f"call {of} @llvm.{intrinsic}({listed})")

    def overloaded(self, intrinsic: str, *arguments: Value) -> Value:
        """Call an intrinsic that returns the type of its first argument."""
        of = arguments[0].type
        return self.call(of, f"{intrinsic}.{of.suffix}", *arguments)

    def offset(self, base: Pointer, by: Value | int, flags: str = "inbounds") -> Pointer:
        if by == 0:
            return base
        index = f"i64 {by}" if isinstance(by, int) else by.typed
        return Pointer(self.assign(f"getelementptr {flags} i8, {base}, {index}"), base.space)

    def to_space(self, pointer: Pointer, space: int) -> Pointer:
        if pointer.space == space:
            return pointer
        return Pointer(self.assign(f"addrspacecast {pointer} to {Pointer('', space).type}"), space)

    def load(self, of: Type, pointer: Pointer, align: int, qualifier: str = "") -> Value:
        return self.emit(of, f"load {qualifier}{of}, {pointer}, align {align}").as_exact()

    def store(self, value: Value, pointer: Pointer, align: int, qualifier: str = "") -> None:
        self.line(f"store {qualifier}{self.exact(value).typed}, {pointer}, align {align}")

    @contextmanager
    def in_prologue(self) -> Iterator[None]:
        """Emit at the function's start, where the result dominates everything."""
        lines, self.lines = self.lines, self.prologue
        yield
        self.lines = lines

    @contextmanager
    def scope(self, *, converged: bool = False) -> Iterator[None]:
        """Emit code that may not run, so that its values are not available afterwards."""
        size, was_converged = len(self.pool), self.converged
        self.converged = was_converged and converged
        self.nesting += 1
        yield
        self.nesting -= 1
        self.converged = was_converged
        del self.pool[size:]

    @contextmanager
    def uniformly(self, uniform: bool = True) -> Iterator[None]:
        was_uniform, self.uniform = self.uniform, uniform
        yield
        self.uniform = was_uniform

    def any_type(self) -> Type:
        return self.rng.choice(self.module.types)

    def storable_type(self, max_size: int) -> Type:
        of = self.any_type()
        return of if of.storable and of.size <= max_size else self.rng.choice(MACHINE_TYPES[:3])

    def constant(self, of: Type) -> Value:
        return edge_constant(self.rng, of)

    def argument(self, of: Type, *lanes: int) -> Value:
        """A new kernel argument: a value that is known here but not to the compiler."""
        data = b"".join((lane % 2**of.bits).to_bytes(of.bits // 8, "little") for lane in lanes)
        value = Value(of, self.name("arg"), exact=True)
        self.arguments.append((value.typed, f"--arg=bytes:{data.hex()}"))
        return value

    def can_add_argument(self) -> bool:
        return self.is_kernel and len(self.arguments) < MAX_ARGUMENTS

    def fresh(self, of: Type) -> Value:
        """A value from the input data or from a new kernel argument."""
        if of.bits == 1:
            return self.cast("trunc", self.fresh(of.as_integer(8)), of)
        if of.scalar not in MACHINE_TYPES and of.bits < 64:
            return self.cast("trunc", self.fresh(of.as_integer(32 if of.bits < 32 else 64)), of)
        uniform = self.uniform or self.chance(0.15)
        passable = of.scalar in MACHINE_TYPES and of.lanes in (1, 2, 4)
        if uniform and passable and self.can_add_argument() and self.chance(0.6):
            return self.argument(of, *(edge_bits(self.rng, of) for _ in range(of.lanes)))
        natural = of.size.bit_count() == 1 and of.size <= 16 and self.chance(0.7)
        step = of.size if natural else min(of.bits // 8, 8)
        room = SECTION_BYTES - MAX_WORK_ITEMS * step - of.size
        with self.uniformly(uniform):
            base = self.input
            if not uniform:
                base = self.offset(base, self.binary("mul nuw nsw", self.id, step))
            start = input_section(of) + self.rng.randrange(0, room, step)
            return self.load(of, self.offset(base, start), step)

    def value(self, of: Type) -> Value:
        """A value that is not a constant: an earlier one, an input, or a new expression."""
        earlier = [v for v in self.pool if v.type == of and (v.uniform or not self.uniform)]
        if earlier and self.chance(0.2 if self.depth > 0 else 0.5):
            return self.rng.choice(earlier[-6:])
        made = None
        if self.depth > 0 and self._names < ENOUGH_VALUES:
            with self.uniformly(self.uniform or self.chance(0.07)):
                made = self._apply_a_rule(of)
        made = made or self.fresh(of)
        self.pool.append(made)
        return made

    def _apply_a_rule(self, of: Type) -> Value | None:
        depth = self.depth
        self.depth -= self.rng.choice((1, 1, 2))
        rules = self.rng.choices(self.module.value_rules, k=8)
        made = next(filter(None, (rule(self, of) for rule in rules)), None)
        self.depth = depth
        return made

    def operand(self, of: Type) -> Value:
        return self.constant(of) if self.chance(0.35) else self.value(of)

    def condition(self, lanes: int = 1) -> Value:
        """A comparison, or now and then any other boolean."""
        if self.chance(0.2):
            return self.value(integer(1, lanes))
        of = self.any_type().with_lanes(lanes)
        predicates = FLOAT_PREDICATES if of.is_float else INTEGER_PREDICATES
        made = self.compare(self.rng.choice(predicates), self.value(of), self.operand(of))
        self.pool.append(made)
        return made

    def below(self, limit: int) -> Value:
        """An i32 that is only known at run time, in [0, limit)."""
        value = self.id if self.chance(0.2) and not self.uniform else self.value(I32)
        if limit.bit_count() == 1:
            return self.binary("and", value, limit - 1)
        return self.binary("urem", value, limit)

    def exact(self, value: Value) -> Value:
        """Replace a NaN whose sign and payload the IR leaves open."""
        if value.exact or not value.type.is_float:
            return value
        is_nan = self.compare("uno", value, value)
        return self.select(is_nan, constant(value.type, 0x1234), value).as_exact()

    def statements(self, count: int) -> None:
        depth = self.depth
        for _ in range(count):
            self.depth = self.rng.randint(1, max(1, 4 - self.nesting))
            with self.uniformly(self.chance(0.2)):
                self.rng.choice(self.module.statement_rules)(self)
        self.depth = depth

    def output(self, value: Value) -> None:
        """Make a value part of the kernel's result. Pointers named %slot mark these stores."""
        if not self.is_kernel:
            return
        if not value.type.storable:
            wider = I32 if value.type.bits < 32 else I64
            value = self.resize(value, wider.with_lanes(value.type.lanes))
        value = self.exact(value)
        align = min(16, 1 << (value.type.size - 1).bit_length())
        start = -(-max(self.output_ends, default=0) // align) * align
        slot = Pointer(f"%slot{len(self.output_ends)}", self.input.space)
        self.output_ends.append(start + value.type.size)
        self.line(f"{slot.text} = getelementptr inbounds i8, {slot.type} %results, i64 {start}")
        self.store(value, slot, align)

    def body(self) -> str:
        return "\n".join(["entry:", *self.prologue, *self.lines])


INTEGER_PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
FLOAT_PREDICATES = (
    *(order + relation for order in "ou" for relation in ("eq", "ne", "lt", "le", "gt", "ge")),
    *("ord", "uno"),
)

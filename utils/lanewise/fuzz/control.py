"""Rules for control flow: branches, switches, loops, irreducible graphs and calls."""

from collections.abc import Sequence

from lanewise.fuzz import memory
from lanewise.fuzz.builder import Builder, Pointer, StatementRule, ValueRule
from lanewise.fuzz.values import I8, I16, I32, I64, Type, Value, constant

MAX_NESTING = 2
# The values that arrive at a block, and the block that they come from.
Edge = tuple[Sequence[Value], str]


def _phi_lines(phis: Sequence[Value], edges: Sequence[Edge]) -> list[str]:
    return [
        f"  {phi} = phi {phi.type} "
        + ", ".join(f"[{values[index]}, {block}]" for values, block in edges)
        for index, phi in enumerate(phis)
    ]


def _new_phis(b: Builder, types: Sequence[Type]) -> list[Value]:
    return [Value(of, b.name("phi"), b.uniform) for of in types]


def _join(b: Builder, label: str, edges: Sequence[Edge]) -> Value:
    """Start a block, and return the first of the values that it merges."""
    b.start_block(label)
    phis = _new_phis(b, [value.type for value in edges[0][0]])
    b.lines += _phi_lines(phis, edges)
    for phi in phis[1:]:
        b.pool.append(phi)
        b.output(phi)
    return phis[0]


def _carried_types(b: Builder, of: Type) -> list[Type]:
    return [of, *(b.any_type() for _ in range(b.rng.randrange(2)))]


def _arm(b: Builder, label: str, types: Sequence[Type], join: str) -> Edge:
    b.start_block(label)
    with b.scope():
        b.statements(b.rng.randrange(2))
        values = [b.operand(of) for of in types]
    b.line(f"br label {join}")
    return values, b.block


def branch(b: Builder, of: Type) -> Value | None:
    if b.nesting >= MAX_NESTING:
        return None
    types = _carried_types(b, of)
    arms, join = [b.name("if") for _ in range(b.rng.randint(1, 2))], b.name("join")
    skipping = [b.operand(of) for of in types] if len(arms) == 1 else []
    with b.uniformly(b.uniform or b.chance(0.2)):
        condition = b.condition()
    targets = b.rng.sample([*arms, join][:2], 2)
    b.line(f"br {condition.typed}, label {targets[0]}, label {targets[1]}")
    edges: list[Edge] = [(skipping, b.block)] if skipping else []
    edges += [_arm(b, arm, types, join) for arm in arms]
    return _join(b, join, edges)


def switch(b: Builder, of: Type) -> Value | None:
    if b.nesting >= MAX_NESTING:
        return None
    selector = b.resize(b.below(8), b.rng.choice((I8, I16, I32, I32, I64)))
    arms, join = [b.name("case") for _ in range(b.rng.randint(2, 4))], b.name("join")
    numbers = b.rng.sample(range(8), b.rng.randint(len(arms) - 1, 7))
    labels = arms[1:] + b.rng.choices(arms, k=7)
    cases = (f"{selector.type} {n}, label {arm}" for n, arm in zip(numbers, labels, strict=False))
    b.line(f"switch {selector.typed}, label {arms[0]} [{' '.join(cases)}]")
    return _join(b, join, [_arm(b, arm, [of], join) for arm in arms])


def loop(b: Builder, of: Type) -> Value | None:
    """Up to four rounds. Work-items may leave in different ones, and through a second exit."""
    if b.nesting >= MAX_NESTING:
        return None
    types = _carried_types(b, of)
    together = b.chance(0.3) and b.can_add_argument()
    last = b.argument(I32, b.rng.randrange(4)) if together else b.below(4)
    with b.uniformly(b.uniform or b.chance(0.4)):
        entering: Edge = ([constant(I32, 0), *(b.operand(of) for of in types)], b.block)
        counter, *carried = phis = _new_phis(b, [I32, *types])
        header, done = b.name("loop"), b.name("done")
        b.line(f"br label {header}")
        b.start_block(header)
        position, exits = len(b.lines), list[Edge]()
        with b.scope(converged=together):
            b.pool += phis
            b.statements(b.rng.randrange(2))
            if not together and b.chance(0.4):
                leaving, condition, rest = (
                    [b.operand(of) for of in types],
                    b.condition(),
                    b.name("b"),
                )
                b.line(f"br {condition.typed}, label {done}, label {rest}")
                exits.append((leaving, b.block))
                b.start_block(rest)
            updated = [_update(b, phi) for phi in carried]
            following = b.binary("add nuw nsw", counter, 1)
            b.line(f"br {b.compare('ult', counter, last).typed}, label {header}, label {done}")
    b.lines[position:position] = _phi_lines(phis, [entering, ([following, *updated], b.block)])
    return _join(b, done, [*exits, (b.rng.choice((updated, carried)), b.block)])


def _update(b: Builder, carried: Value) -> Value:
    opcodes = ("fadd", "fmul") if carried.type.is_float else ("add", "xor", "sub", "mul")
    return b.binary(b.rng.choice(opcodes), carried, b.operand(carried.type))


def tangle(b: Builder, of: Type) -> Value | None:
    """Blocks that jump anywhere while their fuel lasts, and then only forwards."""
    if b.nesting > 0:
        return None
    labels = [b.name("goto") for _ in range(b.rng.randint(3, 6))]
    edges: dict[str, list[Edge]] = {label: [] for label in labels}

    def jump(index: int, fuel: Value, value: Value) -> None:
        anywhere = b.rng.choice([label for label in labels if label != labels[index]])
        wanted = b.binary("and", b.condition(), b.compare("sgt", fuel, 0))
        b.line(f"br {wanted.typed}, label {anywhere}, label {labels[index]}")
        for label in (anywhere, labels[index]):
            edges[label].append(([value, fuel], b.block))

    jump(0, constant(I32, 6), b.operand(of))
    pending = []
    for index, label in enumerate(labels[:-1]):
        b.start_block(label)
        value, fuel = phis = _new_phis(b, [of, I32])
        pending.append((len(b.lines), phis, label))
        with b.scope():
            b.pool += phis
            b.statements(b.chance(0.3))
            jump(index + 1, b.binary("add", fuel, -1), _update(b, value))
    for position, phis, label in reversed(pending):
        b.lines[position:position] = _phi_lines(phis, edges[label])
    return _join(b, labels[-1], edges[labels[-1]])


def call(b: Builder, of: Type) -> Value | None:
    """A call of a new function, which may write to one of the caller's regions."""
    if not b.is_kernel or b.nesting >= MAX_NESTING:
        return None
    arguments = [b.operand(b.any_type()) for _ in range(b.rng.choice((1, 2, 3, 3, 12)))]
    region = memory.region(b)
    region = b.to_space(region, 0) if b.chance(0.4) else region
    callee = Builder(b.module, b.input.space, is_kernel=False)
    callee.regions[0] = Pointer("%region", region.space)
    callee.pool = [Value(value.type, callee.name("p"), uniform=False) for value in arguments]
    extensions = [_extension(b, value.type) for value in arguments]

    def listed(values: Sequence[Value], pointer: Pointer) -> str:
        rest = (f"{v.type} {extension}{v}" for v, extension in zip(values, extensions, strict=True))
        return ", ".join([str(b.input), b.id.typed, str(pointer), *rest])

    parameters = listed(callee.pool, callee.regions[0])
    callee.nesting, callee.depth = 1, 2
    callee.statements(b.rng.randrange(2))
    result = callee.value(of)
    if b.chance(0.3):
        extra = callee.value(b.any_type())
        returned = f"{{{extra.type}, {of}}}"
        first = callee.assign(f"insertvalue {returned} poison, {extra.typed}, 0")
        both = callee.assign(f"insertvalue {returned} {first}, {result.typed}, 1")
        callee.line(f"ret {returned} {both}")
    else:
        returned = _extension(b, of) + str(of)
        callee.line(f"ret {result.typed}")
    name = b.module.new_symbol("f")
    inlining = "noinline" if b.chance(0.85) else "alwaysinline"
    b.module.definitions.append(
        f"define internal {returned} {name}({parameters}) {inlining} {{\n{callee.body()}\n}}"
    )
    made = b.assign(f"call {returned} {name}({listed(arguments, region)})")
    if returned.startswith("{"):
        made = b.assign(f"extractvalue {returned} {made}, 1")
    return Value(of, made, uniform=False)


def _extension(b: Builder, of: Type) -> str:
    extensible = not of.is_float and of.lanes == 1 and of.bits < 32
    return b.rng.choice(("", "zeroext ", "signext ")) if extensible else ""


def guarded(b: Builder) -> None:
    """Statements under a comparison, with no value to merge."""
    if b.nesting >= MAX_NESTING:
        return
    arm, join = b.name("if"), b.name("join")
    b.line(f"br {b.condition().typed}, label {arm}, label {join}")
    b.start_block(arm)
    with b.scope():
        b.statements(b.rng.randint(1, 2))
    leaves = b.is_kernel and b.nesting == 0 and b.chance(0.15)
    b.line("ret void" if leaves else f"br label {join}")
    b.converged &= not leaves
    b.start_block(join)


VALUE_RULES: tuple[ValueRule, ...] = (branch, switch, loop, tangle, call)
STATEMENT_RULES: tuple[StatementRule, ...] = (guarded, guarded)

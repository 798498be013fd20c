"""Generates a kernel, and the launch that goes with it, from a seed."""

import bisect
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeVar

from lanewise.fuzz import addresses, control, floats, integers, memory, packed, vectors, waves
from lanewise.fuzz.builder import GLOBAL, MAX_WORK_ITEMS, Builder, Module, Pointer, StatementRule
from lanewise.fuzz.values import I32, MACHINE_TYPES, Type, Value, input_data, integer
from lanewise.threeway import Target, Tolerance

INPUT_FILE = "input.bin"
# Kernels are far shorter, so code that runs this long is in an endless loop.
_STEP_LIMIT = 2_000_000
_BLOCKS = (*[(64, 1, 1)] * 5, (32, 1, 1), (128, 1, 1), (16, 4, 1), (8, 4, 2), (37, 1, 1))
_ODD_INTEGERS = tuple(integer(bits) for bits in (1, 1, 4, 7, 24, 33, 48, 128, 128))
_Rule = TypeVar("_Rule")


@dataclass(frozen=True)
class Kernel:
    seed: int
    name: str
    # Definitions without a target triple, so that kernels can be joined into one module.
    text: str
    launch: Sequence[str]
    # The bytes of output that each work-item has, and where each of its results ends.
    output_stride: int
    output_ends: Sequence[int]
    # Whether the reference's strict mode accepts it.
    determined: bool = True
    # By argument, for a kernel whose results are approximate.
    tolerances: Mapping[int, Tolerance] = field(default_factory=dict)

    def result_at(self, offset: int) -> int:
        """The number of the result that holds this byte of the output."""
        return bisect.bisect_right(self.output_ends, offset % self.output_stride)

    def with_only_result(self, kept: int | None, *, side_effects: bool) -> str:
        """The text without the stores of other results, and perhaps without any other write."""
        dropped = rf"store .* %slot(?!{kept},)\d+,"
        if not side_effects:
            dropped = rf"store (?!.* %slot{kept},)|call void |fence "
        return re.sub(rf"(?m)^  (?:{dropped}).*\n", "", self.text)


def write_input(folder: Path) -> None:
    """Write the file that every kernel's launch names, relative to the current directory."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / INPUT_FILE).write_bytes(input_data())


def _some(rng: Random, rules: Sequence[_Rule], share: float) -> list[_Rule]:
    """Each kernel uses few of the rules, so that they meet each other often."""
    return [rule for rule in rules if rng.random() < share]


def _choose_types(rng: Random) -> list[Type]:
    types = []
    for _ in range(rng.randint(1, 4)):
        element = rng.choice(_ODD_INTEGERS if rng.random() < 0.12 else (*MACHINE_TYPES, I32, I32))
        lanes = rng.choice(vectors.LANE_COUNTS) if rng.random() < 0.3 else 1
        types.append(element.with_lanes(min(lanes, 2) if element.bits > 64 else lanes))
    return types


def _result(b: Builder) -> None:
    b.output(b.value(b.any_type()))


def _choose_module(rng: Random, name: str, target: Target, block_size: int) -> Module:
    arithmetic = (*integers.RULES, *floats.RULES, *vectors.RULES, *waves.RULES)
    with_memory, with_control = (rng.choice((0, 0.3, 0.6)) for _ in range(2))
    value_rules = [
        *(integers.basic, floats.arithmetic),
        *_some(rng, arithmetic, rng.choice((0.15, 0.3, 0.6))),
        *_some(rng, memory.VALUE_RULES, with_memory),
        *_some(rng, control.VALUE_RULES, with_control),
    ]
    statement_rules = [
        *[_result] * 3,
        *_some(rng, [vectors.shared_compare], 0.3),
        *_some(rng, packed.STATEMENT_RULES, 0.1),
        *_some(rng, memory.STATEMENT_RULES, with_memory),
        *_some(rng, addresses.STATEMENT_RULES, with_memory),
        *_some(rng, control.STATEMENT_RULES, with_control),
    ]
    groups = rng.choice((1, 1, 1, 2)) if block_size * 2 <= MAX_WORK_ITEMS else 1
    types = _choose_types(rng)
    return Module(rng, name, target, block_size, groups, types, value_rules, statement_rules)


def _number_work_items(b: Builder, block: Sequence[int]) -> None:
    """Define %local, which counts within the workgroup, and %id, which counts in the grid."""
    amd = b.module.target.is_amd
    item, group = ("amdgcn.workitem.id", "amdgcn.workgroup.id")
    if not amd:
        item, group = ("nvvm.read.ptx.sreg.tid", "nvvm.read.ptx.sreg.ctaid")
    local: Value | None = None
    for axis, size in reversed(list(zip("xyz", block, strict=True))):
        if size > 1:
            index = b.call(I32, f"{item}.{axis}")
            local = b.binary("add", b.binary("mul", local, size), index) if local else index
    b.line(f"{memory.LOCAL_ID} = add i32 {local}, 0")
    first = b.binary("mul", b.call(I32, f"{group}.x"), b.module.block_size)
    b.line(f"{b.id} = add {memory.LOCAL_ID.typed}, {first if b.module.groups > 1 else 0}")


def generate(seed: int, target: Target) -> Kernel:
    rng = Random(seed)
    block = rng.choice(_BLOCKS)
    module = _choose_module(rng, f"k{seed}", target, block[0] * block[1] * block[2])

    def fill(b: Builder) -> None:
        b.statements(rng.randint(2, 7))
        b.depth = 2
        _result(b)

    b = Builder(module, rng.choice((GLOBAL, GLOBAL, 0)), is_kernel=True)
    return assemble(seed, b, block, fill)


def assemble(seed: int, b: Builder, block: Sequence[int], fill: StatementRule) -> Kernel:
    """The kernel whose body `fill` writes."""
    module, target = b.module, b.module.target
    with b.in_prologue():
        _number_work_items(b, block)
    fill(b)
    memory.output_regions(b)
    b.line("ret void")

    stride = -(-b.output_ends[-1] // 16) * 16
    out, scratch = (Pointer(name, b.input.space) for name in ("%out", "%scratch"))
    with b.in_prologue():
        b.line(f"%results = getelementptr inbounds [{stride} x i8], {out}, {b.id.typed}")
    attributes = "noalias readonly " if b.chance(0.6) else ""
    parameters = [str(out), f"{b.input.type} {attributes}{b.input.text}", str(scratch)]
    parameters += [parameter for parameter, _ in b.arguments]
    convention = "amdgpu_kernel" if target.is_amd else "ptx_kernel"
    kernel = f"define {convention} void @{module.name}({', '.join(parameters)}) {{\n{b.body()}\n}}"
    items = module.block_size * module.groups
    launch = [
        *(f"--kernel={module.name}", f"--grid={module.groups}"),
        f"--block={','.join(map(str, block))}",
        *(f"--arg=zeros:{items * stride}", f"--arg=file:{INPUT_FILE}"),
        f"--arg=zeros:{items * memory.REGION_BYTES + memory.COUNTER_BYTES}",
        *(flag for _, flag in b.arguments),
        *("--print=0", "--print=2", f"--max-steps={_STEP_LIMIT}"),
    ]
    text = "\n".join([*module.definitions, kernel]) + "\n"
    return Kernel(seed, module.name, text, launch, stride, b.output_ends)

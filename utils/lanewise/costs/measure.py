"""Counts what llc emits, and asks opt what it expects."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lanewise.process import Error

# One for each family of GPUs, in the order of GCNCostModel.cpp.
GPUS = ("gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201")
# Waits and hazards belong to the schedule, and moves to the calling convention.
_NOT_COUNTED = re.compile(r"s_(wait|nop|delay|setpc|clause|code_end)|[sv]_(dual_)?(pk_)?movk?_[bi]")
_TRANSCENDENTAL = re.compile(r"v_(rcp|rsq|sqrt|exp|log|sin|cos)_")
_MULTIPLY = re.compile(r"v_(mul_(lo|hi)_[iu]32(_e64)?$|mad_(co_)?[iu]64)")
_WIDE_SHIFT = re.compile(r"v_[al]sh[lr]rev_[bi]64")


class Cost(NamedTuple):
    size: int
    slots: int


def issue_slots(opcode: str, gpu: str) -> int:
    """A full-rate instruction takes one. docs/cost-model.md has the source of each rate."""
    if gpu.startswith("gfx9"):
        return 4 if _TRANSCENDENTAL.match(opcode) else 1
    if opcode.startswith("v_") and "f64" in opcode:
        return 16 if gpu == "gfx1030" else 32
    if _TRANSCENDENTAL.match(opcode) or _MULTIPLY.match(opcode):
        return 4
    return 2 if _WIDE_SHIFT.match(opcode) else 1


def run_on(tool: Path, gpu: str, module: str, flags: Sequence[str]) -> tuple[str, str]:
    """Returns standard output and standard error."""
    command = [str(tool), "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={gpu}", *flags]
    done = subprocess.run(command, input=module, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Error(f"{tool.name} failed for {gpu}:\n{done.stderr}")
    return done.stdout, done.stderr


def emitted(
    tools: Path, gpu: str, module: str, skipped: re.Pattern[str] = _NOT_COUNTED
) -> list[Cost]:
    """The cost of each function's code. A dual-issue pair counts as two."""
    assembly, _ = run_on(tools / "llc", gpu, module, ["-asm-verbose=0", "-o", "-"])
    costs = []
    for code in re.findall(r"(?ms)^f\d+:$(.*?)^\.Lfunc_end", assembly):
        opcodes = [
            op for op in re.findall(r"(?m)(?:^\t|:: )([a-z]\w+)", code) if not skipped.match(op)
        ]
        costs.append(Cost(len(opcodes), sum(issue_slots(op, gpu) for op in opcodes)))
    return costs


def modelled(tools: Path, gpu: str, module: str) -> list[Cost]:
    """The cost model's answer for each %r."""

    def ask(kind: str) -> list[int]:
        flags = ["-passes=print<cost-model>", f"-cost-kind={kind}", "-disable-output"]
        _, text = run_on(tools / "opt", gpu, module, flags)
        return [int(cost) for cost in re.findall(r"cost of (\d+) for instruction: +%r = ", text)]

    sizes, slots = ask("code-size"), ask("throughput")
    if len(sizes) != module.count("%r = "):
        raise Error(f"the cost model calls an operation invalid on {gpu}")
    return list(map(Cost, sizes, slots))

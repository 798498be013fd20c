"""Compiles from source with and without the cost model."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lanewise.bench.emulation import execute
from lanewise.bench.frontend import Frontend, Unit
from lanewise.bench.gpus import Gpu
from lanewise.bench.jobs import for_each
from lanewise.bench.launches import source_launches
from lanewise.bench.recipes import corpus_units
from lanewise.bench.workloads import find_workloads, workload_flags
from lanewise.paths import CUDA, STOCK_BIN
from lanewise.process import Error, run
from lanewise.threeway import Outcome

_SIDES = (("-mllvm", "-lanewise-disable=cost-model"), ())
_ALL = re.compile("")


def workload_cycles(tools: Path, gpu: Gpu, jobs: int) -> dict[str, float]:
    """For each workload, the emulator's cycle estimate with the model over that without."""

    def measure(source: Path, flags: Sequence[str]) -> tuple[list[Outcome], float]:
        with tempfile.NamedTemporaryFile() as program:
            run([tools / "clang", *workload_flags(gpu), *flags, source, "-c", "-o", program.name])
            launches = source_launches(source)
            runs = [execute(tools / "llvm-gpu-run", Path(program.name), each) for each in launches]
        return [each.outcome for each in runs], sum(each.counts["cycles"] for each in runs)

    def compare(source: Path) -> float:
        (expected, before), (outputs, after) = (measure(source, flags) for flags in _SIDES)
        if outputs != expected:
            raise Error(f"{source.name} gives another result with the cost model")
        return after / before

    return for_each(f"{gpu.name}: emulating", find_workloads(_ALL), compare, jobs)


def corpus_bytes(tools: Path, gpu: Gpu, jobs: int) -> float:
    """The code bytes of the corpus with the model over those without."""
    frontend = Frontend(gpu, STOCK_BIN, tools, CUDA)

    def measure(unit: Unit) -> list[int]:
        sizes = []
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            arguments = frontend.prepare(unit, folder)
            for flags in _SIDES:
                run([tools / "clang", *arguments, *flags, "-c", "-o", "out"], cwd=folder)
                sections = run([STOCK_BIN / "llvm-size", "-A", folder / "out"])
                sizes.append(sum(map(int, re.findall(r"(?m)^\.text\S* +(\d+)", sections))))
        return sizes

    # A source of which the corpus keeps one kernel takes minutes when whole.
    units = {unit.name: unit for unit in corpus_units(gpu, _ALL) if not unit.keep}
    sizes = for_each(f"{gpu.name}: compiling", units, measure, jobs).values()
    return sum(after for _, after in sizes) / sum(before for before, _ in sizes)

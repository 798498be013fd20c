"""Compiling the same IR with stock's llc and the fork's, and measuring both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from lanewise.bench.frontend import Frontend
from lanewise.bench.gpus import Gpu
from lanewise.bench.jobs import for_each
from lanewise.bench.metrics import Table
from lanewise.bench.results import GpuResults, Section
from lanewise.bench.static_counts import count
from lanewise.bench.timing import Cost, timed
from lanewise.process import Command, Error, run

Result = TypeVar("Result")

SIDES = ("stock", "fork")


def on_both_sides(
    name: str, work: Callable[[str], Result], results: GpuResults, sides: Sequence[str] = SIDES
) -> dict[str, Result] | None:
    """Return each side's result, or blame the one that failed. If both did, so does the run."""
    values, errors = {}, {}
    for side in sides:
        try:
            values[side] = work(side)
        except Error as error:
            errors[side] = error
    if not values:
        raise errors["stock"]
    if "stock" in errors:
        results.skipped.append(f"{name}: with stock only, {errors['stock']}")
    if "fork" in errors:
        results.failures.append(f"{name}: with the fork only, {errors['fork']}")
    return None if errors else values


@dataclass(frozen=True)
class Toolchain:
    bin: Path
    llc_flags: tuple[str, ...] = ()
    runs_opt: bool = False

    def compile(self, source: Path, gpu: Gpu, output: Path) -> Cost:
        """Return the cost of llc alone."""
        output.parent.mkdir(parents=True, exist_ok=True)
        module = self.llc_input(source, output)
        if self.runs_opt:
            ours = [flag for flag in self.llc_flags if flag.lstrip("-").startswith("lanewise-")]
            run([self.bin / "opt", "-O3", *gpu.target_flags, *ours, source, "-o", module])
        return timed(self.llc_command(module, gpu, output))

    def llc_input(self, source: Path, output: Path) -> Path:
        return output.with_suffix(".bc") if self.runs_opt else source

    def llc_command(self, source: Path, gpu: Gpu, output: Path) -> Command:
        kind = "-filetype=asm" if gpu.is_nvidia else "-filetype=obj"
        flags = [*gpu.target_flags, kind, *self.llc_flags]
        # llc refuses a second -O.
        level = [] if any(flag.startswith("-O") for flag in flags) else ["-O3"]
        return [self.bin / "llc", *level, *flags, source, "-o", output]


@dataclass(frozen=True)
class Compiler:
    """Both toolchains, by side, and the folder for one GPU's outputs."""

    frontend: Frontend
    toolchains: Mapping[str, Toolchain]
    folder: Path

    @property
    def gpu(self) -> Gpu:
        return self.frontend.gpu

    def output(self, side: str, name: str) -> Path:
        return self.folder / side / f"{name}.{'ptx' if self.gpu.is_nvidia else 'o'}"

    def program(self, side: str, name: str) -> Path:
        """Return the file to run, which `link_all` makes for AMDGPU."""
        output = self.output(side, name)
        return output if self.gpu.is_nvidia else output.with_suffix(".hsaco")

    def compile_all(self, inputs: Mapping[str, Path], repeat: int, results: GpuResults) -> Section:
        """Return the cost of each file that both sides compile. They take turns to go first."""
        names, costs = list(inputs), Section()

        def compile_one(index: int) -> None:
            name = names[index]

            def compile_side(side: str) -> Cost:
                return self.toolchains[side].compile(
                    inputs[name], self.gpu, self.output(side, name)
                )

            rounds = []
            for turn in range(index, index + repeat):
                order = SIDES[::-1] if turn % 2 else SIDES
                if not (pair := on_both_sides(name, compile_side, results, order)):
                    return
                rounds.append(pair)
            # Other work on the machine only ever adds time.
            costs.stock[name] = asdict(min(pair["stock"] for pair in rounds))
            costs.fork[name] = asdict(min(pair["fork"] for pair in rounds))

        indices = {name: index for index, name in enumerate(names)}
        for_each(f"{self.gpu.name}: compiling", indices, compile_one)
        return costs

    def count_all(self, names: Sequence[str], jobs: int, results: GpuResults) -> None:
        def count_one(name: str) -> dict[str, Table] | None:
            return on_both_sides(
                name, lambda side: count(self.output(side, name), self.frontend), results
            )

        counted = for_each(f"{self.gpu.name}: counting", {n: n for n in names}, count_one, jobs)
        for name, tables in counted.items():
            for side, table in (tables or {}).items():
                rows = results.code.stock if side == "stock" else results.code.fork
                rows.update({f"{name}:{kernel}": counts for kernel, counts in table.items()})

    def link_all(self, names: Sequence[str], jobs: int) -> None:
        def link(name: str) -> None:
            for side in SIDES:
                files: list[str | Path] = [self.output(side, name), "-o", self.program(side, name)]
                run([self.frontend.stock / "ld.lld", "-shared", *files])

        if not self.gpu.is_nvidia:
            for_each(f"{self.gpu.name}: linking", {name: name for name in names}, link, jobs)

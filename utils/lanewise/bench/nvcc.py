"""Comparing the fork with nvcc and stock clang, each from the same CUDA source."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from lanewise.bench import dependencies, kit, recipes
from lanewise.bench.frontend import SAME_HEADERS, write_source
from lanewise.bench.gpus import Gpu
from lanewise.bench.jobs import for_each
from lanewise.bench.launches import comments, source_launches
from lanewise.bench.metrics import Table
from lanewise.bench.sass_counts import count_ptx
from lanewise.bench.user_kernels import find_kernels
from lanewise.process import Error, run
from lanewise.threeway import Tolerance

KERNELS = Path(__file__).parent / "cuda"
LIBRARY_CALLS = Path(__file__).with_name(f"{kit.LIBRARY_CALLS}.cu")
METRICS = ("instructions", "memory_instructions", "registers")


def read_entry(name: str, source: Path) -> kit.Entry:
    checked, timed = (
        [each.flags for each in source_launches(source, label)] for label in ("LAUNCH", "TIMING")
    )
    tolerances = comments(source, "TOLERANCE").split()
    for text in tolerances:
        try:
            Tolerance.parse(text)
        except ValueError as error:
            raise Error(f"{source}: the tolerance {text!r} is not ARGUMENT:TYPE:ERROR") from error
    if any(flag.startswith("--arg=file:") for flags in (*checked, *timed) for flag in flags):
        raise Error(f"{source}: --nvcc takes no file: arguments")
    return kit.Entry(name, checked, timed or checked, tolerances)


def find_cuda_sources(options: Namespace) -> dict[str, Path]:
    found = find_kernels(options.folder or KERNELS, options.only)
    return {name: path for name, path in found.items() if path.suffix.lower() == ".cu"}


def compile_command(compiler: str, gpu: Gpu, options: Namespace) -> list[str | Path]:
    command: list[str | Path]
    if compiler == "nvcc":
        command = [options.cuda / "bin/nvcc", f"-arch={gpu.name}", "-x", "cu"]
    else:
        tools, flags = (
            (options.bin, options.llc_flags) if compiler == "fork" else (options.stock, ())
        )
        command = [tools / "clang++", "-x", "cuda", f"--offload-arch={gpu.name}"]
        command += [f"--cuda-path={options.cuda}", f"-I{options.cuda}/include/cccl", SAME_HEADERS]
        command += [f"-mllvm={flag}" for flag in flags]
    return [*command, "-O3", "-std=c++17", "-w", *options.source_flags]


def ptx_command(compiler: str, gpu: Gpu, options: Namespace) -> list[str | Path]:
    flags = ["-ptx"] if compiler == "nvcc" else ["-S", "--offload-device-only"]
    return [*compile_command(compiler, gpu, options), *flags]


@dataclass(frozen=True)
class Comparison:
    gpu: Gpu
    options: Namespace
    folder: Path

    def run(self, scratch: Path) -> tuple[list[str], list[str]]:
        """Return the report and the failures."""
        options = self.options
        dependencies.nvdisasm(options.cuda)
        sources = self._sources(scratch)
        entries = {name: read_entry(name, source) for name, source in sources.items()}

        def measure(name: str) -> dict[str, Table]:
            return {each: self._build(each, name, sources[name]) for each in kit.COMPILERS}

        def emulate(entry: kit.Entry) -> list[str]:
            launchers = {
                each: [options.bin / kit.RUNNER, kit.code(self.folder, each, entry.name, "ptx")]
                for each in kit.COMPILERS
            }
            return list(kit.disagreements(entry, launchers))

        counts = for_each(
            f"{self.gpu.name}: compiling", {n: n for n in sources}, measure, options.jobs
        )
        failures = for_each(f"{self.gpu.name}: emulating", entries, emulate, options.jobs)
        if options.keep and not options.folder and options.only.search(kit.LIBRARY_CALLS):
            compilers = {each: each for each in kit.COMPILERS}
            for_each(f"{self.gpu.name}: linking", compilers, self._link, options.jobs)
        if options.keep:
            kit.finish(self.folder, list(entries.values()), options.bin)
        return list(describe(self.gpu, counts)), [
            each for some in failures.values() for each in some
        ]

    def _sources(self, scratch: Path) -> dict[str, Path]:
        options = self.options
        sources = find_cuda_sources(options)
        for unit in () if options.folder else (*recipes.cub(self.gpu), *recipes.thrust(self.gpu)):
            if options.only.search(unit.name):
                sources[unit.name] = scratch / f"{unit.name}.cu"
                write_source(sources[unit.name], unit.text)
        if not sources:
            raise Error("nothing was measured: no CUDA file matches the options")
        return sources

    def _build(self, compiler: str, name: str, source: Path) -> Table:
        ptx = kit.code(self.folder, compiler, name, "ptx")
        ptx.parent.mkdir(parents=True, exist_ok=True)
        run([*ptx_command(compiler, self.gpu, self.options), source, "-o", ptx])
        return count_ptx(ptx, self.gpu, self.options.cuda, ptx.with_suffix(".cubin"))

    def _link(self, compiler: str) -> None:
        runtime = [f"-L{self.options.cuda}/lib64", "-lcudart_static"]
        program = self.folder / compiler / kit.LIBRARY_CALLS
        command = compile_command(compiler, self.gpu, self.options)
        run([*command, LIBRARY_CALLS, *runtime, "-o", program])


def totals(kernels: Table) -> list[float]:
    """A file's counts. The compilers mangle the names of library kernels differently."""
    return [
        (max if metric == "registers" else sum)([0.0, *(row[metric] for row in kernels.values())])
        for metric in METRICS
    ]


def describe(gpu: Gpu, counts: dict[str, dict[str, Table]]) -> Iterator[str]:
    rows = {
        name: [totals(tables[each]) for each in kit.COMPILERS] for name, tables in counts.items()
    }
    yield f"== {gpu.name}: static counts of SASS, as {' / '.join(kit.COMPILERS)} =="
    yield f"{'':<28}" + "".join(f"{metric:>24}" for metric in METRICS)
    for name, row in rows.items():
        cells = (" / ".join(f"{count:.0f}" for count in cell) for cell in zip(*row, strict=True))
        yield f"{name:<28}" + "".join(f"{cell:>24}" for cell in cells)
    for side in (1, 2):
        means = (
            geometric_mean(max(row[side][at], 1) / max(row[0][at], 1) for row in rows.values())
            for at in range(len(METRICS))
        )
        label = f"{kit.COMPILERS[side]} / nvcc, geometric mean"
        yield f"{label:<28}" + "".join(f"{mean:>24.3f}" for mean in means)
    yield ""

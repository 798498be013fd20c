"""The whole benchmark for one GPU."""

from argparse import Namespace
from dataclasses import dataclass, field
from pathlib import Path

from lanewise.bench import dependencies
from lanewise.bench.changes import find_changes
from lanewise.bench.compilation import Compiler, Toolchain
from lanewise.bench.corpus import build_corpus
from lanewise.bench.emulation import Emulator, name_jobs
from lanewise.bench.frontend import Frontend
from lanewise.bench.gpus import Gpu
from lanewise.bench.jobs import for_each
from lanewise.bench.launches import Launch, corpus_launches, source_launches
from lanewise.bench.recipes import corpus_units
from lanewise.bench.results import GpuResults
from lanewise.bench.user_kernels import find_kernels, prepare_kernels
from lanewise.bench.workloads import compile_workload, find_workloads

SKIPPED_NAMES_SHOWN = 5


@dataclass
class Inputs:
    """IR files, and the launches of those that have any, by name."""

    files: dict[str, Path] = field(default_factory=dict)
    launches: dict[str, list[Launch]] = field(default_factory=dict)


class Benchmark:
    def __init__(self, gpu: Gpu, options: Namespace, scratch: Path) -> None:
        self.gpu = gpu
        self.options = options
        self.scratch = scratch
        self.results = GpuResults()
        self.frontend = Frontend(gpu, options.stock, options.bin, options.cuda)
        toolchains = {
            "stock": Toolchain(options.stock, (), options.opt),
            "fork": Toolchain(options.bin, options.llc_flags, options.opt),
        }
        self.compiler = Compiler(self.frontend, toolchains, (options.keep or scratch) / gpu.name)
        self.lacks_toolkit = gpu.is_nvidia and not dependencies.has_cuda_toolkit(options.cuda)

    def run(self) -> GpuResults:
        options, results = self.options, self.results
        kernels = self._user_kernels() if options.folder else self._corpus()
        costs = self.compiler.compile_all(kernels.files, options.repeat, results)
        compiled = list(costs.stock)
        if "static" in options.parts:
            results.compile = costs
            self._count(compiled)
        if options.html:
            self._find_changes({name: kernels.files[name] for name in compiled})

        emulator = Emulator(self.compiler, options.bin / "llvm-gpu-run")
        launches = {name: kernels.launches[name] for name in compiled if kernels.launches[name]}
        if "coverage" in options.parts and compiled:
            self.compiler.link_all(compiled, options.jobs)
            results.coverage = emulator.measure_coverage(compiled)
        elif "emulated" in options.parts:
            self.compiler.link_all(list(launches), options.jobs)
        if "emulated" in options.parts:
            workloads = {} if options.folder else name_jobs(self._compile_workloads())
            emulator.compare_all(workloads | name_jobs(launches), options.jobs, results)
            results.speed = emulator.measure_speed(workloads, results.emulated.fork)
        return results

    def _count(self, names: list[str]) -> None:
        if names and self.lacks_toolkit:
            self._skip_for_toolkit("static counts, which need ptxas")
        elif names:
            if self.gpu.is_nvidia:
                # The download happens here, before the jobs could race for it.
                dependencies.nvdisasm(self.options.cuda)
            self.compiler.count_all(names, self.options.jobs, self.results)

    def _find_changes(self, files: dict[str, Path]) -> None:
        found = for_each(
            f"{self.gpu.name}: comparing assembly",
            {name: name for name in files},
            lambda name: find_changes(self.compiler, name, files[name]),
            self.options.jobs,
        )
        for changes in found.values():
            self.results.changes |= changes

    def _corpus(self) -> Inputs:
        if self.lacks_toolkit:
            self._skip_for_toolkit("the corpus, which needs libdevice, CUB and ptxas")
            return Inputs()
        units = corpus_units(self.gpu, self.options.only)
        launches = {unit.name: corpus_launches(unit.name) for unit in units}
        if self.options.parts == {"emulated"}:
            units = [unit for unit in units if launches[unit.name]]
        return Inputs(build_corpus(self.frontend, units, self.options.jobs), launches)

    def _user_kernels(self) -> Inputs:
        options = self.options
        found = find_kernels(options.folder, options.only)
        launches = {
            name: [] if path.suffix.lower() == ".bc" else source_launches(path)
            for name, path in found.items()
        }
        if self.lacks_toolkit:
            sources = [
                name for name, path in found.items() if path.suffix.lower() in (".cl", ".cu")
            ]
            if sources:
                self._skip_for_toolkit(listed(sources))
            found = {name: path for name, path in found.items() if name not in sources}
        files = prepare_kernels(
            self.frontend, found, options.source_flags, self.scratch, options.jobs
        )
        if others := [name for name in found if name not in files]:
            self.results.skipped.append(f"{listed(others)}: written for other GPUs")
        return Inputs(files, launches)

    def _compile_workloads(self) -> dict[str, list[Launch]]:
        sources = find_workloads(self.options.only)

        def to_ir(source: Path) -> Path:
            output = self.scratch / f"{source.stem}.ll"
            compile_workload(source, self.gpu, self.options.stock, output)
            return output

        files = for_each(f"{self.gpu.name}: reading workloads", sources, to_ir, self.options.jobs)
        compiled = list(self.compiler.compile_all(files, 1, self.results).stock)
        self.compiler.link_all(compiled, self.options.jobs)
        return {name: source_launches(sources[name]) for name in compiled}

    def _skip_for_toolkit(self, what: str) -> None:
        reason = f"no CUDA toolkit in {self.options.cuda} (see --cuda)"
        self.results.skipped.append(f"{what}: {reason}")


def listed(names: list[str]) -> str:
    more = len(names) - SKIPPED_NAMES_SHOWN
    return ", ".join(names[:SKIPPED_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")

"""Compile time beyond llc on the corpus: its growth, from source, and on several cores."""

import os
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lanewise.bench import kit, shapes
from lanewise.bench.compilation import Toolchain
from lanewise.bench.corpus import build_corpus
from lanewise.bench.frontend import Frontend, Unit
from lanewise.bench.gpus import Gpu
from lanewise.bench.jobs import for_each
from lanewise.bench.nvcc import find_cuda_sources, ptx_command
from lanewise.bench.recipes import corpus_units
from lanewise.bench.timing import Cost, timed
from lanewise.process import Error, run

GROWTH = 10
MANY_KERNELS = 8


def row(name: str, cells: Sequence[float | str]) -> str:
    texts = (cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells)
    return f"{name:<28}" + "".join(f"{text:>14}" for text in texts)


@dataclass(frozen=True)
class Speed:
    gpu: Gpu
    options: Namespace
    folder: Path

    def run(self, part: str) -> list[str]:
        parts = {
            "growth": self._growth,
            "sources": self._sources,
            "nvcc": self._nvcc,
            "jobs": self._jobs,
        }
        title, heading, *rows = parts[part]()
        if not rows:
            raise Error(f"nothing was measured: no input of --speed={part} matches the options")
        return [f"== {self.gpu.name}: {title} ==", heading, *rows, ""]

    @property
    def _frontend(self) -> Frontend:
        return Frontend(self.gpu, self.options.stock, self.options.bin, self.options.cuda)

    def _fastest(self, work: Callable[[], Cost]) -> Cost:
        return min(work() for _ in range(self.options.repeat))

    def _llc(self, toolchain: Toolchain, source: Path) -> Cost:
        return self._fastest(lambda: toolchain.compile(source, self.gpu, self.folder / "out"))

    def _growth(self) -> Iterator[str]:
        stock, fork = (
            Toolchain(self.options.stock),
            Toolchain(self.options.bin, self.options.llc_flags),
        )
        source = self.folder / "shape.ll"

        def measure(name: str) -> str:
            def write(scale: int) -> Path:
                size = shapes.SHAPES[name][1] * scale
                lines = shapes.module(name, size, shapes.TARGETS[self.gpu.architecture])
                source.write_text("\n".join(lines))
                return source

            theirs, small = self._llc(stock, write(1)), self._llc(fork, source)
            large = self._llc(fork, write(GROWTH))
            seconds = [theirs.cpu_seconds, small.cpu_seconds, large.cpu_seconds]
            return row(
                name, [*seconds, seconds[2] / seconds[1], large.peak_bytes / small.peak_bytes]
            )

        yield f"CPU seconds of llc at N and {GROWTH} N"
        yield row("", ["stock, N", "fork, N", f"fork, {GROWTH} N", "time grows", "memory grows"])
        names = [name for name in shapes.SHAPES if self.options.only.search(name)]
        if self.gpu.name not in ("gfx942", "gfx950"):
            names = [name for name in names if name != "mfma_gemm"]
        yield from for_each(f"{self.gpu.name}: timing", {n: n for n in names}, measure).values()

    def _sources(self) -> Iterator[str]:
        frontend, options = self._frontend, self.options

        def measure(unit: Unit) -> list[float]:
            flags = frontend.prepare(unit, self.folder)
            kind = "-S" if self.gpu.is_nvidia else "-c"
            unoptimized = ["-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", "module.bc"]
            run([options.bin / "clang", *flags, *unoptimized], cwd=self.folder)
            steps = (["clang", *flags, kind], ["opt", "-O3", f"-mcpu={self.gpu.name}", "module.bc"])
            return [
                self._time([tools / tool, *arguments, "-o", "out"])
                for tool, *arguments in steps
                for tools in (options.stock, options.bin)
            ]

        yield "CPU seconds from source, at -O3"
        yield row("", ["stock clang", "fork clang", "speed", "stock opt", "fork opt", "speed"])
        # A source of which the corpus keeps one kernel takes minutes when whole. On NVPTX,
        # stock crashes on half of darktable.
        units = {
            unit.name: unit
            for unit in corpus_units(self.gpu, options.only)
            if not unit.keep and not (self.gpu.is_nvidia and unit.name.startswith("darktable"))
        }
        seconds = for_each(f"{self.gpu.name}: timing", units, measure)
        projects = {name.partition("-")[0] for name in seconds}
        for project in [*sorted(projects), ""] if projects else ():
            chosen = (each for name, each in seconds.items() if name.startswith(project))
            clang, our_clang, opt, our_opt = map(sum, zip(*chosen, strict=True))
            cells = [clang, our_clang, clang / our_clang, opt, our_opt, opt / our_opt]
            yield row(project or "total", cells)

    def _time(self, command: list[str | Path]) -> float:
        return self._fastest(lambda: timed(command, self.folder)).cpu_seconds

    def _nvcc(self) -> Iterator[str]:
        options = self.options

        def measure(source: Path) -> list[float]:
            ptxas = [options.cuda / "bin/ptxas", f"-arch={self.gpu.name}", "out.ptx", "-o", "out"]
            return [
                self._time(
                    [*ptx_command(each, self.gpu, options), source.absolute(), "-o", "out.ptx"]
                )
                + self._time(ptxas)
                for each in kit.COMPILERS
            ]

        yield "CPU seconds from CUDA source to a cubin"
        yield row("", ["nvcc", "stock", "fork", "stock / nvcc", "fork / nvcc"])
        sources = find_cuda_sources(options)
        if seconds := for_each(f"{self.gpu.name}: timing", sources, measure):
            nvcc, stock, fork = map(sum, zip(*seconds.values(), strict=True))
            yield row("total", [nvcc, stock, fork, stock / nvcc, fork / nvcc])

    def _jobs(self) -> Iterator[str]:
        options, cores = self.options, len(os.sched_getaffinity(0))
        fork = Toolchain(options.bin, options.llc_flags)

        def elapsed(source: Path, jobs: int) -> float:
            toolchain = replace(fork, llc_flags=(*fork.llc_flags, f"-lanewise-jobs={jobs}"))
            command = toolchain.llc_command(source, self.gpu, self.folder / f"{jobs}.out")
            start = time.perf_counter()
            run(command)
            return time.perf_counter() - start

        def measure(source: Path) -> list[float]:
            times = [min(elapsed(source, n) for _ in range(options.repeat)) for n in (1, cores)]
            if len({(self.folder / f"{n}.out").read_bytes() for n in (1, cores)}) > 1:
                raise Error("the output depends on the number of jobs")
            return times

        def count_kernels(source: Path) -> int:
            return len(
                run(
                    [options.stock / "llvm-nm", "--defined-only", "--extern-only", source]
                ).splitlines()
            )

        yield f"elapsed seconds of llc, on files of {MANY_KERNELS} kernels or more"
        yield row("", ["1 job", f"{cores} jobs", "speed"])
        files = build_corpus(self._frontend, corpus_units(self.gpu, options.only), options.jobs)
        files = {name: file for name, file in files.items() if count_kernels(file) >= MANY_KERNELS}
        if seconds := for_each(f"{self.gpu.name}: timing", files, measure):
            seconds["total"] = list(map(sum, zip(*seconds.values(), strict=True)))
            # Where two files use one name, the later definition is kept.
            first, *others = files.values()
            linked = self.folder / "linked.bc"
            overrides = [f"--override={file}" for file in others]
            run([options.stock / "llvm-link", first, *overrides, "-o", linked])
            seconds[f"linked: {count_kernels(linked)} kernels"] = measure(linked)
            yield from (row(name, [one, many, one / many]) for name, (one, many) in seconds.items())

"""The utils/bench command."""

import json
import tempfile
from argparse import Namespace
from pathlib import Path

from lanewise import toolchain
from lanewise.bench.benchmark import Benchmark
from lanewise.bench.dependencies import install_stock
from lanewise.bench.frontend import version
from lanewise.bench.gpus import DEFAULT_GPUS, GPUS
from lanewise.bench.nvcc import Comparison
from lanewise.bench.options import parse_options
from lanewise.bench.page import render
from lanewise.bench.report import describe
from lanewise.bench.results import FORMAT, GpuResults
from lanewise.bench.speed import Speed
from lanewise.paths import BIN, STOCK_BIN
from lanewise.process import Error, run


def check_paths(options: Namespace) -> None:
    """Refuse now what would otherwise fail after minutes of work."""
    if options.folder and not options.folder.is_dir():
        raise Error(f"{options.folder} is not a folder")
    for file in (options.json, options.html):
        if file and (file.is_dir() or not file.parent.is_dir()):
            raise Error(f"cannot write {file}")
    if options.keep and options.folder and options.keep.is_relative_to(options.folder.absolute()):
        raise Error("--keep must be outside the folder of kernels")
    if options.needs_nvcc and not (options.cuda / "bin/nvcc").is_file():
        raise Error(f"{options.cuda} has no bin/nvcc (see --cuda)")


def set_up_tools(options: Namespace) -> None:
    if options.stock == STOCK_BIN:
        install_stock()
    if not options.bin:
        # Building every time keeps stale tools from being measured.
        toolchain.build()
        options.bin = BIN
    for folder in (options.stock, options.bin):
        if not (folder / "llc").is_file():
            raise Error(f"{folder} has no llc")
    if options.llc_flags:
        # An empty module shows a mistyped flag before every file fails on it.
        run([options.bin / "llc", "-mtriple=amdgcn", *options.llc_flags])
    if options.parts != {"static"} and not (options.bin / "llvm-gpu-run").is_file():
        raise Error(f"{options.bin} has no llvm-gpu-run; --part=static does without it")


def settings(options: Namespace) -> dict[str, object]:
    return {
        "format": FORMAT,
        "stock": version(options.stock / "llc"),
        "fork": version(options.bin / "llc"),
        "llc_flags": options.llc_flags,
        "opt": options.opt,
        "repeat": options.repeat,
    }


def compare_with_nvcc(options: Namespace) -> int:
    report, failures = [], []
    for name in dict.fromkeys(options.gpu or ["sm_90"]):
        with tempfile.TemporaryDirectory(prefix="lanewise-bench-") as scratch:
            folder = (options.keep or Path(scratch)) / name
            lines, failed = Comparison(GPUS[name], options, folder).run(Path(scratch))
        report += lines
        failures += [f"FAILED: {name}: {each}" for each in failed]
    print(*report, *failures, sep="\n")
    return int(bool(failures))


def measure_speed(options: Namespace) -> int:
    report = []
    for name in dict.fromkeys(options.gpu or (["sm_90"] if options.needs_nvcc else DEFAULT_GPUS)):
        for part in dict.fromkeys(options.speed):
            with tempfile.TemporaryDirectory(prefix="lanewise-bench-") as scratch:
                report += Speed(GPUS[name], options, Path(scratch)).run(part)
    print(*report, sep="\n")
    return 0


def main() -> int:
    options = parse_options()
    check_paths(options)
    set_up_tools(options)
    if options.nvcc:
        return compare_with_nvcc(options)
    if options.speed:
        return measure_speed(options)
    results: dict[str, GpuResults] = {}
    for name in dict.fromkeys(options.gpu or DEFAULT_GPUS):
        with tempfile.TemporaryDirectory(prefix="lanewise-bench-") as scratch:
            results[name] = Benchmark(GPUS[name], options, Path(scratch)).run()

    failed = any(result.failures for result in results.values())
    if not (failed or any(result.has_measurements for result in results.values())):
        notes = [f"\n{name}: {note}" for name in results for note in results[name].skipped]
        raise Error("nothing was measured" + ("".join(notes) or ": no kernel matches the options"))
    if options.json:
        gpus = {name: result.to_json() for name, result in results.items()}
        options.json.write_text(json.dumps(settings(options) | {"gpus": gpus}, indent=1) + "\n")
    if options.html:
        versions = "{fork}, beside {stock}".format_map(settings(options))
        options.html.write_text(render(versions, results), encoding="utf-8")
    for name, result in results.items():
        print(*describe(name, result), sep="\n")
    return int(failed)

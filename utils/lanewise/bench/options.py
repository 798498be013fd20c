"""The command line."""

import argparse
import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path

from lanewise.bench.gpus import DEFAULT_GPUS, GPUS
from lanewise.paths import CUDA, STOCK_BIN

SPEEDS = ("growth", "sources", "nvcc", "jobs")
PARTS = ("static", "emulated", "coverage")
MAX_REPEAT = 100
MAX_JOBS = 1024


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"{text!r} is no regular expression: {error}") from error


def words(text: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r}: {error}") from error


def count_up_to(limit: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= limit):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {limit}")
        return int(text)

    return count


def absolute(text: str) -> Path:
    return Path(text).absolute()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Compile the same kernels with stock LLVM and with the fork, and compare.",
        epilog="docs/benchmarks.md defines each metric.",
    )
    inputs = parser.add_argument_group("what to measure").add_argument
    inputs("folder", nargs="?", type=Path, help="your own .ll, .bc, .cl, .hip and .cu files")
    inputs(
        "--gpu",
        action="append",
        choices=GPUS,
        metavar="GPU",
        help=f"repeatable; any of {', '.join(GPUS)} (default: {', '.join(DEFAULT_GPUS)})",
    )
    inputs("--only", type=pattern, default="", metavar="REGEX", help="files whose names match")
    inputs("--part", action="append", choices=PARTS, help="repeatable (default: all)")
    inputs("--nvcc", action="store_true", help="compare CUDA sources with nvcc's code instead")
    inputs("--speed", action="append", choices=SPEEDS, help="repeatable: time this instead")
    inputs("--source-flags", type=words, default=(), metavar="FLAGS", help="for your own sources")

    tools = parser.add_argument_group("with what").add_argument
    tools("--bin", type=absolute, metavar="DIR", help="the fork's tools (default: build them)")
    tools("--stock", type=absolute, default=STOCK_BIN, metavar="DIR", help="default: %(default)s")
    tools(
        "--cuda",
        type=absolute,
        default=CUDA,
        metavar="DIR",
        help="the CUDA toolkit (default: %(default)s)",
    )
    tools(
        "--llc-flags",
        type=words,
        default=(),
        metavar="FLAGS",
        help="for the fork's llc alone, as in --llc-flags=-lanewise-disable=all",
    )
    tools("--opt", action="store_true", help="run each side's opt -O3, untimed, before its llc")

    output = parser.add_argument_group("how").add_argument
    output(
        "--repeat",
        type=count_up_to(MAX_REPEAT),
        default=1,
        metavar="N",
        help="compile each file N times and keep the fastest",
    )
    output(
        "--jobs",
        type=count_up_to(MAX_JOBS),
        default=os.cpu_count(),
        metavar="N",
        help="processes at a time, for the steps that are not timed (default: %(default)s)",
    )
    output("--json", type=absolute, metavar="FILE", help="also write every number to this file")
    output("--html", type=absolute, metavar="FILE", help="also write a page about each kernel")
    output("--keep", type=absolute, metavar="DIR", help="leave both sides' code in this folder")
    options = parser.parse_args()
    options.parts = set(options.part or PARTS)
    if options.source_flags and not options.folder:
        parser.error("--source-flags needs a folder of your own kernels")
    if options.nvcc and (options.part or options.json or options.opt or options.repeat > 1):
        parser.error("--nvcc takes none of --part, --json, --opt and --repeat")
    if options.speed and (options.part or options.json or options.opt or options.nvcc):
        parser.error("--speed takes none of --part, --json, --opt and --nvcc")
    if options.html and (options.nvcc or options.speed or "static" not in options.parts):
        parser.error("--html needs the static part, and takes neither --nvcc nor --speed")
    if options.folder and set(options.speed or ()) - {"nvcc"}:
        parser.error("of the kinds of --speed, only nvcc takes a folder")
    options.needs_nvcc = options.nvcc or "nvcc" in (options.speed or ())
    if options.needs_nvcc and not all(GPUS[name].is_nvidia for name in options.gpu or ()):
        parser.error("nvcc needs an NVIDIA GPU")
    return options

"""A folder with three compilers' code for the same kernels, and running what it holds.

The folder also holds this package as a program, so a machine with a GPU needs nothing else.
"""

import json
import os
import shutil
import sys
import zipapp
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import geometric_mean

from lanewise.bench.launches import Launch
from lanewise.paths import ROOT
from lanewise.process import Error, exit_with, run
from lanewise.threeway import Outcome, Tolerance, judge

COMPILERS = ("nvcc", "stock", "fork")
MANIFEST = "launches.json"
RUNNER = "llvm-gpu-run"
PROGRAM = "time-kernels"
LIBRARY_CALLS = "library-calls"
# A name, and each compiler's nanoseconds.
Timing = tuple[str, list[float]]


@dataclass(frozen=True)
class Entry:
    """A source's small launches, whose results are compared, and its large ones, to time."""

    name: str
    checked: Sequence[Sequence[str]]
    timed: Sequence[Sequence[str]]
    tolerances: Sequence[str]


def code(folder: Path, compiler: str, name: str, suffix: str) -> Path:
    return folder / compiler / f"{name}.{suffix}"


def disagreements(entry: Entry, launchers: Mapping[str, Sequence[str | Path]]) -> Iterator[str]:
    """Run each checked launch with each command, and compare the results with the first's."""
    tolerances = dict(map(Tolerance.parse, entry.tolerances))
    for flags in entry.checked:
        prints = Launch(tuple(flags), Path()).print_flags
        outcomes = {
            label: Outcome(run([*command, *flags, *prints]).splitlines())
            for label, command in launchers.items()
        }
        first, *others = outcomes
        for label in others:
            judgement = judge(outcomes[first], outcomes[label], prints, tolerances)
            if judgement.is_failure:
                yield f"{entry.name}: {label} differs from {first}: {judgement.detail}"


def finish(folder: Path, entries: Sequence[Entry], tools: Path) -> None:
    """Add the launches and the programs to a folder that has the code."""
    (folder / MANIFEST).write_text(json.dumps([asdict(entry) for entry in entries], indent=1))
    shutil.copy(tools / RUNNER, folder)
    # The one library of the runner that a plain system lacks.
    shutil.copy("/usr/lib/x86_64-linux-gnu/libmimalloc.so.2", folder)
    zipapp.create_archive(
        ROOT / "utils",
        folder / PROGRAM,
        interpreter="/usr/bin/env python3",
        main=f"{__name__}:start",
        filter=lambda path: path.suffix == ".py",
    )


def _time_kernels(folder: Path, failures: list[str]) -> Iterator[Timing]:
    for entry in (Entry(**fields) for fields in json.loads((folder / MANIFEST).read_text())):
        on_gpu: dict[str, list[str | Path]] = {
            compiler: [folder / RUNNER, "--hardware", code(folder, compiler, entry.name, "cubin")]
            for compiler in COMPILERS
        }
        emulated: list[str | Path] = [folder / RUNNER, code(folder, "fork", entry.name, "ptx")]
        failures += disagreements(entry, on_gpu | {"the emulator": emulated})
        for flags in entry.timed:
            outputs = (run([*command, *flags, "--stats"]) for command in on_gpu.values())
            times = [json.loads(output)["nanoseconds"] for output in outputs]
            yield f"{entry.name}:{Launch(tuple(flags), folder).kernel}", times


def _time_library_calls(folder: Path, failures: list[str]) -> Iterator[Timing]:
    programs = [folder / compiler / LIBRARY_CALLS for compiler in COMPILERS]
    outputs = (run([program]).splitlines() for program in programs if program.exists())
    for lines in zip(*outputs, strict=True):
        names, times, hashes = zip(*map(str.split, lines), strict=True)
        if len(set(hashes)) > 1:
            failures.append(f"{names[0]}: the results' hashes are {', '.join(hashes)}")
        yield names[0], [float(time) for time in times]


def time_on_hardware() -> int:
    folder = Path(sys.argv[0]).resolve().parent
    libraries = [str(folder), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(libraries)
    failures: list[str] = []
    print(f"{'Microseconds on the GPU':<40}" + "".join(f"{name:>10}" for name in COMPILERS))
    for measure in (_time_kernels, _time_library_calls):
        ratios = []
        for label, times in measure(folder, failures):
            ratios.append([times[-1] / time for time in times])
            print(f"{label:<40}" + "".join(f"{time / 1000:>10.1f}" for time in times))
        if ratios:
            means = (f"{geometric_mean(column):>10.3f}" for column in zip(*ratios, strict=True))
            print(f"{'The fork over each, geometric mean':<40}{''.join(means)}")
    if failures:
        raise Error("\n".join(failures))
    return 0


def start() -> None:
    exit_with(time_on_hardware)

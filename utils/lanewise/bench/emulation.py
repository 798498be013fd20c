"""Running both sides' code in llvm-gpu-run, and measuring the emulator itself."""

import json
import re
import shlex
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lanewise.bench.compilation import Compiler, on_both_sides
from lanewise.bench.gpus import divide_up
from lanewise.bench.jobs import for_each
from lanewise.bench.launches import Launch
from lanewise.bench.metrics import Counts
from lanewise.bench.results import Coverage, GpuResults, Speed
from lanewise.bench.timing import timed
from lanewise.process import Command, Error, run
from lanewise.threeway import Outcome, judge

MEMORY_CLASSES = ("scalar_memory", "global_memory", "private_memory", "shared_memory")
# Enough work for each process that its start is a small part of the time.
LANE_OPERATIONS_PER_TIMING = 10_000_000


@dataclass(frozen=True)
class Job:
    """One launch of a kernel in a file that both sides have compiled."""

    file: str
    launch: Launch


@dataclass(frozen=True)
class Execution:
    outcome: Outcome
    counts: Counts


def name_jobs(launches: Mapping[str, Sequence[Launch]]) -> dict[str, Job]:
    jobs = {}
    for file, of_file in launches.items():
        for number, launch in enumerate(of_file, start=1):
            name = f"{file}:{launch.kernel}"
            jobs[f"{name}#{number}" if name in jobs else name] = Job(file, launch)
    return jobs


def _read_statistics(text: str) -> Counts:
    statistics = json.loads(text)
    classes = statistics["classes"]
    copied = ("memory_transactions", "bank_conflicts", "lane_operations", "cycles", "stall_cycles")
    return {
        "instructions": statistics["instructions"] - classes["wait"] - classes["hint"],
        "waits": classes["wait"],
        "hints": classes["hint"],
        "memory_instructions": sum(classes[name] for name in MEMORY_CLASSES),
        **{name: statistics[name] for name in copied},
    }


def execute(emulator: Path, program: Path, launch: Launch) -> Execution:
    prints = launch.print_flags
    command: Command = [emulator, program, *launch.flags, *prints, "--stats"]
    *printed, statistics = run(command, cwd=launch.folder).splitlines()
    return Execution(Outcome(printed[len(printed) - len(prints) :]), _read_statistics(statistics))


@dataclass(frozen=True)
class Emulator:
    compiler: Compiler
    tool: Path

    def compare_all(self, jobs: Mapping[str, Job], processes: int, results: GpuResults) -> None:
        """Record the counts of each launch for which both sides give the same output."""

        def run_both(name: str) -> dict[str, Execution] | None:
            def run_side(side: str) -> Execution:
                program = self.compiler.program(side, jobs[name].file)
                return execute(self.tool, program, jobs[name].launch)

            return on_both_sides(name, run_side, results)

        names = {name: name for name in jobs}
        activity = f"{self.compiler.gpu.name}: emulating"
        for name, pair in for_each(activity, names, run_both, processes).items():
            if not pair:
                continue
            stock, fork = pair["stock"], pair["fork"]
            judgement = judge(stock.outcome, fork.outcome, jobs[name].launch.print_flags)
            if judgement.is_failure:
                results.failures.append(
                    f"{name}: the fork's output is not stock's: {judgement.detail}"
                )
            else:
                results.emulated.stock[name] = stock.counts
                results.emulated.fork[name] = fork.counts

    def measure_speed(self, jobs: Mapping[str, Job], emulated: Mapping[str, Counts]) -> Speed:
        """Time the fork's code, each launch repeated in one process, with no output."""
        speed = Speed()

        def time_one(name: str) -> None:
            operations = int(emulated[name]["lane_operations"])
            repeat = divide_up(LANE_OPERATIONS_PER_TIMING, operations)
            with tempfile.NamedTemporaryFile("w") as launches:
                launches.write(f"{shlex.join(jobs[name].launch.flags)}\n" * repeat)
                launches.flush()
                program = self.compiler.program("fork", jobs[name].file)
                cost = timed(
                    [self.tool, program, f"--launches={launches.name}"], jobs[name].launch.folder
                )
            speed.lane_operations += repeat * operations
            speed.cpu_seconds += cost.cpu_seconds

        names = {name: name for name in jobs if name in emulated}
        for_each(f"{self.compiler.gpu.name}: timing the emulator", names, time_one)
        return speed

    def measure_coverage(self, files: Sequence[str]) -> Coverage:
        """Count the instructions of the fork's code that the emulator has and lacks."""
        programs = [self.compiler.program("fork", file) for file in files]
        report = run([self.tool, "--coverage", *programs])
        implemented = re.search(r"^implemented: (\d+)$", report, re.MULTILINE)
        if not implemented:
            raise Error(f"cannot read the coverage that {self.tool} printed")
        lacking = re.findall(r"^  (\d+) (.+)$", report, re.MULTILINE)
        missing = {mnemonic: int(count) for count, mnemonic in lacking}
        return Coverage(int(implemented[1]), int(implemented[1]) + sum(missing.values()), missing)

"""Runs a kernel three ways: its IR on the host, and stock's code and ours in the emulator."""

import enum
import math
import os
import re
import resource
import signal
import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from subprocess import PIPE, Popen

from lanewise.process import Command, Error, run

# llvm-gpu-run exits with these after a kernel faults, needs what it lacks, or runs too long.
_FAULT_STATUSES = (2, 3, 4)
# The flags of llvm-gpu-run for one launch.
Launch = Sequence[str]


@dataclass(frozen=True)
class Target:
    gpu: str
    wave_size: int

    @staticmethod
    def parse(name: str) -> "Target":
        """Read a name such as gfx942, sm_90, or gfx1100-w64 for a chip's other wave size."""
        match = re.fullmatch(r"(gfx9[0-9a-f]{2})|(sm_\d+[af]?)|(gfx1[0-9a-f]{3})(-w64)?", name)
        if not match:
            raise Error(f"unknown GPU '{name}'; names look like gfx942, gfx1100-w64 and sm_90")
        return Target(name.removesuffix("-w64"), 64 if match[1] or match[4] else 32)

    @property
    def is_amd(self) -> bool:
        return self.gpu.startswith("gfx")

    @property
    def _has_wider_waves(self) -> bool:
        return self.gpu.startswith("gfx1") and self.wave_size == 64

    def __str__(self) -> str:
        return self.gpu + "-w64" * self._has_wider_waves

    @property
    def triple(self) -> str:
        return "amdgcn-amd-amdhsa" if self.is_amd else "nvptx64-nvidia-cuda"

    def flags(self) -> list[str]:
        features = ["-mattr=+wavefrontsize64"] * self._has_wider_waves
        return [f"-mtriple={self.triple}", f"-mcpu={self.gpu}", *features]


@dataclass(frozen=True)
class Configuration:
    """How to compile."""

    target: Target
    level: int = 2
    global_isel: bool = False
    # Whether opt runs first, at the same level.
    middle_end: bool = False
    extra_flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        words = [str(self.target), f"-O{self.level}"]
        return " ".join(words + ["GlobalISel"] * self.global_isel + ["opt"] * self.middle_end)

    def llc_flags(self) -> list[str]:
        # Mode 2 falls back to SelectionDAG with a warning, which tells a gap from a crash.
        selector = ["-global-isel", "-global-isel-abort=2"] * self.global_isel
        return [*self.target.flags(), f"-O{self.level}", *selector, *self.extra_flags]


@dataclass(frozen=True)
class Compiler:
    """A folder with llc, opt and ld.lld, and the named optimizations to turn off."""

    name: str
    folder: Path
    disabled: tuple[str, ...] = ()

    def command(self, tool: str) -> list[str | Path]:
        switch = [f"-lanewise-disable={','.join(self.disabled)}"] if self.disabled else []
        return [self.folder / tool, *switch]

    def optimizations(self) -> list[str]:
        listing = run([self.folder / "llc", "-lanewise-list-optimizations"])
        return [line.split()[0] for line in listing.splitlines() if line.strip()]


class Verdict(enum.Enum):
    AGREES = "agrees"
    WRONG = "wrong value"
    FAULT = "fault"
    CRASH = "does not compile"
    # The emulator lacks an instruction, so nothing is known about the code.
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Outcome:
    """One launch's printed buffers, each a line of words, or why there are none."""

    buffers: Sequence[str] = ()
    problem: Verdict | None = None
    message: str = ""
    fell_back: bool = False


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    detail: str = ""
    # For each wrong element: the argument, and the offset of its first wrong byte.
    places: Sequence[tuple[int, int]] = ()

    @property
    def is_failure(self) -> bool:
        return self.verdict not in (Verdict.AGREES, Verdict.UNCHECKED)

    def __str__(self) -> str:
        return self.verdict.value + (f": {self.detail}" if self.detail else "")


class ToolFailure(Error):
    """A tool rejected a whole file, or crashed on it."""

    def __init__(self, tool: str, output: str) -> None:
        self.tool, self.output = tool, output
        super().__init__(tool, output)

    def __str__(self) -> str:
        return f"{self.tool}: {_cause(self.output)}"


def _cause(output: str) -> str:
    """The line of a tool's output that says what went wrong."""
    output = re.sub(r"(?m)^warning: .*\n|<unknown>:0:0: in function .*\): ", "", output).strip()
    # The IR verifier gives its reason first, before a fatal error that is always the same.
    patterns = (
        r"\*\*\* Bad machine code.*|Assertion `.*|UNREACHABLE executed.*",
        r".*(?:error|ERROR): (?!Broken function).*",
    )
    for pattern in patterns:
        if match := re.search(pattern, output):
            return match[0][:300]
    passes = re.findall(r"Running pass .*", output)
    crashed = passes and "Broken function" not in output
    return str(passes[-1]) if crashed else output.partition("\n")[0][:300]


def _launch_line(launch: Launch) -> str:
    if any("\n" in flag for flag in launch):
        raise Error("a launch flag cannot hold a line break")
    return " ".join(re.sub(r"""[\s'"\\]""", r"\\\g<0>", flag) for flag in launch) + "\n"


def printed(launch: Launch) -> list[int]:
    """The arguments whose buffers the launch prints."""
    numbers = [flag.partition("=")[2] for flag in launch if flag.startswith("--print=")]
    if not all(number.isdecimal() for number in numbers):
        raise Error("--print takes the number of an argument")
    return [int(number) for number in numbers]


def _kernel(launch: Launch) -> str:
    return "".join(flag.partition("=")[2] for flag in launch if flag.startswith("--kernel="))


@dataclass(frozen=True)
class Runner:
    """Compiles and runs modules. Each launch prints at least one buffer, with --print=N."""

    emulator: Path
    # For temporary files.
    scratch: Path
    # What the launches' file: arguments are relative to.
    inputs: Path | None = None
    # For each process. Some kernels send a compiler into an endless loop that eats memory.
    cpu_limit_s: int = 120
    # Whether compiled code runs on an NVIDIA GPU.
    on_hardware: bool = False

    def reference(
        self, module: Path, target: Target, launches: Sequence[Launch], *, strict: bool
    ) -> list[Outcome]:
        """Interpret the IR. With `strict`, a result that the IR leaves open is a fault."""
        settings = {
            "LLVM_GPU_RUN_STRICT": str(int(strict)),
            "LLVM_GPU_RUN_WAVE_SIZE": str(target.wave_size),
        }
        return self._launch(module, launches, [], settings)

    def compiled(
        self, module: Path, compiler: Compiler, how: Configuration, launches: Sequence[Launch]
    ) -> list[Outcome]:
        """Compile the module and run the code. Raises ToolFailure."""
        program, warnings = self.compile(module, compiler, how)
        # A generated kernel's helpers have its name before a dot. No name means the only kernel.
        fallbacks = set(re.findall(r"used fallback path for ([^\s.]+)", warnings))
        return [
            replace(outcome, fell_back=any(_kernel(launch) in (name, "") for name in fallbacks))
            for launch, outcome in zip(launches, self.execute(program, launches), strict=True)
        ]

    def execute(self, program: Path, launches: Sequence[Launch]) -> list[Outcome]:
        """Run compiled code. Raises ToolFailure."""
        return self._launch(program, launches, ["--hardware"] * self.on_hardware, {})

    def compiled_once(
        self, module: Path, compiler: Compiler, how: Configuration, launch: Launch
    ) -> Outcome:
        try:
            return self.compiled(module, compiler, how, [launch])[0]
        except ToolFailure as failure:
            return self.outcome_of(failure)

    def outcome_of(self, failure: ToolFailure) -> Outcome:
        problem = Verdict.FAULT if failure.tool == self.emulator.name else Verdict.CRASH
        return Outcome(problem=problem, message=str(failure))

    def compile(self, module: Path, compiler: Compiler, how: Configuration) -> tuple[Path, str]:
        """Return a code object or a PTX file, and llc's warnings."""
        if how.middle_end:
            optimized, flags = self.scratch / "optimized.bc", how.target.flags()
            self._run_tool(
                [*compiler.command("opt"), module, *flags, f"-O{how.level}", "-o", optimized]
            )
            module = optimized
        llc = [*compiler.command("llc"), module, *how.llc_flags(), "-o"]
        program, unlinked = self.scratch / "program", self.scratch / "program.o"
        if not how.target.is_amd:
            return program, self._run_tool([*llc, program])[1]
        warnings = self._run_tool([*llc, unlinked, "-filetype=obj"])[1]
        self._run_tool(
            [compiler.folder / "ld.lld", "-shared", "--threads=1", unlinked, "-o", program]
        )
        return program, warnings

    def _run_tool(
        self,
        command: Command,
        settings: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        also_fine: Sequence[int] = (),
    ) -> tuple[str, str]:
        """Return the standard output and the standard error."""
        # Symbolizing a crash takes longer than compiling a hundred kernels.
        env = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1", **(settings or {})}
        try:
            process = Popen(command, cwd=cwd, env=env, stdout=PIPE, stderr=PIPE, errors="replace")
        except OSError as error:
            raise Error(f"cannot run {command[0]}: {error.strerror}") from error
        # At the soft limit LLVM names the function that it is working on, and then goes on.
        limits = (self.cpu_limit_s, self.cpu_limit_s + 1)
        resource.prlimit(process.pid, resource.RLIMIT_CPU, limits)
        output, errors = process.communicate()
        if process.returncode in (-signal.SIGXCPU, -signal.SIGKILL):
            errors = f"error: still running after {self.cpu_limit_s} s, or out of memory\n{errors}"
        if process.returncode not in (0, *also_fine):
            status = f"ended with status {process.returncode}"
            raise ToolFailure(Path(command[0]).name, f"{errors}\n{status}")
        return output, errors

    def _launch(
        self, program: Path, launches: Sequence[Launch], flags: Command, settings: Mapping[str, str]
    ) -> list[Outcome]:
        listing = self.scratch / "launches"
        listing.write_text("".join(map(_launch_line, launches)))
        flags = [*flags, f"--launches={listing}", "--keep-going"]
        command: Command = [self.emulator, program.absolute(), *flags]
        output, _ = self._run_tool(command, settings, self.inputs, _FAULT_STATUSES)
        lines = iter(output.splitlines())
        outcomes = []
        for launch in launches:
            first = next(lines)
            if first.startswith("error: "):
                message = first.removeprefix("error: ")
                problem = Verdict.UNCHECKED if message.startswith("unsupported") else Verdict.FAULT
                outcomes.append(Outcome(problem=problem, message=message))
            else:
                outcomes.append(Outcome([first, *(next(lines) for _ in printed(launch)[1:])]))
        return outcomes


@dataclass(frozen=True)
class Tolerance:
    """Compares a buffer as floats: two agree if |a - b| <= error * max(1, |a|), or are both NaN."""

    format: str
    error: float

    FORMATS = ("f16", "bf16", "f32", "f64")

    @staticmethod
    def parse(text: str) -> tuple[int, "Tolerance"]:
        """Read ARGUMENT:FORMAT:ERROR."""
        argument, kind, error = text.split(":")
        if kind not in Tolerance.FORMATS or not 0 <= float(error) < 1:
            raise ValueError(text)
        return int(argument), Tolerance(kind, float(error))

    @property
    def size(self) -> int:
        return int(self.format[-2:]) // 8

    def _number(self, data: bytes) -> float:
        code = {"f16": "<e", "f64": "<d"}.get(self.format, "<f")
        return float(struct.unpack(code, data.rjust(struct.calcsize(code), b"\0"))[0])

    def accepts(self, expected: bytes, actual: bytes) -> bool:
        if len(expected) != self.size:
            return False
        a, b = self._number(expected), self._number(actual)
        if not math.isfinite(a):
            return math.isnan(a) and math.isnan(b)
        return abs(a - b) <= self.error * max(1, abs(a))


def _bytes_of(line: str) -> bytes:
    return b"".join(int(word, 16).to_bytes(4, "little") for word in line.split())


def _differences(
    wanted: str, got: str, tolerance: Tolerance | None
) -> Iterator[tuple[int, bytes, bytes]]:
    """The offset, the right value and the actual value of each wrong element of a buffer."""
    if wanted == got:
        return
    expected, actual = _bytes_of(wanted), _bytes_of(got)
    size = tolerance.size if tolerance else 4
    for offset in range(0, len(expected), size):
        a, b = expected[offset : offset + size], actual[offset : offset + size]
        if a != b and not (tolerance and tolerance.accepts(a, b)):
            yield offset, a, b


def judge(
    reference: Outcome,
    outcome: Outcome,
    launch: Launch,
    tolerances: Mapping[int, Tolerance] | None = None,
) -> Judgement:
    """Compare compiled code's outcome with that of a reference run that succeeded."""
    if outcome.problem:
        return Judgement(outcome.problem, outcome.message)
    buffers = zip(printed(launch), reference.buffers, outcome.buffers, strict=True)
    detail, places = "", []
    for argument, wanted, got in buffers:
        for offset, a, b in _differences(wanted, got, (tolerances or {}).get(argument)):
            values = f"0x{b[::-1].hex()} at byte {offset}, not 0x{a[::-1].hex()}"
            detail = detail or f"argument {argument} has {values}"
            places.append((argument, offset + next(n for n in range(len(a)) if a[n] != b[n])))
    if not places:
        return Judgement(Verdict.AGREES)
    return Judgement(Verdict.WRONG, f"{detail} ({len(places)} wrong in all)", places)


def is_inherited(ours: Judgement, stock: Judgement) -> bool:
    """Whether stock fails on the same kernel in the same way, and wherever our result is wrong."""
    return ours.is_failure and ours.verdict == stock.verdict and {*ours.places} <= {*stock.places}


def blame(
    runner: Runner,
    module: Path,
    compiler: Compiler,
    how: Configuration,
    launch: Launch,
    reference: Outcome,
    tolerances: Mapping[int, Tolerance] | None = None,
) -> list[str]:
    """A minimal set of named optimizations without which failing code is right, if any."""

    def right_without(names: Sequence[str]) -> bool:
        outcome = runner.compiled_once(
            module, replace(compiler, disabled=tuple(names)), how, launch
        )
        return judge(reference, outcome, launch, tolerances).verdict == Verdict.AGREES

    names = compiler.optimizations()
    if not right_without(names):
        return []
    for name in list(names):
        others = [other for other in names if other != name]
        if right_without(others):
            names = others
    return names

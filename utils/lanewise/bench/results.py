"""What a run of the benchmark found, and its JSON form."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from lanewise.bench.metrics import Table, summarize

FORMAT = 1


@dataclass
class Section:
    """The same rows, measured with stock and with the fork."""

    stock: Table = field(default_factory=dict)
    fork: Table = field(default_factory=dict)

    def to_json(self) -> dict[str, object]:
        summaries = summarize(self.stock, self.fork)
        return {"summary": {key: asdict(value) for key, value in summaries.items()}, **asdict(self)}


@dataclass
class Coverage:
    """How many of the instructions in a set of files the emulator implements."""

    implemented: int = 0
    total: int = 0
    missing: dict[str, int] = field(default_factory=dict)


@dataclass
class Speed:
    """The emulator's own work and its CPU time for it."""

    lane_operations: int = 0
    cpu_seconds: float = 0


@dataclass
class KernelChanges:
    """How often each optimization fired, and the lines of a unified diff from stock's code."""

    optimizations: dict[str, int]
    diff: Sequence[str]


@dataclass
class GpuResults:
    code: Section = field(default_factory=Section)
    compile: Section = field(default_factory=Section)
    emulated: Section = field(default_factory=Section)
    coverage: Coverage = field(default_factory=Coverage)
    speed: Speed = field(default_factory=Speed)
    # What was left out, and what the fork got wrong. Only a failure makes the run fail.
    skipped: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # Only the page has these.
    changes: dict[str, KernelChanges] = field(default_factory=dict)

    @property
    def has_measurements(self) -> bool:
        return bool(self.compile.stock or self.emulated.stock or self.coverage.total)

    def to_json(self) -> dict[str, object]:
        sections = {"code": self.code, "compile": self.compile, "emulated": self.emulated}
        fields = {key: value for key, value in asdict(self).items() if key != "changes"}
        return fields | {name: section.to_json() for name, section in sections.items()}

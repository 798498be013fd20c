"""What one run of a program costs."""

import sys
from dataclasses import dataclass
from pathlib import Path

from lanewise.process import Command, Error, run

STOPWATCH = Path(__file__).with_name("stopwatch.py")


@dataclass(frozen=True, order=True)
class Cost:
    cpu_seconds: float
    peak_bytes: int


def timed(command: Command, cwd: Path | None = None) -> Cost:
    """Run a command, given by its path, and return the kernel's account of it."""
    try:
        seconds, peak = run([sys.executable, "-I", "-S", STOPWATCH, *command], cwd=cwd).split()
    except Error as error:
        diagnostics = str(error).partition("\n")[2]
        raise Error(f"{Path(command[0]).name} failed:\n{diagnostics}") from error
    return Cost(float(seconds), int(peak))

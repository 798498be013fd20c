"""Running programs, and ending with one clear message when something fails."""

import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

Command = Sequence[str | Path]


class Error(Exception):
    """A failure whose message tells the user all that they need."""


def run(
    command: Command,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout_s: float | None = None,
    show: bool = False,
) -> str:
    """Return a command's standard output, or with `show` send it to standard error."""
    name = Path(command[0]).name
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=env,
            timeout=timeout_s,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr if show else subprocess.PIPE,
            stderr=None if show else subprocess.PIPE,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise Error(f"cannot run {command[0]}: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise Error(f"{name} did not finish in {timeout_s:g} s") from error
    if done.returncode != 0:
        output = "" if show else ":\n" + (done.stderr or done.stdout).strip()
        raise Error(f"{name} exited with status {done.returncode}{output}")
    return done.stdout or ""


def progress(message: str) -> None:
    """Say what is happening, leaving standard output to the results."""
    print(f"lanewise: {message}", file=sys.stderr, flush=True)


def exit_with(main: Callable[[], int]) -> NoReturn:
    """Run a command's main function and exit with its status."""
    try:
        sys.exit(main())
    except (Error, OSError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)

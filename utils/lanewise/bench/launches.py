"""How to start a kernel: flags for llvm-gpu-run, from comments or from the corpus's table."""

import re
import shlex
import tomllib
from dataclasses import dataclass
from pathlib import Path

from lanewise.bench.frontend import read_source
from lanewise.process import Error

CORPUS_LAUNCHES = Path(__file__).with_name("corpus_launches.toml")
KERNEL_FLAG = "--kernel="
BUFFER = re.compile(r"--arg=(zeros|words|file|random):")


@dataclass(frozen=True)
class Launch:
    """Flags that start with --kernel, and the folder that their paths are relative to."""

    flags: tuple[str, ...]
    folder: Path

    @property
    def kernel(self) -> str:
        return self.flags[0].removeprefix(KERNEL_FLAG)

    @property
    def print_flags(self) -> list[str]:
        """Return the flags that print every buffer, inputs too: a stray store may land there."""
        arguments = [flag for flag in self.flags if flag.startswith("--arg=")]
        return [f"--print={index}" for index, flag in enumerate(arguments) if BUFFER.match(flag)]


def parse_launches(text: str, origin: Path) -> list[Launch]:
    """Split flags into launches; each --kernel starts one."""
    try:
        flags = shlex.split(text)
    except ValueError as error:
        raise Error(f"{origin}: cannot read the launch: {error}") from error
    launches: list[list[str]] = []
    for flag in flags:
        if not re.match(r"--[\w-]+=.", flag):
            raise Error(f"{origin}: expected --NAME=VALUE in the launch, but found {flag!r}")
        if flag.startswith(KERNEL_FLAG):
            launches.append([])
        if not launches:
            raise Error(f"{origin}: a launch starts with {KERNEL_FLAG}NAME, not with {flag}")
        launches[-1].append(flag)
    return [Launch(tuple(launch), origin.parent) for launch in launches]


def comments(path: Path, label: str) -> str:
    """Return what follows the label in each of a file's comments that start with it."""
    return " ".join(re.findall(rf"(?m)^[ \t]*(?://|;)[ \t]*{label}:(.*)", read_source(path)))


def source_launches(path: Path, label: str = "LAUNCH") -> list[Launch]:
    return parse_launches(comments(path, label), path)


def corpus_launches(name: str) -> list[Launch]:
    for pattern, flags in tomllib.loads(CORPUS_LAUNCHES.read_text()).items():
        if match := re.fullmatch(pattern, name):
            return parse_launches(flags.format_map(match.groupdict()), CORPUS_LAUNCHES)
    return []

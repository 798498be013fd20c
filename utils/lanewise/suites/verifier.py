"""Upstream's CodeGen inputs, with our optimizations on and under the machine verifier."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lanewise.paths import BIN, STOCK_BIN
from lanewise.suites.tally import Tally
from lanewise.suites.upstream_tests import TESTS

TIMEOUT_S = 600


def llc_options(text: str) -> Iterator[list[str]]:
    """Yield the options of each RUN line that gives the file itself to llc."""
    text = re.sub(r"\\\n.*?RUN:", " ", text)
    for command in re.findall(r"^\W*RUN: *llc (.*)", text, re.MULTILINE):
        command = re.split(r"\||&&|%}", command)[0]
        command = re.sub(r"(?<!\S)(?:--?o[ =]|\d?>)\s*\S+|<\s*(?=%s)", " ", command)
        words = shlex.split(command)
        options = [word for word in words if word != "%s"]
        if options != words and not any("%" in option for option in options):
            yield options


def crash_report(llc: Path, file: Path, options: Sequence[str]) -> str:
    """Return what llc said if it crashed or hung; a diagnostic is no crash."""
    options = [option for option in options if "-verify-machineinstrs" not in option]
    try:
        done = subprocess.run(
            [llc, *options, "-verify-machineinstrs", file, "-o", os.devnull],
            capture_output=True,
            errors="replace",
            timeout=TIMEOUT_S,
            env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"no result in {TIMEOUT_S} s"
    if done.returncode >= 0 and "LLVM ERROR" not in done.stderr:
        return ""
    cause = re.search(r"Bad machine code.*|LLVM ERROR.*", done.stderr)
    return cause[0] if cause else f"signal {-done.returncode}"


def _check(job: tuple[Path, list[str]]) -> Tally:
    file, options = job
    if not (report := crash_report(BIN / "llc", file, options)):
        return Tally(passed=1)
    if crash_report(STOCK_BIN / "llc", file, options):
        return Tally(skipped=1)
    return Tally(failures=[f"llc -verify-machineinstrs {shlex.join(options)} {file}: {report}"])


def run_tests(sample: int) -> Tally:
    """Run one command in every `sample`."""
    jobs = [
        (file, options)
        for target in ("AMDGPU", "NVPTX")
        for file in sorted((TESTS / "CodeGen" / target).rglob("*"))
        if file.suffix in (".ll", ".mir")
        for options in llc_options(file.read_text(errors="replace"))
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return sum(pool.map(_check, jobs[::sample]), Tally())

"""Shrinks a failing kernel and saves it with the command that shows the failure."""

import os
import select
import shlex
import subprocess
from pathlib import Path

from lanewise.fuzz.campaign import Campaign, Result
from lanewise.fuzz.failure import Failure, signature
from lanewise.fuzz.kernel import Kernel, write_input
from lanewise.paths import STOCK_BIN
from lanewise.process import Command, progress, run
from lanewise.threeway import Configuration

# The rest would change the kernel's signature, or add poison that the reference rejects.
_DELTA_PASSES = (
    *("simplify-conditionals-true", "simplify-conditionals-false", "ir-passes", "instructions"),
    *("simplify-cfg", "operands-skip", "operands-zero", "operands-one", "inline-call-sites"),
    *("volatile", "instruction-flags", "ir-passes"),
)
_GUESSES = 4
_NOISE = ("; ModuleID", "source_filename", "; uselistorder", "uselistorder", "  uselistorder")
_CLEAN_UP = "function(adce,simplifycfg),globaldce"


def configuration_flags(how: Configuration) -> list[str]:
    """The flags of utils/fuzz that select exactly this configuration."""
    return [
        *(f"--gpu={how.target}", f"-O{how.level}"),
        f"--selector={'gisel' if how.global_isel else 'dag'}",
        *["--opt"] * how.middle_end,
        *(f"--llc-flag={flag}" for flag in how.extra_flags),
    ]


def _slice(failure: Failure, kernel: Kernel, result: Result, module: Path) -> None:
    """Try dropping all that one result does not need, which saves most of the search."""
    # A crash or a fault points at no result, so guess a few.
    attempts: list[tuple[int | None, bool]] = [(n, False) for n in range(_GUESSES)]
    kept = None
    if result.judgement.places:
        argument, offset = result.judgement.places[0]
        kept = kernel.result_at(offset) if argument == 0 else None
        attempts = [(kept, False)]
    candidate = module.with_name("sliced.ll")
    flags = ["-S", f"-passes={_CLEAN_UP}", "-adce-remove-loops"]
    for only, side_effects in [*attempts, (kept, True)]:
        triple = f'target triple = "{result.how.target.triple}"\n'
        candidate.write_text(triple + kernel.with_only_result(only, side_effects=side_effects))
        candidate.write_text(run([STOCK_BIN / "opt", candidate, *flags]))
        if failure.shown_by(candidate):
            candidate.replace(module)
            return


def _reduce(failure: Failure, module: Path) -> None:
    """Run llvm-reduce. Its test asks this process through pipes, since Python is slow to start."""
    requests, replies = module.with_name("requests"), module.with_name("replies")
    os.mkfifo(requests)
    os.mkfifo(replies)

    test = ("-c", 'echo "$2" > "$0"; read status < "$1"; exit "$status"', requests, replies)
    command: Command = [
        *(STOCK_BIN / "llvm-reduce", module, "--in-place", "--max-pass-iterations=2"),
        *(f"--delta-passes={','.join(_DELTA_PASSES)}", f"--ir-passes={_CLEAN_UP}"),
        *("--skip-verify-interesting-after-counting-chunks", "--test=/bin/sh"),
        *(f"--test-arg={argument}" for argument in test),
    ]
    tried: dict[str, bytes] = {}
    # Holding both ends open keeps either side from blocking when the other is gone.
    with (
        requests.open("r+b", buffering=0) as asked,
        replies.open("r+b", buffering=0) as answers,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as reducer,
    ):
        try:
            while reducer.poll() is None:
                if select.select([asked], [], [], 0.1)[0]:
                    candidate = Path(os.fsdecode(asked.readline().rstrip(b"\n")))
                    # Passes often arrive at a candidate that has been tried. Line 1 names its file.
                    text = candidate.read_text().partition("\n")[2]
                    if text not in tried:
                        tried[text] = b"0\n" if failure.shown_by(candidate) else b"1\n"
                    answers.write(tried[text])
        finally:
            reducer.kill()
    if reducer.returncode:
        progress(f"llvm-reduce stopped early, with status {reducer.returncode}")


def save(campaign: Campaign, result: Result, folder: Path, *, reduce: bool) -> Path:
    kernel = campaign.generate(result.seed, result.how.target)
    innocent = None if result.inherited else campaign.stock
    with campaign.runner() as runner:
        kind = signature(result.judgement)
        failure = Failure(runner, campaign.tested, result.how, kernel.launch, kind, innocent)
        module = runner.scratch / "failing.ll"
        module.write_text(kernel.text)
        _slice(failure, kernel, result, module)
        if reduce and failure.shown_by(module):
            _reduce(failure, module)
        found = failure.shown_by(module) or f"only among its batch: {result.judgement}"
        lines = module.read_text().splitlines(keepends=True)
    path = folder / f"{result.seed}-{str(result.how).replace(' -', '-').replace(' ', '-')}.ll"
    command = ["utils/fuzz", "compare", path.name, *configuration_flags(result.how), *kernel.launch]
    command += ["--hardware"] * campaign.on_hardware
    header = (
        f"; {campaign.tested.name}: {found}\n"
        f"; llc {shlex.join(result.how.llc_flags())}\n; {shlex.join(command)}\n"
    )
    write_input(folder)
    body = (line for line in lines if not line.startswith(_NOISE))
    path.write_text(header + "".join(body))
    return path

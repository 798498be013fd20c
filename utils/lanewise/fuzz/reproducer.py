"""Shrinks a failing kernel and saves it with the command that shows the failure."""

import os
import pickle
import shlex
import sys
from pathlib import Path

from lanewise.fuzz.campaign import Campaign, Result, kernel_runner
from lanewise.fuzz.failure import Failure, signature
from lanewise.fuzz.kernel import INPUT_FILE, Kernel, generate
from lanewise.fuzz.values import input_data
from lanewise.paths import ROOT, STOCK_BIN
from lanewise.process import Command, run
from lanewise.threeway import Configuration

# The rest would change the kernel's signature, or add poison that the reference rejects.
_DELTA_PASSES = (
    *("simplify-conditionals-true", "simplify-conditionals-false", "ir-passes", "instructions"),
    *("simplify-cfg", "operands-skip", "operands-zero", "operands-one", "inline-call-sites"),
    *("volatile", "instruction-flags", "ir-passes"),
)
_CLEAN_UP = "function(adce),globaldce"


def configuration_flags(how: Configuration) -> list[str]:
    """The flags of utils/fuzz that select exactly this configuration."""
    return [
        *(f"--gpu={how.target}", f"-O{how.level}"),
        f"--selector={'gisel' if how.global_isel else 'dag'}",
        *["--opt"] * how.middle_end,
        *(f"--llc-flag={flag}" for flag in how.extra_flags),
    ]


def _keep_wrong_result(failure: Failure, kernel: Kernel, result: Result, module: Path) -> None:
    """Drop all that the first wrong result does not need, which saves most of the search."""
    argument, offset = result.judgement.place or (None, 0)
    kept = kernel.result_at(offset) if argument == 0 else len(kernel.output_ends)
    candidate = module.with_name("sliced.ll")
    candidate.write_text(kernel.with_only_result(kept).text)
    flags = ["-S", f"-passes={_CLEAN_UP}", f"-mtriple={result.how.target.triple}"]
    candidate.write_text(run([STOCK_BIN / "opt", candidate, *flags]))
    if failure.shown_by(candidate):
        candidate.replace(module)


def _reduce(failure: Failure, module: Path) -> None:
    saved = module.with_name("failure.pickle")
    saved.write_bytes(pickle.dumps(failure))
    test = ("-S", "-m", "lanewise.fuzz.failure", saved)
    command: Command = [
        *(STOCK_BIN / "llvm-reduce", module, "--in-place", "--max-pass-iterations=2"),
        *(f"--delta-passes={','.join(_DELTA_PASSES)}", f"--ir-passes={_CLEAN_UP}"),
        *("--skip-verify-interesting-after-counting-chunks", f"--test={sys.executable}"),
        *(f"--test-arg={argument}" for argument in test),
    ]
    run(command, env={**os.environ, "PYTHONPATH": str(ROOT / "utils")})


def save(campaign: Campaign, result: Result, folder: Path, *, reduce: bool) -> Path:
    kernel = generate(result.seed, result.how.target)
    innocent = None if result.inherited else campaign.stock
    with kernel_runner(campaign.emulator) as runner:
        kind = signature(result.judgement)
        failure = Failure(runner, campaign.tested, result.how, kernel.launch, kind, innocent)
        module = runner.scratch / "failing.ll"
        module.write_text(kernel.text)
        _keep_wrong_result(failure, kernel, result, module)
        if reduce and failure.shown_by(module):
            _reduce(failure, module)
        found = failure.shown_by(module) or f"only among its batch: {result.judgement}"
        lines = module.read_text().splitlines(keepends=True)
    path = folder / f"{result.seed}-{str(result.how).replace(' -', '-').replace(' ', '-')}.ll"
    command = ["utils/fuzz", "compare", path.name, *configuration_flags(result.how), *kernel.launch]
    header = (
        f"; {campaign.tested.name}: {found}\n"
        f"; llc {shlex.join(result.how.llc_flags())}\n; {shlex.join(command)}\n"
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / INPUT_FILE).write_bytes(input_data())
    body = (line for line in lines if not line.startswith(("; ModuleID", "source_filename")))
    path.write_text(header + "".join(body))
    return path

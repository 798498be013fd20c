"""Check that stock's code and ours give what a workload's IR gives on the host."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from lanewise.bench.gpus import GPUS
from lanewise.bench.launches import source_launches
from lanewise.bench.workloads import compile_workload
from lanewise.paths import BIN, STOCK_BIN
from lanewise.process import Error, exit_with
from lanewise.threeway import Compiler, Configuration, Runner, Target, Verdict, judge

TARGETS = ("gfx942", "gfx1100", "sm_90")
STOCK, OURS = Compiler("stock", STOCK_BIN), Compiler("ours", BIN)


def disagreements(source: Path, target: Target, scratch: Path, strict: bool) -> Iterator[str]:
    launches = [(*launch.flags, *launch.print_flags) for launch in source_launches(source)]
    module = scratch / "workload.ll"
    compile_workload(source, GPUS[target.gpu], STOCK_BIN, module)
    runner = Runner(BIN / "llvm-gpu-run", scratch, source.parent)
    references = runner.reference(module, target, launches, strict=strict)
    for reference in references:
        if reference.problem:
            raise Error(f"{target}, on the host: {reference.message}")
    # Our cost model and uniformity analysis act in opt too.
    for compiler, middle_end in ((STOCK, False), (OURS, False), (OURS, True)):
        how = Configuration(target, level=3, middle_end=middle_end)
        outcomes = runner.compiled(module, compiler, how, launches)
        for launch, reference, outcome in zip(launches, references, outcomes, strict=strict):
            judgement = judge(reference, outcome, launch)
            if judgement.verdict != Verdict.AGREES:
                yield f"{compiler.name}, {how}, {launch[0]}: {judgement}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument(
        "--unordered",
        action="store_true",
        help="the order of atomics decides values on the way, though not the result",
    )
    args = parser.parse_args()
    source, strict = args.source.absolute(), not args.unordered
    with tempfile.TemporaryDirectory() as scratch:
        problems = [
            problem
            for name in TARGETS
            for problem in disagreements(source, Target.parse(name), Path(scratch), strict)
        ]
    if problems:
        raise Error("\n".join(problems))
    return 0


if __name__ == "__main__":
    exit_with(main)

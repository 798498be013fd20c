"""Checks generated kernels in batches, so that starting the tools costs little."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from lanewise.fuzz.kernel import Kernel
from lanewise.process import Error
from lanewise.threeway import (
    Compiler,
    Configuration,
    Judgement,
    Outcome,
    Runner,
    Target,
    ToolFailure,
    blame,
    is_inherited,
    judge,
)

BATCH_SIZE = 40
# Some hundred times what a kernel needs. A batch that takes longer is split.
_CPU_LIMIT_S = 4
# On a GPU, the driver compiles the PTX too.
_HARDWARE_CPU_LIMIT_S = 60


@dataclass(frozen=True)
class Batch:
    seeds: Sequence[int]
    how: Configuration


@dataclass(frozen=True)
class Result:
    seed: int
    how: Configuration
    judgement: Judgement
    # Whether GlobalISel gave the kernel up to SelectionDAG.
    fell_back: bool
    # For a failure of ours: whether stock shares it, or else which optimizations cause it.
    inherited: bool = False
    culprits: Sequence[str] = ()
    # If so, stock may have escaped a fault of its GlobalISel only by giving up earlier.
    stock_fell_back: bool = False


def plan(
    seeds: range,
    targets: Sequence[Target],
    levels: Sequence[int],
    selectors: Sequence[bool],
    base: Configuration,
) -> Iterator[Batch]:
    """Deal the seeds out to the targets, which each go through the levels and the selectors."""
    # Short runs use small batches, to reach more configurations.
    size = max(1, min(BATCH_SIZE, len(seeds) // (2 * len(targets))))
    choices = [(level, selector) for level in levels for selector in selectors]
    Random(seeds.start).shuffle(choices)
    for index, start in enumerate(range(0, len(seeds), size)):
        turn, position = divmod(index, len(targets))
        target = targets[position]
        level, global_isel = choices[(turn + position) % len(choices)]
        how = replace(base, target=target, level=level, global_isel=global_isel and target.is_amd)
        yield Batch(seeds[start : start + size], how)


def write_module(runner: Runner, kernels: Sequence[Kernel]) -> Path:
    module = runner.scratch / "kernels.ll"
    module.write_text("\n".join(kernel.text for kernel in kernels))
    return module


def _outcomes(
    runner: Runner, kernels: Sequence[Kernel], compiler: Compiler, how: Configuration
) -> list[Outcome]:
    """Run the kernels together, splitting them up around any that stops a tool."""
    if not kernels:
        return []
    launches = [kernel.launch for kernel in kernels]
    try:
        return runner.compiled(write_module(runner, kernels), compiler, how, launches)
    except ToolFailure as failure:
        if len(kernels) == 1:
            return [runner.outcome_of(failure)]
        mentions = re.findall(r"\bk\d+", re.sub(r"(?m)^warning: .*", "", failure.output))
    names = [kernel.name for kernel in kernels]
    named = mentions and mentions[-1] in names
    suspect = names.index(mentions[-1]) if named else len(kernels) // 2
    parts = (kernels[:suspect], kernels[suspect : suspect + 1], kernels[suspect + 1 :])
    return [outcome for part in parts for outcome in _outcomes(runner, part, compiler, how)]


def _judge(kernel: Kernel, reference: Outcome, outcome: Outcome) -> Judgement:
    return judge(reference, outcome, kernel.launch, kernel.tolerances)


@dataclass(frozen=True)
class Campaign:
    emulator: Path
    tested: Compiler
    # Consulted about the kernels that fail; None if it is the one being tested.
    stock: Compiler | None
    # Holds the input data, and a folder for each batch while it runs.
    scratch: Path
    generate: Callable[[int, Target], Kernel]
    on_hardware: bool = False

    @contextmanager
    def runner(self) -> Iterator[Runner]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            limit = _HARDWARE_CPU_LIMIT_S if self.on_hardware else _CPU_LIMIT_S
            yield Runner(self.emulator, Path(folder), self.scratch, limit, self.on_hardware)

    def check(self, batch: Batch) -> list[Result]:
        kernels = [self.generate(seed, batch.how.target) for seed in batch.seeds]
        with self.runner() as runner:
            module, launches = write_module(runner, kernels), [k.launch for k in kernels]
            exact = all(kernel.determined for kernel in kernels)
            references = runner.reference(module, batch.how.target, launches, strict=exact)
            for kernel, reference in zip(kernels, references, strict=True):
                if reference.problem:
                    where = f"seed {kernel.seed} for {batch.how.target}"
                    raise Error(f"{where} gives an invalid kernel: {reference.message}")
            outcomes = _outcomes(runner, kernels, self.tested, batch.how)
            results = [
                Result(k.seed, batch.how, _judge(k, reference, outcome), outcome.fell_back)
                for k, reference, outcome in zip(kernels, references, outcomes, strict=True)
            ]
            if self.stock:
                failed = [n for n, result in enumerate(results) if result.judgement.is_failure]
                stock = _outcomes(runner, [kernels[n] for n in failed], self.stock, batch.how)
                for n, outcome in zip(failed, stock, strict=True):
                    results[n] = self._explain(
                        runner, results[n], kernels[n], references[n], outcome
                    )
        return results

    def _explain(
        self, runner: Runner, result: Result, kernel: Kernel, reference: Outcome, stock: Outcome
    ) -> Result:
        if is_inherited(result.judgement, _judge(kernel, reference, stock)):
            return replace(result, inherited=True)
        module = write_module(runner, [kernel])
        names = blame(
            runner, module, self.tested, result.how, kernel.launch, reference, kernel.tolerances
        )
        return replace(result, culprits=names, stock_fell_back=stock.fell_back)

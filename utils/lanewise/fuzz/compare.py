"""The three-way comparison for a user's own kernel."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lanewise.process import Error
from lanewise.threeway import (
    Compiler,
    Configuration,
    Launch,
    Outcome,
    Runner,
    Tolerance,
    Verdict,
    blame,
    is_inherited,
    judge,
    printed,
)

_BUFFER_KINDS = ("zeros:", "words:", "file:", "random:")


def printing_buffers(launch: Launch) -> Launch:
    """The launch with every buffer printed, unless it already says which to print."""
    if printed(launch):
        return launch
    arguments = [flag.removeprefix("--arg=") for flag in launch if flag.startswith("--arg=")]
    buffers = [n for n, argument in enumerate(arguments) if argument.startswith(_BUFFER_KINDS)]
    if not buffers:
        raise Error("there is nothing to compare: pass the kernel a buffer, as in --arg=zeros:256")
    return [*launch, *(f"--print={n}" for n in buffers)]


def describe_blame(names: Sequence[str]) -> str:
    if not names:
        return "it also fails with -lanewise-disable=all"
    return f"it is right with -lanewise-disable={','.join(names)}"


@dataclass(frozen=True)
class Comparison:
    runner: Runner
    stock: Compiler
    ours: Compiler
    module: Path
    launch: Launch
    tolerances: Mapping[int, Tolerance]
    allow_inherited: bool
    lazy_stock: bool

    def _reference(self, how: Configuration, *, strict: bool) -> Outcome:
        return self.runner.reference(self.module, how.target, [self.launch], strict=strict)[0]

    def run(self, configurations: Sequence[Configuration]) -> tuple[list[str], bool]:
        """Return the lines of a report, and whether our code passed everywhere."""
        if unused := set(self.tolerances) - set(printed(self.launch)):
            raise Error(f"argument {min(unused)} has a tolerance, but is not a compared buffer")
        references: dict[int, Outcome] = {}
        report, passed = [], True
        for how in configurations:
            wave_size = how.target.wave_size
            if wave_size not in references:
                references[wave_size] = self._reference(how, strict=False)
            if references[wave_size].problem:
                raise Error(f"the reference run failed: {references[wave_size].message}")
            lines, fine = self._check(how, references[wave_size])
            report += [f"{how}: {line}" for line in lines]
            passed &= fine
        return report, passed

    def _check(self, how: Configuration, reference: Outcome) -> tuple[list[str], bool]:
        # llc does not skip a byte order mark.
        module = self.runner.scratch / "kernel"
        module.write_bytes(self.module.read_bytes().removeprefix(codecs.BOM_UTF8))
        our_outcome = self.runner.compiled_once(module, self.ours, how, self.launch)
        ours = judge(reference, our_outcome, self.launch, self.tolerances)
        if self.lazy_stock and ours.verdict == Verdict.AGREES:
            return [f"ours: {ours}", *["our GlobalISel fell back"] * our_outcome.fell_back], True
        outcomes = [self.runner.compiled_once(module, self.stock, how, self.launch), our_outcome]
        stock = judge(reference, outcomes[0], self.launch, self.tolerances)
        lines = [f"stock: {stock}", f"ours: {ours}"]
        for name, outcome in zip(("stock's", "our"), outcomes, strict=True):
            lines += [f"{name} GlobalISel fell back"] * outcome.fell_back
        inherited = is_inherited(ours, stock)
        if inherited:
            lines.append("stock has this fault too")
        elif ours.is_failure:
            names = blame(
                self.runner, module, self.ours, how, self.launch, reference, self.tolerances
            )
            lines.append(describe_blame(names))
        if ours.verdict == Verdict.WRONG and (doubt := self._reference(how, strict=True).message):
            lines.append(f"note: the kernel may have more than one right result: {doubt}")
        return lines, ours.verdict == Verdict.AGREES or (inherited and self.allow_inherited)

"""Decides whether a smaller kernel still shows a failure."""

import re
from dataclasses import dataclass
from pathlib import Path

from lanewise.threeway import (
    Compiler,
    Configuration,
    Judgement,
    Launch,
    Outcome,
    Runner,
    ToolFailure,
    Verdict,
    is_inherited,
    judge,
)


def signature(judgement: Judgement) -> str:
    """What kind of failure it is, without the names and numbers that differ between kernels."""
    if judgement.verdict == Verdict.WRONG:
        return str(judgement.verdict.value)
    cause = judgement.detail.partition(";")[0]
    if judgement.verdict == Verdict.FAULT:
        cause = cause.partition(":")[0]
    cause = re.sub(r"(?<=Cannot select): (?:0x\w+|t\d+): \S+ =( \S+).*", r":\1", cause)
    cause = re.sub(r" on function .*|[%@][\w.]+", "", cause)
    return f"{judgement.verdict.value}: " + re.sub(r"\b(?:0x\w+|\d+)\b", "N", cause).strip()[:100]


@dataclass(frozen=True)
class Failure:
    runner: Runner
    compiler: Compiler
    how: Configuration
    launch: Launch
    signature: str
    # If set, a compiler that must not share the failure, so that it stays one of ours.
    innocent: Compiler | None

    def shown_by(self, module: Path) -> Judgement | None:
        """The failure, if the module has it and is free of undefined behaviour."""
        try:
            (reference,) = self.runner.reference(
                module, self.how.target, [self.launch], strict=True
            )
        except ToolFailure:
            return None
        if reference.problem:
            return None
        found = self._judge(module, self.compiler, reference)
        if signature(found) != self.signature:
            return None
        if self.innocent and is_inherited(found, self._judge(module, self.innocent, reference)):
            return None
        return found

    def _judge(self, module: Path, compiler: Compiler, reference: Outcome) -> Judgement:
        outcome = self.runner.compiled_once(module, compiler, self.how, self.launch)
        return judge(reference, outcome, self.launch)

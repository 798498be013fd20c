"""Counts a campaign's results."""

from collections import Counter
from dataclasses import dataclass, field

from lanewise.fuzz.campaign import Result
from lanewise.fuzz.compare import describe_blame
from lanewise.fuzz.failure import signature
from lanewise.threeway import Verdict


def describe(result: Result, *, against_stock: bool, name: str) -> str:
    notes = ["GlobalISel fell back"] * result.fell_back
    if result.stock_fell_back and not result.fell_back:
        notes.append("only stock's GlobalISel fell back")
    if against_stock and result.judgement.is_failure:
        inherited = result.inherited
        notes.append("stock has this fault too" if inherited else describe_blame(result.culprits))
    return f"{name}, {result.how}: " + "; ".join([str(result.judgement), *notes])


@dataclass
class Summary:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    inherited: Counter[Verdict] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    global_isel: int = 0
    fallbacks: int = 0

    def add(self, result: Result) -> None:
        verdict = result.judgement.verdict
        self.verdicts[verdict] += 1
        self.inherited[verdict] += result.inherited
        self.global_isel += result.how.global_isel
        self.fallbacks += result.fell_back
        if verdict not in (Verdict.AGREES, Verdict.WRONG):
            self.kinds[signature(result.judgement)] += 1

    def passed(self, *, allow_inherited: bool) -> bool:
        """A run that could check nothing does not pass."""
        failures = self.verdicts - (self.inherited if allow_inherited else Counter())
        checked = self.verdicts.total() > self.verdicts[Verdict.UNCHECKED]
        return checked and set(failures) <= {Verdict.AGREES, Verdict.UNCHECKED}

    def lines(self) -> list[str]:
        lines = [f"{count:7} {kind}" for kind, count in self.kinds.most_common()]
        lines.append(f"kernels: {self.verdicts.total()}")
        for verdict in Verdict:
            shared = f" ({n} in stock too)" if (n := self.inherited[verdict]) else ""
            lines.append(f"{verdict.value}: {self.verdicts[verdict]}{shared}")
        return [*lines, f"GlobalISel fallbacks: {self.fallbacks} of {self.global_isel}"]

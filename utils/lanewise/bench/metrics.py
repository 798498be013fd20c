"""The measured quantities, and the comparison of stock's values with the fork's."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

Counts = dict[str, float]
# Counts by the name of a kernel, a file or a launch.
Table = dict[str, Counts]

# The row that sums a file's device functions.
FUNCTIONS = "(functions)"
WORST_COUNT = 3


@dataclass(frozen=True)
class Metric:
    """How to read one quantity. A relative change within `noise` neither helps nor hurts."""

    higher_is_better: bool = False
    noise: float = 0
    total_is_maximum: bool = False


METRICS = {
    "occupancy": Metric(higher_is_better=True),
    "cpu_seconds": Metric(noise=0.05),
    "peak_bytes": Metric(noise=0.02, total_is_maximum=True),
}


@dataclass(frozen=True)
class Change:
    name: str
    stock: float
    fork: float

    @property
    def relative(self) -> float:
        if self.stock == 0:
            return math.inf if self.fork else 0
        return self.fork / self.stock - 1


@dataclass(frozen=True)
class Summary:
    stock: float
    fork: float
    helped: int
    hurt: int
    worst: list[Change]


def summarize(stock: Mapping[str, Counts], fork: Mapping[str, Counts]) -> dict[str, Summary]:
    """Compare each metric. A row or a count that one side lacks is zero there."""
    rows = {name: (stock.get(name, {}), fork.get(name, {})) for name in {**stock, **fork}}
    names = dict.fromkeys(key for pair in rows.values() for counts in pair for key in counts)
    return {
        key: summarize_metric(
            METRICS.get(key, Metric()),
            [Change(name, old.get(key, 0), new.get(key, 0)) for name, (old, new) in rows.items()],
        )
        for key in names
    }


def summarize_metric(metric: Metric, changes: list[Change]) -> Summary:
    sign = -1 if metric.higher_is_better else 1
    hurt = [change for change in changes if sign * change.relative > metric.noise]
    hurt.sort(key=lambda change: (-abs(change.relative), -abs(change.fork - change.stock)))
    before, after = [change.stock for change in changes], [change.fork for change in changes]
    return Summary(
        stock=max(before) if metric.total_is_maximum else sum(before),
        fork=max(after) if metric.total_is_maximum else sum(after),
        helped=sum(sign * change.relative < -metric.noise for change in changes),
        hurt=len(hurt),
        worst=hurt[:WORST_COUNT],
    )

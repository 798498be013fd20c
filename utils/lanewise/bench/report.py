"""The results as text."""

import math
import textwrap
from collections.abc import Iterator

from lanewise.bench.metrics import FUNCTIONS, Change, summarize
from lanewise.bench.results import GpuResults, Section

MIB = 1 << 20
# Mangled names of library kernels run to thousands of characters; the JSON has them whole.
NAME_WIDTH = 90
DIAGNOSTIC_LINES = 4
MISSING_COUNT = 5
ROW = "  {:<22}{:>14}{:>14}{:>10}{:>8}{:>6}"


def describe(gpu: str, results: GpuResults) -> Iterator[str]:
    yield f"== {gpu} =="
    kernels = sum(not name.endswith(FUNCTIONS) for name in results.code.stock)
    yield from section(f"Static counts, {plural(kernels, 'kernel')}", results.code)
    files = plural(len(results.compile.stock), "file")
    yield from section(f"Cost of llc, {files}", results.compile)
    if results.compile.stock:
        time = summarize(results.compile.stock, results.compile.fork)["cpu_seconds"]
        yield f"  The fork compiles {time.stock / time.fork:.2f}x as fast as stock."
    launches = plural(len(results.emulated.stock), "launch", "launches")
    yield from section(f"Emulated counts, {launches} with equal output", results.emulated)
    yield from emulator(results)
    for label, notes in (("Skipped", results.skipped), ("FAILED", results.failures)):
        for note in notes:
            lines = note.splitlines()[:DIAGNOSTIC_LINES]
            yield f"\n{label}: " + "\n    ".join(lines)
    yield ""


def section(title: str, rows: Section) -> Iterator[str]:
    if not rows.stock:
        return
    summaries = summarize(rows.stock, rows.fork)
    yield f"\n{title}"
    yield ROW.format("", "stock", "fork", "change", "helped", "hurt")
    for metric, summary in summaries.items():
        yield ROW.format(
            metric,
            number(metric, summary.stock),
            number(metric, summary.fork),
            percent(Change(metric, summary.stock, summary.fork)),
            summary.helped,
            summary.hurt,
        )
    for metric, summary in summaries.items():
        if summary.worst:
            yield f"  Worst for {metric}:"
        for change in summary.worst:
            values = f"{number(metric, change.stock)} -> {number(metric, change.fork)}"
            name = change.name[:NAME_WIDTH] + ("..." if len(change.name) > NAME_WIDTH else "")
            yield f"    {percent(change):>9}  {values:<20} {name}"


def emulator(results: GpuResults) -> Iterator[str]:
    speed, coverage = results.speed, results.coverage
    if speed.lane_operations or coverage.total:
        yield "\nThe emulator"
    if speed.lane_operations:
        millions = speed.lane_operations / speed.cpu_seconds / 1e6
        yield f"  runs {millions:,.0f} million lane operations per CPU second"
    if coverage.total:
        # Rounded down, so that 100% means all.
        share = math.floor(coverage.implemented / coverage.total * 1e4) / 100
        yield f"  implements {share:.2f}% of {coverage.total:,} instructions, counted statically"
    if coverage.missing:
        common = sorted(coverage.missing, key=lambda name: -coverage.missing[name])[:MISSING_COUNT]
        text = "lacks most often " + ", ".join(f"{n} ({coverage.missing[n]:,})" for n in common)
        yield textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    ")


def number(metric: str, value: float) -> str:
    if metric == "cpu_seconds":
        return f"{value:.3f}"
    return f"{value / MIB:.1f} MiB" if metric == "peak_bytes" else f"{value:,.0f}"


def percent(change: Change) -> str:
    if change.stock == change.fork:
        return "="
    return "new" if math.isinf(change.relative) else f"{change.relative:+.2%}"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"

"""The results as one HTML page, which loads nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path

from lanewise.bench.metrics import METRICS, Change, Counts, Metric, summarize
from lanewise.bench.report import number, percent, plural
from lanewise.bench.results import GpuResults, KernelChanges

MAX_DIFF_LINES = 2000
_DIFF_CLASSES = {"+": "added", "-": "removed", "@": "hunk"}


def render(versions: str, results: Mapping[str, GpuResults]) -> str:
    style = Path(__file__).with_suffix(".css").read_text()
    lines = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>Lanewise beside stock LLVM</title><style>{style}</style>",
        f"<h1>Lanewise beside stock LLVM</h1><p>{escape(versions)}</p>",
        "<p>These are static counts and compile costs, not GPU timings.",
        "Open a kernel for its details.</p>",
    ]
    for gpu, result in results.items():
        lines += _gpu(gpu, result)
    return "\n".join(lines) + "\n"


def _gpu(gpu: str, results: GpuResults) -> Iterator[str]:
    code = results.code
    yield f"<h2>{gpu}</h2>"
    for label, notes in (("Failed", results.failures), ("Skipped", results.skipped)):
        yield from (f"<pre>{label}: {escape(note)}</pre>" for note in notes)
    if not code.stock:
        return
    totals = summarize(code.stock, code.fork) | summarize(
        results.compile.stock, results.compile.fork
    )
    yield from _table([Change(key, total.stock, total.fork) for key, total in totals.items()])
    yield '<h3>Instructions: <span class="stock">stock</span>,'
    yield '<span class="fork">Lanewise</span></h3>'
    pairs = {name: (counts, code.fork.get(name, {})) for name, counts in code.stock.items()}
    longest = max(1, *(side.get("instructions", 0) for pair in pairs.values() for side in pair))
    for name, (stock, fork) in pairs.items():
        yield from _kernel(name, stock, fork, longest, results.changes.get(name))


def _kernel(
    name: str, stock: Counts, fork: Counts, longest: float, changes: KernelChanges | None
) -> Iterator[str]:
    length = Change("instructions", stock.get("instructions", 0), fork.get("instructions", 0))
    yield f'<details><summary><code title="{escape(name)}">{escape(name)}</code><span>'
    for side, value in (("stock", length.stock), ("fork", length.fork)):
        yield f'<i class="{side}" style="width:{value / longest:.1%}" title="{value:,.0f}"></i>'
    yield f'</span><b class="{_verdict(length)}">{percent(length)}</b></summary>'
    yield from _table([Change(key, value, fork.get(key, 0)) for key, value in stock.items()])
    if changes:
        fired = [f"{escape(key)} ({count})" for key, count in sorted(changes.optimizations.items())]
        yield f"<p>Optimizations: {', '.join(fired) or 'none'}</p>"
        yield _diff(changes.diff)
    yield "</details>"


def _verdict(change: Change) -> str:
    metric = METRICS.get(change.name, Metric())
    if abs(change.relative) <= metric.noise:
        return "same"
    return "better" if (change.relative > 0) == metric.higher_is_better else "worse"


def _table(rows: Sequence[Change]) -> Iterator[str]:
    yield "<table><tr><th><th>Stock<th>Lanewise<th>Change"
    for row in rows:
        yield (
            f"<tr><td>{row.name}<td>{number(row.name, row.stock)}<td>{number(row.name, row.fork)}"
            f'<td class="{_verdict(row)}">{percent(row)}'
        )
    yield "</table>"


def _diff(lines: Sequence[str]) -> str:
    if not lines:
        return "<p>The assembly is the same.</p>"
    shown = [
        f'<span class="{_DIFF_CLASSES.get(line[:1], "")}">{escape(line)}</span>'
        for line in lines[:MAX_DIFF_LINES]
    ]
    if hidden := len(lines) - len(shown):
        shown.append(f"and {plural(hidden, 'more line')}; --keep leaves the whole code")
    return "<pre>" + "\n".join(shown) + "</pre>"

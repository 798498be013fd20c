"""Compares the cost model with llc on lane counts and constants that the table lacks."""

from pathlib import Path

from lanewise.costs.measure import emitted, modelled
from lanewise.costs.operations import operations


def close_shares(tools: Path, gpu: str) -> tuple[int, float, float]:
    """The number of cells, and the shares within 25% or one instruction, in size and in slots."""
    rows = [operation for operation in operations() if operation.element != "i128"]
    shapes = [(3, 7), (8, 25), (1, 100), (6, 3)]
    module = "".join(op.function(f"f{n}", *shapes[n % len(shapes)]) for n, op in enumerate(rows))
    pairs = list(zip(modelled(tools, gpu, module), emitted(tools, gpu, module), strict=True))

    def share(kind: int) -> float:
        close = sum(abs(a[kind] - b[kind]) <= max(1, b[kind] / 4) for a, b in pairs)
        return close / len(pairs)

    return len(pairs), share(0), share(1)

"""Writes the cost table from what llc emits."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lanewise.costs.measure import GPUS, Cost, emitted
from lanewise.costs.operations import operations

LANES = (1, 2, 4)
_HEADER = f"""\
// Written by utils/costs from what llc emits. Each row has an operation, its form, the element
// types that it takes and gives, and instructions and issue slots for 1, 2 and 4 lanes on each of
// {", ".join(GPUS)}.
"""


def generate(tools: Path) -> str:
    rows = operations()
    cells = [(operation, lanes) for operation in rows for lanes in LANES]
    module = "".join(op.function(f"f{n}", lanes) for n, (op, lanes) in enumerate(cells))
    with ThreadPoolExecutor() as pool:
        columns = list(pool.map(lambda gpu: emitted(tools, gpu, module), GPUS))

    def describe(costs: list[Cost]) -> str:
        return ",".join(str(number) for cost in costs for number in cost)

    lines = []
    for index, operation in enumerate(rows):
        families = (describe(column[index * len(LANES) :][: len(LANES)]) for column in columns)
        lines.append(f"ROW({operation.key}, {', '.join(families)})\n")
    return _HEADER + "".join(lines)

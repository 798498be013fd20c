"""Static counts of llc's output, remembered by content, since ptxas is slower than llc."""

import json
from pathlib import Path

from lanewise.bench import amdgpu_counts, gpus, sass_counts
from lanewise.bench.files import digest, replacing
from lanewise.bench.frontend import Frontend, version
from lanewise.bench.metrics import Table
from lanewise.paths import CACHE

COUNTS = CACHE / "counts"


def count(path: Path, tools: Frontend) -> Table:
    """Return the counts of each kernel in an object or PTX file."""
    gpu = tools.gpu
    reader = tools.cuda / "bin/ptxas" if gpu.is_nvidia else tools.stock / "llvm-objdump"
    # A change in how we count must not be answered from the cache.
    counter = sass_counts if gpu.is_nvidia else amdgpu_counts
    method = [Path(str(module.__file__)).read_bytes() for module in (counter, gpus)]
    entry = COUNTS / f"{digest(path.read_bytes(), gpu.name, version(reader), *method)}.json"
    table: Table
    if entry.exists():
        table = json.loads(entry.read_text())
        return table
    if gpu.is_nvidia:
        table = sass_counts.count_ptx(path, gpu, tools.cuda)
    else:
        table = amdgpu_counts.count_object(path, gpu, tools.stock)
    with replacing(entry) as partial:
        partial.write_text(json.dumps(table))
    return table

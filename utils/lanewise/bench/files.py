"""Writing files so that an interrupted or concurrent run never sees half of one."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a name to write to, which becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        partial = Path(folder) / path.name
        yield partial
        partial.replace(path)


def digest(*parts: str | bytes) -> str:
    """Return a hash that changes when any part does."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()

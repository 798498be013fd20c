"""utils/bench: stock LLVM against the fork, on real kernels."""

from lanewise.bench.cli import main

__all__ = ["main"]

"""Where things are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUICK_BUILD = ROOT / "build"
# An in-tree build names its folder here when it runs our tests.
BUILD = Path(os.environ.get("LANEWISE_BUILD") or QUICK_BUILD).absolute()
BIN = BUILD / "bin"
STOCK_BIN = Path("/usr/lib/llvm-22/bin")
CUDA = Path(os.environ.get("CUDA_PATH") or "/usr/local/cuda")
# Downloads outlive the build folder and are shared between checkouts.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lanewise"

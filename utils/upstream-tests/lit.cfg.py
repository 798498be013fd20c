"""Runs upstream's tests from the joined tree, on our tools, with our optimizations off."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats
from lit.TestingConfig import SubstituteCaptures

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from lanewise.paths import BIN, BUILD, STOCK_BIN

config.name = "upstream"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".mir", ".s", ".test", ".txt", ".yaml"]
config.excludes = ["Inputs", "README.txt"]
config.test_source_root = str(BUILD / "llvm-project/llvm/test")
config.test_exec_root = str(BUILD / "upstream-tests")
config.environment["PATH"] = os.pathsep.join([str(BIN), str(STOCK_BIN), os.defpath])
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"

# Upstream's lit.local.cfg files read these.
config.targets = frozenset(["AMDGPU", "NVPTX", "X86"])
config.targets_to_build = " ".join(config.targets)
config.target_triple = "x86_64-pc-linux-gnu"
config.available_features |= {f"{target.lower()}-registered-target" for target in config.targets}
config.available_features |= {"default_triple", "llvm-64-bits", "shell", "system-linux", "zlib"}

config.substitutions += [
    # For a user's mistake the fork exits with status 1 where stock aborts.
    (r"\bnot --crash (?=llc)", """sh -c '! "$@"' sh """),
    (r"(?<![-./\w%])(llc|opt)(?![-./\w])", SubstituteCaptures(r"\1 -lanewise-disable=all")),
    ("%python", shlex.quote(sys.executable)),
]

"""The project's own workloads, which the tests check and the benchmark measures."""

import re
from pathlib import Path

from lanewise.bench.gpus import Gpu
from lanewise.paths import ROOT
from lanewise.process import run

WORKLOADS = ROOT / "test/Run/Workloads"


def find_workloads(only: re.Pattern[str]) -> dict[str, Path]:
    named = {f"workload-{path.stem}": path for path in sorted(WORKLOADS.glob("*.cu"))}
    return {name: path for name, path in named.items() if only.search(name)}


def workload_flags(gpu: Gpu) -> list[str]:
    """Return clang's flags for a workload, which needs no device library and no toolkit."""
    # An installed toolkit would choose the PTX version, so clang is shown none.
    cuda = ["-x", "cuda", "--cuda-path=/dev/null", "--cuda-feature=+ptx88"]
    hip = ["-x", "hip", "--no-gpu-bundle-output"]
    target = [f"--offload-arch={gpu.name}", "--offload-device-only", "-nogpulib", "-nogpuinc"]
    # With contraction, the back end would choose how results are rounded.
    flags = ["-std=c++17", "-O3", "-ffp-contract=off", "-fuse-cuid=none"]
    return [*(cuda if gpu.is_nvidia else hip), *target, *flags]


def compile_workload(source: Path, gpu: Gpu, tools: Path, output: Path) -> None:
    """Write a workload's optimized IR."""
    run([tools / "clang", *workload_flags(gpu), "-S", "-emit-llvm", source, "-o", output])

"""Upstream's tests of the two back ends, with our optimizations off."""

from pathlib import Path

from lanewise.paths import BUILD, QUICK_BUILD, ROOT
from lanewise.process import Error
from lanewise.suites import lit
from lanewise.suites.tally import Tally

SUITE = ROOT / "utils/upstream-tests"
TESTS = BUILD / "llvm-project/llvm/test"
QUICK_ONLY = "# In the quick build,"
PARENT_FOLDERS = (
    "Analysis/CostModel",
    "Analysis/UniformityAnalysis",
    "CodeGen",
    "CodeGen/MIR",
    "MC",
    "MC/Disassembler",
    "Transforms/**",
)


def read_expected_failures(file: Path) -> list[str]:
    """Read paragraphs that each give a reason as a comment, and then the tests that it covers."""
    names = []
    for paragraph in file.read_text().strip().split("\n\n"):
        lines = paragraph.splitlines()
        if not lines[0].startswith("#"):
            raise Error(f"{file}: {lines[0]} has no reason above it")
        if BUILD != QUICK_BUILD and lines[0].startswith(QUICK_ONLY):
            continue
        names += [line for line in lines if not line.startswith("#")]
    return names


def run_tests() -> Tally:
    folders = [
        SUITE / folder.relative_to(TESTS)
        for parent in PARENT_FOLDERS
        for target in ("AMDGPU", "NVPTX")
        for folder in sorted(TESTS.glob(f"{parent}/{target}"))
    ]
    expected_failures = read_expected_failures(SUITE / "expected-failures.txt")
    return lit.tally(lit.run_tests(folders, {}), expected_failures)

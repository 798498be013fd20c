"""Running lit and reading its results."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise.paths import STOCK_BIN
from lanewise.process import Error
from lanewise.suites.tally import Tally

SHOWN_OUTPUT_LINES = 60


@dataclass(frozen=True)
class Result:
    name: str
    code: str
    output: str


def run_tests(paths: Sequence[Path], parameters: Mapping[str, str]) -> list[Result]:
    with TemporaryDirectory() as folder:
        report = Path(folder, "results.json")
        options = [f"--param={name}={value}" for name, value in parameters.items()]
        # The caller decides what a failure is, so lit need not list them.
        options += ["--test-output=off", "--print-result-after=off", "--terse-summary"]
        subprocess.run([STOCK_BIN / "lit", *options, "--output", report, *paths], check=False)
        if not report.exists():
            raise Error("lit ran no tests; the cause is above")
        tests = json.loads(report.read_text())["tests"]
    return [Result(t["name"].partition(" :: ")[2], t["code"], t["output"]) for t in tests]


def tally(results: Sequence[Result], expected_failures: Sequence[str] = ()) -> Tally:
    """Count results, and show the unexpected ones. An expected failure has to fail."""
    counts = Tally()
    for result in results:
        if result.name in expected_failures:
            if result.code == "FAIL":
                counts.passed += 1
            else:
                counts.failures.append(f"{result.name}: listed as failing, but is {result.code}")
        elif result.code in ("PASS", "XFAIL"):
            counts.passed += 1
        elif result.code == "UNSUPPORTED":
            counts.skipped += 1
        else:
            shown = result.output.splitlines()[-SHOWN_OUTPUT_LINES:]
            print(f"{result.code}: {result.name}", *shown, sep="\n")
            counts.failures.append(result.name)
    missing = set(expected_failures) - {result.name for result in results}
    counts.failures += [f"{name}: listed as failing, but not found" for name in sorted(missing)]
    return counts

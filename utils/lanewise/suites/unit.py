"""The GoogleTest programs, and the unit tests of utils/."""

import json
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise.paths import BUILD, ROOT
from lanewise.suites.tally import Tally


def _run_google_tests(program: Path) -> Tally:
    with TemporaryDirectory() as folder:
        report = Path(folder, "results.json")
        options = ["--gtest_brief=1", f"--gtest_output=json:{report}"]
        if subprocess.run([program, *options], check=False).returncode != 0:
            return Tally(failures=[program.name])
        return Tally(passed=json.loads(report.read_text())["tests"])


def _run_python_tests() -> Tally:
    tests = unittest.defaultTestLoader.discover(str(ROOT / "unittests/utils"))
    result = unittest.TextTestRunner().run(tests)
    failures = [test.id() for test, _ in result.failures + result.errors]
    skipped = len(result.skipped)
    return Tally(result.testsRun - skipped - len(failures), skipped, failures)


def run_tests() -> Tally:
    programs = sorted((BUILD / "unittests/bin").iterdir())
    return sum(map(_run_google_tests, programs), _run_python_tests())

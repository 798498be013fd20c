"""Install what is missing, build the toolchain, and run the tests."""

import argparse
import shutil
from collections.abc import Callable

from lanewise import toolchain
from lanewise.bench import dependencies
from lanewise.paths import ROOT
from lanewise.process import progress
from lanewise.suites import lit, unit, upstream_tests, verifier
from lanewise.suites.tally import Tally

VERIFIER_SAMPLE = 10


def run_our_lit_tests() -> Tally:
    # Without micromamba, the few tests that need these libraries are skipped.
    parameters = {}
    if shutil.which("micromamba"):
        parameters["rocm_device_libs"] = str(dependencies.rocm_device_libs())
        parameters["hip_root"] = str(dependencies.hip_root())
    return lit.tally(lit.run_tests([ROOT / "test"], parameters))


def main() -> int:
    suites: dict[str, Callable[[], Tally]] = {
        "lit": run_our_lit_tests,
        "unit": unit.run_tests,
        "upstream": upstream_tests.run_tests,
        "verifier": lambda: verifier.run_tests(1 if args.full else VERIFIER_SAMPLE),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of: {' '.join(suites)}")
    parser.add_argument(
        "--full",
        action="store_true",
        help=f"give the verifier all of upstream's inputs, not 1 in {VERIFIER_SAMPLE}",
    )
    args = parser.parse_args()
    if unknown := [name for name in args.suites if name not in suites]:
        parser.error(f"no suite is named {unknown[0]}")

    toolchain.build("all", "LanewiseUnitTests")
    total = Tally()
    for name in args.suites or suites:
        progress(f"running the {name} suite")
        tally = suites[name]()
        if not tally.passed and not tally.failures:
            tally.failures.append(f"the {name} suite ran no test")
        progress(f"{name}: {tally}")
        total += tally
    for failure in total.failures:
        print(f"FAILED {failure}")
    print(total)
    return 1 if total.failures else 0

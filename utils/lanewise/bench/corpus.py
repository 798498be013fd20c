"""The corpus of real kernels, built once and kept as CACHE/corpus/GPU/NAME.bc."""

from collections.abc import Sequence
from pathlib import Path

from lanewise.bench.frontend import Frontend, Unit
from lanewise.bench.jobs import for_each
from lanewise.paths import CACHE

CORPUS = CACHE / "corpus"


def build_corpus(frontend: Frontend, units: Sequence[Unit], jobs: int) -> dict[str, Path]:
    """Return the bitcode of the units by name, building what is missing or out of date."""
    folder = CORPUS / frontend.gpu.name
    fingerprints = {unit.name: frontend.fingerprint(unit) for unit in units}
    bitcode = {unit.name: folder / f"{unit.name}.bc" for unit in units}

    def stamp(unit: Unit) -> Path:
        return folder / f"{unit.name}.stamp"

    def is_current(unit: Unit) -> bool:
        built = bitcode[unit.name].exists() and stamp(unit).exists()
        return built and stamp(unit).read_text() == fingerprints[unit.name]

    def build(unit: Unit) -> None:
        stamp(unit).unlink(missing_ok=True)
        frontend.build(unit, bitcode[unit.name])
        stamp(unit).write_text(fingerprints[unit.name])

    stale = {unit.name: unit for unit in units if not is_current(unit)}
    for_each(f"{frontend.gpu.name}: building the corpus", stale, build, jobs)
    return bitcode

"""A user's own folder of kernels, as inputs for llc."""

import re
from collections.abc import Sequence
from pathlib import Path

from lanewise.bench.frontend import Frontend, Language, Unit, read_source, targets, write_source
from lanewise.bench.gpus import Gpu
from lanewise.bench.jobs import for_each
from lanewise.process import Error, run

LANGUAGES: dict[str, Language] = {".cl": "cl", ".hip": "hip", ".cu": "cuda"}
SUFFIXES = (".ll", ".bc", *LANGUAGES)
TRIPLE = re.compile(r'^\s*target triple = "(\w+)', re.MULTILINE)
AMD_PROCESSOR = re.compile(r'^[^;\n]*"target-cpu"="(gfx[\w-]+)"', re.MULTILINE)


def find_kernels(folder: Path, only: re.Pattern[str]) -> dict[str, Path]:
    """Return the kernel files at any depth, by their paths within the folder."""
    found = {
        str(path.relative_to(folder)): path.absolute()
        for path in sorted(folder.rglob("*"))
        # macOS puts a hidden file with the same suffix beside each one that it copies.
        if path.suffix.lower() in SUFFIXES and path.is_file() and not path.name.startswith(".")
    }
    if not found:
        raise Error(f"{folder} holds no {', '.join(SUFFIXES)} file")
    return {name: path for name, path in found.items() if only.search(name)}


def is_for(ir: str, gpu: Gpu) -> bool:
    """Tell whether llc would compile this IR for the GPU: functions may name another."""
    architectures, processors = set(TRIPLE.findall(ir)), set(AMD_PROCESSOR.findall(ir))
    return architectures <= {gpu.architecture} and processors <= {gpu.name}


def prepare_kernels(
    frontend: Frontend, files: dict[str, Path], flags: Sequence[str], scratch: Path, jobs: int
) -> dict[str, Path]:
    """Return IR for each of the files that is meant for the front end's GPU."""
    gpu = frontend.gpu
    outputs = {path: scratch / f"input-{index}" for index, path in enumerate(files.values())}
    units = {
        path: source_unit(path, language, flags)
        for path in files.values()
        if (language := LANGUAGES.get(path.suffix.lower())) and targets(language, gpu)
    }
    for unit in units.values():
        # Downloads happen here, before the jobs could race for them.
        frontend.fingerprint(unit)

    def prepare(path: Path) -> Path | None:
        if path in units:
            frontend.build(units[path], outputs[path])
            return outputs[path]
        if path.suffix.lower() == ".bc":
            ir = run([frontend.stock / "llvm-dis", path, "-o", "-"])
            return path if is_for(ir, gpu) else None
        if path.suffix.lower() == ".ll" and is_for(ir := read_source(path), gpu):
            write_source(outputs[path], ir)
            return outputs[path]
        return None

    prepared = for_each(f"{gpu.name}: reading kernels", files, prepare, jobs)
    return {name: path for name, path in prepared.items() if path}


def source_unit(path: Path, language: Language, flags: Sequence[str]) -> Unit:
    # Including the file where it lies keeps its name in diagnostics and finds its own headers.
    return Unit(path.name, "", (*flags, "-include", str(path)), language)

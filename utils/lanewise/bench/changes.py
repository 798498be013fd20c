"""What the fork did to each function: its optimizations, and a diff of the assembly."""

import re
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise.bench.compilation import Compiler
from lanewise.bench.results import KernelChanges
from lanewise.process import run

_AMDGPU_FUNCTION = re.compile(r'(?ms)^\t\.type\t"?([^\n]+?)"?,@function\n(.*?)^\.Lfunc_end')
_PTX_KERNEL = re.compile(r"(?ms)^[^\n]*\.entry ([^\s(]+)(.*?)^\}$")
_REMARK = re.compile(r"(?ms)^Pass: +lanewise-(\S+)$.*?^Function: +['\"]?(.+?)['\"]?$")


def find_changes(compiler: Compiler, name: str, source: Path) -> dict[str, KernelChanges]:
    """Compile one file again, to assembly and with remarks. The keys are the rows' names."""
    pattern = _PTX_KERNEL if compiler.gpu.is_nvidia else _AMDGPU_FUNCTION
    with TemporaryDirectory() as scratch:
        folder, code = Path(scratch), {}
        remarks = folder / "remarks.yaml"
        for side, toolchain in compiler.toolchains.items():
            flags = ["-filetype=asm", "-asm-verbose=0"]
            if side == "fork":
                flags += [f"-pass-remarks-output={remarks}", "-pass-remarks-filter=lanewise"]
            verbose = replace(toolchain, llc_flags=(*toolchain.llc_flags, *flags))
            module = toolchain.llc_input(source, compiler.output(side, name))
            assembly = run(verbose.llc_command(module, compiler.gpu, Path("-")))
            code[side] = dict(pattern.findall(assembly))
        fired: dict[str, Counter[str]] = {function: Counter() for function in code["fork"]}
        for optimization, function in _REMARK.findall(remarks.read_text(errors="replace")):
            fired.get(function, Counter())[optimization] += 1
        return {
            f"{name}:{function}": KernelChanges(
                dict(fired[function]), _diff(code["stock"].get(function, ""), text, folder)
            )
            for function, text in code["fork"].items()
        }


def _diff(stock: str, fork: str, folder: Path) -> Sequence[str]:
    # difflib takes minutes on a long kernel.
    for side, text in (("stock", stock), ("fork", fork)):
        (folder / side).write_text(text)
    command = ["diff", "--text", "--unified", "stock", "fork"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return done.stdout.splitlines()[2:]

"""Runs PTX instructions on edge values, in the emulator and on a GPU, and compares the bits."""

import functools
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from lanewise.fuzz.values import BFLOAT, DOUBLE, FLOAT, HALF, edge_bits, float_bits, integer
from lanewise.process import Error, run
from lanewise.threeway import Judgement, Outcome, Runner, Tolerance, ToolFailure, Verdict, judge

BATCH_SIZE = 100
_BLOCK, _GRID = 256, 8
_LANES = _BLOCK * _GRID
# Operands and results each take 8 bytes a lane.
_COLUMN_BYTES = 8 * _LANES
_OPERAND = re.compile(r"([=$])(\w+)")
_FLOATS = {each.suffix: each for each in (HALF, BFLOAT, FLOAT, DOUBLE)}
_BOUNDS = {"pred": 2, "lane": 32, "count": 72}
# Above the ISA's bounds on the approximate instructions, and below any wrong function.
_ERRORS = {"f16": 2e-3, "bf16": 2e-2, "f32": 2e-6, "f64": 2e-6}


def _register_bits(kind: str) -> int:
    if kind in _BOUNDS:
        return 32
    if re.fullmatch(r"e\dm\dx2|[su]8", kind):
        return 16
    return int(re.findall(r"\d+", kind)[0]) * (2 if kind.endswith("x2") else 1)


def _draw(rng: Random, kind: str) -> int:
    if kind in _BOUNDS:
        return rng.randrange(_BOUNDS[kind])
    if kind.endswith("16x2"):
        return _draw(rng, kind[:-2]) << 16 | _draw(rng, kind[:-2])
    prefix, _, name = kind.rpartition("_")
    if prefix == "whole":
        return float_bits(_FLOATS[name], rng.randint(-3, 3))
    return edge_bits(rng, _FLOATS.get(name) or integer(_register_bits(name))) | (prefix == "odd")


@functools.cache
def _column(kind: str, position: int) -> Sequence[int]:
    rng = Random(f"{kind} {position}")
    return [_draw(rng, kind) for _ in range(_LANES)]


def _operands(form: str, sign: str) -> list[str]:
    return [kind for each, kind in _OPERAND.findall(form) if each == sign]


def _kernel(name: str, form: str) -> str:
    """One line, so that a complaint of ptxas names the form."""
    before, after = [], []

    def allocate(operand: re.Match[str]) -> str:
        is_result, bits = operand[1] == "=", _register_bits(operand[2])
        register = word = f"%v{operand.start()}"
        declaration = f".reg .b{bits} {word};"
        if operand[2] == "pred":
            register += "p"
            declaration += f" .reg .pred {register};"
        before.append(declaration)
        if is_result:
            address = f"[out+{len(_operands(form[: operand.start()], '=')) * _COLUMN_BYTES}]"
            after.extend([f"selp.b32 {word}, 1, 0, {register};"] * (register != word))
            after.append(f"st.global.b{bits} {address}, {word};")
        else:
            position = len(_operands(form[: operand.start()], "$"))
            before.append(f"ld.param.u64 in, [p{position}]; add.u64 in, in, offset;")
            before.append(f"ld.global.b{bits} {word}, [in];")
            before.extend([f"setp.ne.b32 {register}, {word}, 0;"] * (register != word))
        return register

    body = _OPERAND.sub(allocate, form)
    inputs = "".join(f", .param .u64 p{n}" for n in range(len(_operands(form, "$"))))
    return (
        f".entry {name}(.param .u64 results, .param .u64 memory{inputs}) {{ "
        f".shared .align 8 .b8 words[{8 * _BLOCK}]; .reg .b32 lane, group, shared; "
        ".reg .b64 offset, in, out, global; mov.u32 lane, %tid.x; mov.u32 group, %ctaid.x; "
        "mov.u32 shared, words; mad.lo.u32 shared, lane, 8, shared; "
        f"mad.lo.u32 lane, group, {_BLOCK}, lane; mul.wide.u32 offset, lane, 8; "
        "ld.param.u64 out, [results]; add.u64 out, out, offset; "
        "ld.param.u64 global, [memory]; add.u64 global, global, offset; "
        f"{' '.join(before)} {body}; {' '.join(after)} ret; }}\n"
    )


def _launch(name: str, form: str, folder: Path) -> list[str]:
    flags = [f"--kernel={name}", f"--grid={_GRID}", f"--block={_BLOCK}", "--print=0"]
    flags += [f"--arg=zeros:{n * _COLUMN_BYTES}" for n in (len(_operands(form, "=")), 1)]
    for position, kind in enumerate(_operands(form, "$")):
        path = folder / f"{kind}-{position}"
        if not path.exists():
            path.write_bytes(b"".join(v.to_bytes(8, "little") for v in _column(kind, position)))
        flags.append(f"--arg=file:{path}")
    return flags


def _compare(form: str, launch: Sequence[str], on_gpu: Outcome, emulated: Outcome) -> Judgement:
    tolerances = {}
    if re.search(r"\.(approx|full)", form):
        element = _operands(form, "=")[0].removesuffix("x2")
        tolerances[0] = Tolerance(element, _ERRORS[element])
    judgement = judge(on_gpu, emulated, launch, tolerances)
    if judgement.verdict != Verdict.WRONG:
        return judgement
    lane = judgement.places[0][1] // 8 % _LANES
    values = (hex(_column(kind, n)[lane]) for n, kind in enumerate(_operands(form, "$")))
    return Judgement(Verdict.WRONG, f"for {', '.join(values)}, {judgement.detail}")


@dataclass(frozen=True)
class Sweep:
    emulator: Path
    ptxas: Path
    gpu: str
    scratch: Path

    def _assemble(self, forms: Sequence[str], module: Path) -> list[str]:
        """Write the module and its cubin with the forms that ptxas takes, and return those."""
        header = f".version 8.8\n.target {self.gpu}\n.address_size 64\n"
        while forms:
            module.write_text(header + "".join(_kernel(f"k{n}", f) for n, f in enumerate(forms)))
            try:
                run([self.ptxas, f"-arch={self.gpu}", module, "-o", module.with_suffix(".cubin")])
                break
            except Error as error:
                lines = {int(n) for n in re.findall(r"line (\d+); (?:error|fatal)", str(error))}
                numbered = enumerate(forms, header.count("\n") + 1)
                rest = [form for line, form in numbered if line not in lines]
                if len(rest) == len(forms):
                    raise
                forms = rest
        return list(forms)

    def check(self, forms: Sequence[str]) -> list[tuple[str, Judgement]]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            folder = Path(name)
            module = folder / "forms.ptx"
            if not (forms := self._assemble(forms, module)):
                return []
            launches = [_launch(f"k{n}", form, folder) for n, form in enumerate(forms)]
            try:
                emulated = Runner(self.emulator, folder).execute(module, launches)
                gpu = Runner(self.emulator, folder, on_hardware=True)
                on_gpu = gpu.execute(module.with_suffix(".cubin"), launches)
            except ToolFailure as failure:
                raise Error(str(failure)) from failure
        rows = zip(forms, launches, on_gpu, emulated, strict=True)
        return [(row[0], _compare(*row)) for row in rows]

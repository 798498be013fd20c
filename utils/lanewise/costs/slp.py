"""Straight-line kernels, compiled with and without the SLP vectorizer."""

import re
from collections.abc import Iterator
from pathlib import Path

from lanewise.costs.measure import emitted, run_on

_NOT_COUNTED = re.compile(r"s_(wait|nop|delay|clause|code_end)")
# Each makes %r of the type T from %x and %y. W is a wider type.
_FLOAT_FORMULAS = {
    "add": "%r = fadd {T} %x, %y",
    "scale": "%r = fmul {T} %x, %scalar",
    "axpy": "%r = call {T} @llvm.fmuladd({T} %x, {T} %scalar, {T} %y)",
    "square-difference": "%d = fsub {T} %x, %y\n%r = fmul {T} %d, %d",
    "divide": "%r = fdiv {T} %x, %y",
    "relu": "%d = fadd {T} %x, %y\n%r = call {T} @llvm.maxnum({T} %d, {T} 0.0)",
    "choose": "%c = fcmp olt {T} %x, %y\n%d = fmul {T} %x, %y\n%r = select i1 %c, {T} %d, {T} %y",
    "root": "%d = fmul {T} %x, %y\n%r = call {T} @llvm.sqrt({T} %d)",
    "negate": "%d = fneg {T} %x\n%e = call {T} @llvm.fabs({T} %y)\n%r = fmul {T} %d, %e",
    "widened": "%d = fpext {T} %x to {W}\n%e = fpext {T} %y to {W}\n"
    "%f = call {W} @llvm.fma({W} %d, {W} %e, {W} 1.0)\n%r = fptrunc {W} %f to {T}",
}
_INTEGER_FORMULAS = {
    "add": "%r = add {T} %x, %y",
    "multiply-add": "%d = mul {T} %x, %scalar\n%r = add {T} %d, %y",
    "logic": "%d = and {T} %x, %y\n%r = xor {T} %d, %scalar",
    "shift": "%d = lshr {T} %x, 3\n%r = add {T} %d, %y",
    "saturate": "%r = call {T} @llvm.uadd.sat({T} %x, {T} %y)",
    "minimum": "%r = call {T} @llvm.smin({T} %x, {T} %y)",
    "choose": "%c = icmp ult {T} %x, %scalar\n%r = select i1 %c, {T} %x, {T} %y",
    "high-product": "%d = zext {T} %x to {W}\n%e = zext {T} %y to {W}\n%f = mul {W} %d, %e\n"
    "%g = lshr {W} %f, 7\n%r = trunc {W} %g to {T}",
}
_WIDER = {
    "half": "float",
    "bfloat": "float",
    "float": "double",
    "i8": "i32",
    "i16": "i32",
    "i32": "i64",
}


def _kernel(ty: str, formula: str, count: int, is_sum: bool) -> str:
    """Applies the formula to `count` neighbours, and stores each result or their sum."""
    pointer = "ptr addrspace(1)"
    lines = [f"({pointer} noalias align 16 %p, {pointer} noalias align 16 %q,"]
    lines.append(f"{pointer} noalias align 16 %out, {ty} %scalar) {{")
    total = "%scalar"
    for n in range(count):
        step = [
            f"%{v}.at = getelementptr inbounds {ty}, {pointer} %{base}, i64 {n}"
            for v, base in (("x", "p"), ("y", "q"), ("r", "out"))
        ]
        step += [f"%{v} = load {ty}, {pointer} %{v}.at" for v in "xy"]
        step.append(formula.format(T=ty, W=_WIDER[ty]))
        lines.append(re.sub(r"%([xyrc-g])\b", rf"%\g<1>{n}", "\n".join(step)))
        if is_sum:
            lines.append(f"%sum{n} = {'add' if ty[0] == 'i' else 'fadd fast'} {ty} {total}, %r{n}")
            total = f"%sum{n}"
        else:
            lines.append(f"store {ty} %r{n}, {pointer} %r{n}.at")
    return "\n".join([*lines, f"store {ty} {total}, {pointer} %out" * is_sum, "ret void\n}\n"])


def _kernels() -> Iterator[tuple[str, str]]:
    for ty in _WIDER:
        for name, formula in (_INTEGER_FORMULAS if ty[0] == "i" else _FLOAT_FORMULAS).items():
            for count in (2, 4, 8):
                for is_sum in (False, True):
                    label = f"{'sum of ' * is_sum}{name} on {count} x {ty}"
                    yield label, _kernel(ty, formula, count, is_sum)


def lengths(tools: Path, gpu: str) -> dict[str, tuple[int, int]]:
    """The instructions of each kernel, without SLP and with it."""
    names, texts = zip(*_kernels(), strict=True)
    module = "".join(f"define void @f{n}{text}" for n, text in enumerate(texts))

    def sizes(flag: str) -> list[int]:
        optimized, _ = run_on(tools / "opt", gpu, module, ["-O3", flag, "-S"])
        return [cost.size for cost in emitted(tools, gpu, optimized, _NOT_COUNTED)]

    pairs = zip(sizes("-vectorize-slp=false"), sizes("-vectorize-slp=true"), strict=True)
    return dict(zip(names, pairs, strict=True))

"""The operations that the cost table has a row for."""

from collections.abc import Iterator
from dataclasses import dataclass

INTEGERS = ("i8", "i16", "i32", "i64", "i128")
FLOATS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
# The names of GCNCostModel.cpp.
ELEMENTS = {"half": "F16", "bfloat": "BF16", "float": "F32", "double": "F64"}
OPCODES = {
    name.lower(): f"Instruction::{name}"
    for name in [
        "Add",
        "Sub",
        "Mul",
        "And",
        "Or",
        "Xor",
        "Shl",
        "LShr",
        "AShr",
        "UDiv",
        "SDiv",
        "URem",
        "SRem",
        "FNeg",
        "FAdd",
        "FSub",
        "FMul",
        "FDiv",
        "FRem",
        "ICmp",
        "FCmp",
        "Trunc",
        "ZExt",
        "SExt",
        "FPTrunc",
        "FPExt",
        "FPToSI",
        "FPToUI",
        "SIToFP",
        "UIToFP",
        "ExtractElement",
        "InsertElement",
        "ShuffleVector",
    ]
}


def bits(element: str) -> int:
    return FLOATS.get(element) or int(element[1:])


def vector(element: str, lanes: int) -> str:
    return element if lanes == 1 else f"<{lanes} x {element}>"


@dataclass(frozen=True)
class Operation:
    """`text` computes the result from %a, %b and %c. Its fields are filled for a lane count."""

    name: str
    element: str
    text: str
    form: str = "Plain"
    result: str = "{T}"
    arguments: tuple[str, ...] = ("{T}", "{T}", "{T}")
    # The element type that a conversion makes.
    target: str = ""
    needs_vector: bool = False

    @property
    def key(self) -> str:
        intrinsic = f"intrinsic(Intrinsic::{self.name.replace('.', '_')})"
        is_call = self.text.startswith("call")
        elements = (ELEMENTS.get(e, e.upper()) for e in (self.element, self.target or self.element))
        return ", ".join([intrinsic if is_call else OPCODES[self.name], self.form, *elements])

    def function(self, name: str, lanes: int, constant: int = 11) -> str:
        """A function that takes the operands in VGPRs and returns the result."""

        def mask(indices: list[int]) -> str:
            return f"{vector('i32', lanes)} <{', '.join(f'i32 {i}' for i in indices)}>"

        def splat(value: int) -> str:
            return str(value) if lanes == 1 else f"splat ({self.element} {value})"

        if self.needs_vector:
            lanes = max(lanes, 2)
        fields = {
            "E": self.element,
            "T": vector(self.element, lanes),
            "U": vector(self.target or self.element, lanes),
            "I1": vector("i1", lanes),
            "I32": vector("i32", lanes),
            "constant": splat(constant),
            "amount": splat(constant % bits(self.element)),
            "power": splat(1 << constant % 6),
            "splat": mask([0] * lanes),
            "reverse": mask(list(reversed(range(lanes)))),
            "zip": mask([i // 2 + lanes * (i % 2) for i in range(lanes)]),
        }
        parameters = ", ".join(f"{ty} %{n}" for ty, n in zip(self.arguments, "abc", strict=False))
        flushing = '"denormal-fp-math-f32"="preserve-sign"' * ("Flushing" in self.form)
        head = f"define {self.result} @{name}({parameters}) {flushing}"
        return f"{head} {{{{\n  %r = {self.text}\n  ret {self.result} %r\n}}}}\n".format(**fields)


def _call(name: str, element: str, count: int, flags: str = "", form: str = "Plain") -> Operation:
    operands = ", ".join(f"{{T}} %{operand}" for operand in "abc"[:count])
    return Operation(name, element, f"call {flags} {{T}} @llvm.{name}({operands})", form)


def _cast(name: str, element: str, target: str) -> Operation:
    return Operation(name, element, f"{name} {{T}} %a to {{U}}", result="{U}", target=target)


def _reduction(name: str, element: str, start: str = "", flags: str = "") -> Operation:
    name = f"vector.reduce.{name}"
    text = f"call {flags} {{E}} @llvm.{name}({start}{{T}} %a)"
    form = "Reassociated" if flags else "Plain"
    return Operation(name, element, text, form, "{E}", ("{T}", "{E}"), needs_vector=True)


def _integer_operations(element: str) -> Iterator[Operation]:
    for name in [
        "add",
        "sub",
        "mul",
        "and",
        "or",
        "xor",
        "shl",
        "lshr",
        "ashr",
        "udiv",
        "sdiv",
        "urem",
        "srem",
    ]:
        yield Operation(name, element, f"{name} {{T}} %a, %b")
    for name in ["mul", "udiv", "sdiv", "urem", "srem"]:
        yield Operation(name, element, f"{name} {{T}} %a, {{constant}}", "ByConstant")
        yield Operation(name, element, f"{name} {{T}} %a, {{power}}", "ByPowerOf2")
    for name in ("shl", "lshr", "ashr"):
        yield Operation(name, element, f"{name} {{T}} %a, {{amount}}", "ByConstant")
    yield Operation("icmp", element, "icmp slt {T} %a, %b", result="{I1}")
    for name in [
        "smin",
        "smax",
        "umin",
        "umax",
        "sadd.sat",
        "ssub.sat",
        "uadd.sat",
        "usub.sat",
        "sshl.sat",
        "ushl.sat",
    ]:
        yield _call(name, element, 2)
    for name in ["sadd", "ssub", "uadd", "usub", "smul", "umul"]:
        name, pair = f"{name}.with.overflow", "{{{T}, {I1}}}"
        text = f"call {pair} @llvm.{name}({{T}} %a, {{T}} %b)"
        yield Operation(name, element, text, result=pair)
    for name in ["ctpop", "bitreverse"] + ["bswap"] * (element != "i8"):
        yield _call(name, element, 1)
    for name in ("ctlz", "cttz", "abs"):
        yield Operation(name, element, f"call {{T}} @llvm.{name}({{T}} %a, i1 false)")
    for name in ("fshl", "fshr"):
        yield _call(name, element, 3)
        text = f"call {{T}} @llvm.{name}({{T}} %a, {{T}} %b, {{T}} {{amount}})"
        yield Operation(name, element, text, "ByConstant")
    for name in ("scmp", "ucmp"):
        text = f"call {{I32}} @llvm.{name}({{T}} %a, {{T}} %b)"
        yield Operation(name, element, text, result="{I32}")
    for name in ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]:
        yield _reduction(name, element)
    for target in INTEGERS:
        for name in ("trunc",) if bits(target) < bits(element) else ("zext", "sext"):
            if target != element:
                yield _cast(name, element, target)
    for target in FLOATS if element != "i128" else ():
        yield from (_cast(name, element, target) for name in ("sitofp", "uitofp"))


def _approximable_operations(element: str) -> Iterator[Operation]:
    """These depend on afn, and for float on whether denormals are flushed."""
    forms = {"Plain": "", "Approximate": "afn"}
    if element == "float":
        forms |= {"Flushing": "", "Approximate | Flushing": "afn"}
    library = (
        ["exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "pow"]
        if element != "double"
        else []
    )
    for form, flags in forms.items():
        for name in ("fdiv", "frem"):
            yield Operation(name, element, f"{name} {flags} {{T}} %a, %b", form)
        for name in ("sqrt", *library):
            yield _call(name, element, 2 if name == "pow" else 1, flags, form)


def _float_operations(element: str) -> Iterator[Operation]:
    yield from _approximable_operations(element)
    for name in ("fadd", "fsub", "fmul"):
        yield Operation(name, element, f"{name} {{T}} %a, %b")
    yield Operation("fneg", element, "fneg {T} %a")
    yield Operation("fcmp", element, "fcmp olt {T} %a, %b", result="{I1}")
    for name in [
        "fabs",
        "floor",
        "ceil",
        "trunc",
        "rint",
        "nearbyint",
        "round",
        "roundeven",
        "canonicalize",
    ]:
        yield _call(name, element, 1)
    for name in ["minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum"]:
        yield _call(name, element, 2)
        yield _call(name, element, 2, "nnan", "NoNaNs")
    yield from (
        _call("copysign", element, 2),
        _call("fma", element, 3),
        _call("fmuladd", element, 3),
    )
    text = "call {T} @llvm.ldexp({T} %a, {I32} %b)"
    yield Operation("ldexp", element, text, arguments=("{T}", "{I32}"))
    text = "call {I1} @llvm.is.fpclass({T} %a, i32 264)"
    yield Operation("is.fpclass", element, text, result="{I1}")
    for name, result in (("frexp", "{{{T}, {I32}}}"), ("lrint", "{I32}"), ("lround", "{I32}")):
        yield Operation(name, element, f"call {result} @llvm.{name}({{T}} %a)", result=result)
    for name in ("fadd", "fmul"):
        yield from (_reduction(name, element, "{E} %b, ", flags) for flags in ("", "reassoc"))
    yield from (_reduction(name, element) for name in ("fmin", "fmax", "fminimum", "fmaximum"))
    for target in FLOATS:
        if bits(target) != bits(element):
            yield _cast("fpext" if bits(target) > bits(element) else "fptrunc", element, target)
    for target in INTEGERS[:-1]:
        for name in ("fptosi", "fptoui"):
            yield _cast(name, element, target)
            text = f"call {{U}} @llvm.{name}.sat({{T}} %a)"
            yield Operation(f"{name}.sat", element, text, result="{U}", target=target)


def _lane_operations(element: str) -> Iterator[Operation]:
    indexed = ("{T}", "{E}", "i32")
    for name, form, text, result, arguments in (
        ("extractelement", "Plain", "{T} %a, i32 %c", "{E}", indexed),
        ("insertelement", "Plain", "{T} %a, {E} %b, i32 %c", "{T}", indexed),
        ("shufflevector", "Plain", "{T} %a, {T} %b, {zip}", "{T}", ("{T}", "{T}")),
        ("shufflevector", "Splat", "{T} %a, {T} poison, {splat}", "{T}", ("{T}",)),
        ("shufflevector", "Reverse", "{T} %a, {T} poison, {reverse}", "{T}", ("{T}",)),
    ):
        yield Operation(name, element, f"{name} {text}", form, result, arguments, needs_vector=True)


def operations() -> list[Operation]:
    return [
        *(operation for element in INTEGERS for operation in _integer_operations(element)),
        *(operation for element in FLOATS for operation in _float_operations(element)),
        *(operation for element in (*INTEGERS, *FLOATS) for operation in _lane_operations(element)),
    ]

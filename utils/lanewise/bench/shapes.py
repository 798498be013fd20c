"""Kernels of any size, in the shapes that GPU code generators commonly emit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

Lines = Iterator[str]


@dataclass(frozen=True)
class Target:
    """The parts of a kernel that differ between back ends."""

    triple: str
    calling_conv: str
    thread_id: str
    alloca_space: int
    attributes: str


TARGETS = {
    "amdgcn": Target(
        "amdgcn-amd-amdhsa",
        "amdgpu_kernel",
        "llvm.amdgcn.workitem.id.x",
        5,
        '"amdgpu-flat-work-group-size"="1,256"',
    ),
    "nvptx64": Target("nvptx64-nvidia-cuda", "ptx_kernel", "llvm.nvvm.read.ptx.sreg.tid.x", 0, ""),
}


def begin(t: Target, name: str = "kernel") -> Lines:
    """Open a kernel; defines %tid, per-thread pointers %src and %dst, and an input %x."""
    yield (
        f"define {t.calling_conv} void @{name}"
        "(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) #0 {"
    )
    yield "entry:"
    yield f"  %tid = call i32 @{t.thread_id}()"
    yield gep("src", "i32", "%in", "%tid")
    yield gep("dst", "i32", "%out", "%tid")
    yield load("x", "i32", "%src")


def end() -> Lines:
    yield "  ret void"
    yield "}"


def gep(name: str, ty: str, base: str, index: int | str, space: int = 1) -> str:
    return f"  %{name} = getelementptr inbounds {ty}, ptr addrspace({space}) {base}, i32 {index}"


def load(name: str, ty: str, pointer: str, space: int = 1) -> str:
    return f"  %{name} = load {ty}, ptr addrspace({space}) {pointer}, align 4"


def store(ty: str, value: str, pointer: str, space: int = 1) -> str:
    return f"  store {ty} {value}, ptr addrspace({space}) {pointer}, align 4"


def load_at(name: str, ty: str, base: str, index: int | str, space: int = 1) -> Lines:
    yield gep(f"{name}.p", ty, base, index, space)
    yield load(name, ty, f"%{name}.p", space)


def store_at(name: str, ty: str, base: str, index: int | str, space: int = 1) -> Lines:
    yield gep(f"{name}.q", ty, base, index, space)
    yield store(ty, f"%{name}", f"%{name}.q", space)


def lds_loads(t: Target, n: int) -> Lines:
    """N shared-memory loads off one base in one block, summed."""
    yield "@lds = external addrspace(3) global [0 x float], align 16"
    yield from begin(t)
    yield gep("base", "float", "@lds", "%tid", 3)
    total = "0.0"
    for i in range(n):
        yield from load_at(f"v{i}", "float", "%base", i, 3)
        yield f"  %s{i} = fadd float {total}, %v{i}"
        total = f"%s{i}"
    yield store("float", total, "%dst")
    yield from end()


def global_copy(t: Target, n: int) -> Lines:
    """N strided global load, scale and store triples that may alias."""
    yield from begin(t)
    for i in range(n):
        yield from load_at(f"v{i}", "float", "%src", i * 64)
        yield f"  %r{i} = fmul float %v{i}, 3.0"
        yield from store_at(f"r{i}", "float", "%dst", i * 64)
    yield from end()


def tile(t: Target, n: int, operand: str, result: str, rows: int, call: str) -> Lines:
    """A rows x 8 accumulator tile updated by `call` over N unrolled K steps."""
    yield from begin(t)
    acc = {(r, c): "zeroinitializer" for r in range(rows) for c in range(8)}
    for k in range(n):
        for i in range(rows + 8):
            yield from load_at(f"v{k}_{i}", operand, "%src", (k * (rows + 8) + i) * 64)
        for (r, c), old in acc.items():
            update = call.format(a=f"%v{k}_{r}", b=f"%v{k}_{rows + c}", c=old)
            yield f"  %c{k}_{r}_{c} = call {result} {update}"
            acc[r, c] = f"%c{k}_{r}_{c}"
    for (r, c), value in acc.items():
        yield from store_at(value[1:], result, "%dst", (r * 8 + c) * 64)
    yield from end()


def fma_tile(t: Target, n: int) -> Lines:
    """An 8x8 FMA tile over N unrolled K steps."""
    return tile(t, n, "float", "float", 8, "@llvm.fma.f32(float {a}, float {b}, float {c})")


def mfma_gemm(t: Target, n: int) -> Lines:
    """An 8x8 MFMA tile (256 accumulator registers) over N K steps; gfx942 only."""
    return tile(
        t,
        n,
        "<4 x half>",
        "<4 x float>",
        8,
        "@llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> {a}, <4 x half> {b}, "
        "<4 x float> {c}, i32 0, i32 0, i32 0)",
    )


def hash_chain(t: Target, n: int) -> Lines:
    """N dependent multiply, rotate, xor and add rounds."""
    yield from begin(t)
    h = "%x"
    for i in range(n):
        yield f"  %m{i} = mul i32 {h}, {(i * 2654435761 + 12345) % 2**31 | 1}"
        yield f"  %r{i} = call i32 @llvm.fshl.i32(i32 %m{i}, i32 %m{i}, i32 {i % 29 + 1})"
        yield f"  %e{i} = xor i32 %r{i}, {h}"
        yield f"  %h{i} = add i32 %e{i}, %n"
        h = f"%h{i}"
    yield store("i32", h, "%dst")
    yield from end()


def sequential_ifs(t: Target, n: int) -> Lines:
    """N bounds-checked loads, each under its own divergent if."""
    yield from begin(t)
    total, block = "%x", "entry"
    for i in range(n):
        yield f"  %i{i} = add i32 %tid, {i * 256}"
        yield f"  %c{i} = icmp slt i32 %i{i}, %n"
        yield f"  br i1 %c{i}, label %then{i}, label %join{i}"
        yield f"then{i}:"
        yield from load_at(f"v{i}", "i32", "%in", f"%i{i}")
        yield f"  %a{i} = add i32 {total}, %v{i}"
        yield f"  br label %join{i}"
        yield f"join{i}:"
        yield f"  %s{i} = phi i32 [ %a{i}, %then{i} ], [ {total}, %{block} ]"
        total, block = f"%s{i}", f"join{i}"
    yield store("i32", total, "%dst")
    yield from end()


def nested_ifs(t: Target, n: int) -> Lines:
    """N nested divergent ifs (early exits to one block)."""
    yield from begin(t)
    for i in range(n):
        yield from load_at(f"v{i}", "i32", "%src", i * 64)
        yield from store_at(f"v{i}", "i32", "%dst", i * 64)
        yield f"  %c{i} = icmp slt i32 %v{i}, %n"
        yield f"  br i1 %c{i}, label %then{i}, label %exit"
        yield f"then{i}:"
    yield "  br label %exit"
    yield "exit:"
    yield from end()


def switch(t: Target, n: int) -> Lines:
    """A divergent switch with N cases that meet in one phi."""
    yield from begin(t)
    yield "  switch i32 %x, label %exit ["
    yield from (f"    i32 {i}, label %case{i}" for i in range(n))
    yield "  ]"
    for i in range(n):
        yield f"case{i}:"
        yield from load_at(f"v{i}", "i32", "%src", i + 1)
        yield f"  %r{i} = mul i32 %v{i}, {2 * i + 3}"
        yield "  br label %exit"
    yield "exit:"
    yield "  %r = phi i32 [ 0, %entry ]" + "".join(f", [ %r{i}, %case{i} ]" for i in range(n))
    yield store("i32", "%r", "%dst")
    yield from end()


def loop_phis(t: Target, n: int) -> Lines:
    """A loop that carries N float accumulators."""
    yield from begin(t)
    yield "  br label %loop"
    yield "loop:"
    yield "  %i = phi i32 [ 0, %entry ], [ %next, %loop ]"
    yield from (f"  %p{i} = phi float [ 0.0, %entry ], [ %a{i}, %loop ]" for i in range(n))
    yield from load_at("v", "float", "%src", "%i")
    for i in range(n):
        yield f"  %a{i} = call float @llvm.fma.f32(float %v, float {i + 2}.0, float %p{i})"
    yield "  %next = add nsw i32 %i, 1"
    yield "  %more = icmp slt i32 %next, %n"
    yield "  br i1 %more, label %loop, label %exit"
    yield "exit:"
    for i in range(n):
        yield from store_at(f"a{i}", "float", "%dst", i * 64)
    yield from end()


def many_kernels(t: Target, n: int) -> Lines:
    """N small kernels in one module."""
    for i in range(n):
        yield from begin(t, f"kernel{i}")
        yield f"  %r = mul i32 %x, {2 * i + 3}"
        yield store("i32", "%r", "%dst")
        yield from end()


def wide_vector(t: Target, n: int) -> Lines:
    """Load, multiply, add and store one <N x float> value."""
    ty = f"<{n} x float>"
    yield from begin(t)
    yield load("a", ty, "%src")
    yield load("b", ty, "%dst")
    yield f"  %m = fmul {ty} %a, %b"
    yield f"  %r = fadd {ty} %m, %a"
    yield store(ty, "%r", "%dst")
    yield from end()


def private_array(t: Target, n: int) -> Lines:
    """An N-element private array, filled element by element and indexed dynamically."""
    yield from begin(t)
    yield f"  %array = alloca [{n} x i32], align 4, addrspace({t.alloca_space})"
    for i in range(n):
        yield f"  %v{i} = xor i32 %x, {i}"
        yield from store_at(f"v{i}", "i32", "%array", i, t.alloca_space)
    yield from load_at("r", "i32", "%array", "%x", t.alloca_space)
    yield store("i32", "%r", "%dst")
    yield from end()


def constant_table(t: Target, n: int) -> Lines:
    """A dynamically indexed constant table of N words."""
    words = ", ".join(f"i32 {i * 2654435761 % 2**31}" for i in range(n))
    yield f"@table = addrspace(1) constant [{n} x i32] [{words}]"
    yield from begin(t)
    yield from load_at("r", "i32", "@table", "%x")
    yield store("i32", "%r", "%dst")
    yield from end()


def sequential_loops(t: Target, n: int) -> Lines:
    """N loops in a row, each with a divergent trip count."""
    yield from begin(t)
    yield "  br label %loop0"
    total, block = "%x", "entry"
    for i in range(n):
        yield f"loop{i}:"
        yield f"  %i{i} = phi i32 [ {i}, %{block} ], [ %next{i}, %loop{i} ]"
        yield f"  %p{i} = phi i32 [ {total}, %{block} ], [ %s{i}, %loop{i} ]"
        yield from load_at(f"v{i}", "i32", "%src", f"%i{i}")
        yield f"  %s{i} = xor i32 %p{i}, %v{i}"
        yield f"  %next{i} = add nsw i32 %i{i}, 1"
        yield f"  %more{i} = icmp slt i32 %next{i}, %v{i}"
        yield f"  br i1 %more{i}, label %loop{i}, label %loop{i + 1}"
        total, block = f"%s{i}", f"loop{i}"
    yield f"loop{n}:"
    yield store("i32", total, "%dst")
    yield from end()


def select_chain(t: Target, n: int) -> Lines:
    """N dependent compares and selects, as in a sorting network or a decision tree."""
    yield from begin(t)
    best = "%x"
    for i in range(n):
        yield f"  %v{i} = xor i32 {best}, {i * 7919}"
        yield f"  %c{i} = icmp ult i32 %v{i}, %n"
        yield f"  %b{i} = select i1 %c{i}, i32 %v{i}, i32 %tid"
        best = f"%b{i}"
    yield store("i32", best, "%dst")
    yield from end()


def many_calls(t: Target, n: int) -> Lines:
    """One kernel that calls N small functions."""
    for i in range(n):
        yield f"define internal i32 @step{i}(i32 %x) noinline {{"
        yield f"  %r = mul i32 %x, {2 * i + 3}"
        yield "  ret i32 %r"
        yield "}"
    yield from begin(t)
    value = "%x"
    for i in range(n):
        yield f"  %r{i} = call i32 @step{i}(i32 {value})"
        value = f"%r{i}"
    yield store("i32", value, "%dst")
    yield from end()


# Each shape with its usual N, at which stock's llc takes about 0.1 to 0.3 s for gfx942.
SHAPES: dict[str, tuple[Callable[[Target, int], Lines], int]] = {
    shape.__name__: (shape, usual)
    for shape, usual in [
        (lds_loads, 1000),
        (global_copy, 180),
        (fma_tile, 16),
        (mfma_gemm, 8),
        (hash_chain, 100),
        (sequential_ifs, 300),
        (nested_ifs, 400),
        (switch, 300),
        (loop_phis, 300),
        (many_kernels, 200),
        (wide_vector, 320),
        (private_array, 1200),
        (constant_table, 500000),
        (sequential_loops, 60),
        (select_chain, 500),
        (many_calls, 150),
    ]
}


def module(shape: str, n: int, t: Target) -> Lines:
    yield f'target triple = "{t.triple}"'
    yield from SHAPES[shape][0](t, n)
    yield f"attributes #0 = {{ nounwind {t.attributes} }}"

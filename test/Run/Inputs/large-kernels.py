"""Print a kernel that is past the sizes at which passes take their short cuts."""

import sys


def nested(depth=100):
    """Early exits to one block, inside a loop. Each level reads a value from further out."""
    yield "br label %loop"
    yield "loop:"
    yield "%round = phi i32 [ 0, %entry ], [ %next, %join ]"
    yield "%v0 = add i32 %x, %round"
    yield "br label %in0"
    for i in range(depth):
        yield f"in{i}:"
        yield f"%v{i + 1} = mul i32 %v{i // 2}, {2 * i + 3}"
        yield f"store volatile i32 %v{i + 1}, ptr addrspace(1) %slot"
        yield f"%c{i} = icmp ugt i32 %x, {i}"
        yield f"br i1 %c{i}, label %in{i + 1}, label %join"
    yield f"in{depth}:"
    yield "br label %join"
    yield "join:"
    yield "%r = phi i32 " + ", ".join(f"[ %v{i}, %in{i} ]" for i in range(depth + 1))
    yield "%next = add i32 %round, 1"
    yield "%again = icmp ult i32 %next, %n"
    yield "br i1 %again, label %loop, label %exit"


def switch(cases=200):
    """Every case reads the operand."""
    yield "switch i32 %x, label %join ["
    yield from (f"i32 {i}, label %case{i}" for i in range(cases))
    yield "]"
    for i in range(cases):
        yield f"case{i}:"
        yield f"store volatile i32 {i}, ptr addrspace(1) %slot"
        yield f"%v{i} = mul i32 %x, {2 * i + 3}"
        yield "br label %join"
    yield "join:"
    yield "%r = phi i32 [ 7, %entry ]" + "".join(f", [ %v{i}, %case{i} ]" for i in range(cases))
    yield "br label %exit"


def accumulators(count=600):
    """More invariants than MachineLICM compares, and more values than there are registers."""
    yield "br label %loop"
    yield "loop:"
    yield "%round = phi i32 [ 0, %entry ], [ %next, %loop ]"
    yield from (f"%a{i} = phi i32 [ %x, %entry ], [ %b{i}, %loop ]" for i in range(count))
    for i in range(count):
        yield f"%m{i} = mul i32 %a{i}, {1001 + 2 * (i % 290)}"
        yield f"%b{i} = xor i32 %m{i}, %a{(i + 1) % count}"
    yield "%next = add i32 %round, 1"
    yield "%again = icmp ult i32 %next, %n"
    yield "br i1 %again, label %loop, label %sum"
    yield "sum:"
    yield "%s0 = add i32 %b0, 0"
    yield from (f"%s{i} = add i32 %s{i - 1}, %b{i}" for i in range(1, count))
    yield f"%r = add i32 %s{count - 1}, 0"
    yield "br label %exit"


shape = {shape.__name__: shape for shape in (nested, switch, accumulators)}[sys.argv[1]]
print(
    'target triple = "amdgcn-amd-amdhsa"',
    "define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {",
    "entry:",
    "%x = call i32 @llvm.amdgcn.workitem.id.x()",
    "%slot = getelementptr i32, ptr addrspace(1) %out, i32 %x",
    *shape(),
    "exit:",
    "store i32 %r, ptr addrspace(1) %slot",
    "ret void",
    "}",
    sep="\n",
)

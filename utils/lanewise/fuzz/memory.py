"""Rules for memory: aliasing accesses in each address space, at awkward offsets.

Each work-item owns an initialized region in each space, so accesses to it cannot race. Memory that
work-items share is only used across barriers, or with atomics whose order does not matter.
"""

from lanewise.fuzz.builder import (
    BUFFER,
    CONSTANT,
    GLOBAL,
    PRIVATE,
    SHARED,
    Builder,
    Pointer,
    StatementRule,
    ValueRule,
)
from lanewise.fuzz.values import (
    DOUBLE,
    FLOAT,
    HALF,
    I8,
    I16,
    I32,
    I64,
    SECTION_BYTES,
    Type,
    Value,
    constant,
    input_data,
    integer,
)

REGION_BYTES = 32
# Bytes at the end of the %scratch buffer that all work-items update with atomics.
COUNTER_BYTES = 64
MAX_SHARED_BYTES = 40 * 1024
LOCAL_ID = Value(I32, "%local", uniform=False)
# Distances around the limits of the instructions' immediate offset fields.
_DISTANCES = tuple(2**n + d for n in (8, 10, 11, 12, 13, 16, 20, 23, 24) for d in (-16, -4, 0, 4))
_COMMUTATIVE_ATOMICS = ("add", "sub", "and", "or", "xor", "min", "max", "umin", "umax")
_OTHER_ATOMICS = ("xchg", "nand", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat")


def allocate_shared(b: Builder, size: int) -> Pointer | None:
    """A new workgroup variable, if there is room for it."""
    if b.module.shared_bytes + size > MAX_SHARED_BYTES:
        return None
    b.module.shared_bytes += size + 16
    name = b.module.new_symbol("lds")
    b.module.definitions.append(
        f"{name} = internal addrspace({SHARED}) global [{size} x i8] undef, align 16"
    )
    return Pointer(name, SHARED)


def _new_region(b: Builder, space: int) -> Pointer:
    shared = space == SHARED and allocate_shared(b, b.module.block_size * REGION_BYTES)
    if shared:
        region = b.offset(shared, b.binary("mul nuw nsw", LOCAL_ID, REGION_BYTES))
    elif space == GLOBAL:
        scratch = Pointer("%scratch", b.input.space)
        region = b.offset(scratch, b.binary("mul nuw nsw", b.id, REGION_BYTES))
    else:
        stack = PRIVATE if b.module.target.is_amd else 0
        name = b.assign(f"alloca [{REGION_BYTES} x i8], align 16, addrspace({stack})")
        region = Pointer(name, stack)
    contents = integer(32, 4)
    for start in range(0, REGION_BYTES, contents.size):
        b.store(b.fresh(contents), b.offset(region, start), 16)
    return region


def region(b: Builder) -> Pointer:
    """The start of memory that this work-item owns, in any address space."""
    if not b.is_kernel:
        return b.regions[0]
    reuse = b.regions and b.chance(0.6)
    return region_in(b, b.rng.choice(list(b.regions) if reuse else (GLOBAL, SHARED, PRIVATE)))


def region_in(b: Builder, space: int) -> Pointer:
    if space not in b.regions:
        with b.in_prologue(), b.uniformly(False):
            b.regions[space] = _new_region(b, space)
    return b.regions[space]


def _view(b: Builder) -> Pointer:
    """A region, perhaps through a flat pointer that could also point into another."""
    start = region(b)
    if b.chance(0.8):
        return start
    flat = b.to_space(start, 0)
    if b.chance(0.5):
        return flat
    other = b.to_space(region(b), 0)
    return Pointer(b.assign(f"select {b.condition().typed}, {flat}, {other}"), 0)


def _displaced(b: Builder, start: Pointer) -> tuple[Pointer, int]:
    """A base that the compiler cannot see through, and the large distance from it to start."""
    if not b.can_add_argument() or b.chance(0.6):
        return start, 0
    distance = b.rng.choice(_DISTANCES) * b.rng.choice((1, 1, -1))
    return b.offset(start, b.argument(b.rng.choice((I32, I64)), -distance), ""), distance


def _address(b: Builder, size: int, min_align: int = 1) -> tuple[Pointer, int]:
    """A pointer to this many bytes of a region, and its alignment."""
    align = max(min_align, b.rng.choice((1, 2, 4, 4, *[min(16, size & -size)] * 4)))
    places = (REGION_BYTES - size) // align + 1
    base, distance = _displaced(b, _view(b))
    flags = "" if distance else b.rng.choice(("inbounds", "inbounds nuw", ""))
    if b.chance(0.3):
        varying = b.rng.randint(1, places)
        base = b.offset(base, b.binary("mul", b.below(varying), align), flags)
        places -= varying - 1
    return b.offset(base, distance + b.rng.randrange(places) * align, flags), align


def _qualifier(b: Builder) -> str:
    return "volatile " if b.chance(0.08) else ""


def _ordering(b: Builder, *orderings: str) -> str:
    scopes = ("workgroup", "agent", "wavefront") if b.module.target.is_amd else ("block", "device")
    scope = f'syncscope("{b.rng.choice(scopes)}") ' if b.chance(0.7) else ""
    return scope + b.rng.choice(("monotonic", "monotonic", "seq_cst", *orderings))


def load(b: Builder, of: Type) -> Value | None:
    if not of.storable or of.size > REGION_BYTES or b.uniform:
        return None
    return b.load(of, *_address(b, of.size), _qualifier(b))


def load_table(b: Builder, of: Type) -> Value | None:
    """A load from an initialized global variable."""
    if not of.storable or of.size > 16:
        return None
    space, name = b.rng.choice((CONSTANT, GLOBAL)), b.module.new_symbol("table")
    entries = ", ".join(b.constant(of).typed for _ in range(4))
    table = f"[4 x {of}]"
    b.module.definitions.append(
        f"{name} = internal addrspace({space}) constant {table} [{entries}]"
    )
    entry = b.assign(f"getelementptr {table}, {Pointer(name, space)}, i32 0, {b.below(4).typed}")
    return b.load(of, Pointer(entry, space), b.rng.choice((1, min(4, of.size & -of.size))))


def load_buffer(b: Builder, of: Type) -> Value | None:
    """A load from the input through an AMDGPU buffer descriptor."""
    if not (b.module.target.is_amd and b.is_kernel and of.storable and of.size <= 16):
        return None
    # 32-bit raw elements, in the descriptor layouts of GFX9 and of later chips.
    flags = 0x00020000 if b.module.target.gpu.startswith("gfx9") else 0x31014000
    name = f"@llvm.amdgcn.make.buffer.rsrc.p{BUFFER}.p{b.input.space}"
    arguments = f"{b.input}, i16 0, i64 {len(input_data())}, i32 {flags}"
    buffer = Pointer(b.assign(f"call ptr addrspace({BUFFER}) {name}({arguments})"), BUFFER)
    align = min(4, of.size & -of.size)
    base = b.offset(buffer, b.binary("mul", b.below(64), align))
    return b.load(of, b.offset(base, b.rng.choice((0, 4, 4092, 4096, 4100, 20000))), align)


def store(b: Builder) -> None:
    value = b.operand(b.storable_type(REGION_BYTES))
    b.store(value, *_address(b, value.type.size), _qualifier(b))


def neighbours(b: Builder) -> None:
    """Loads and stores off one base, which invite merging and may overlap."""
    base, distance = _displaced(b, _view(b))
    of = b.storable_type(8)
    for _ in range(b.rng.randint(3, 7)):
        of = b.storable_type(16) if b.chance(0.2) else of
        align = of.size & -of.size
        start = b.rng.randrange(0, REGION_BYTES - of.size + 1, align)
        pointer = b.offset(base, distance + start, "" if distance else "inbounds")
        if b.chance(0.5):
            b.store(b.operand(of), pointer, align)
        else:
            b.pool.append(b.load(of, pointer, align))
            b.output(b.pool[-1])


def transfer(b: Builder) -> None:
    """memset, memcpy or memmove, of a constant or variable length."""
    size = b.rng.randint(1, REGION_BYTES - 4)
    length = b.below(size + 1) if b.chance(0.3) else constant(b.rng.choice((I32, I64)), size)
    name = b.rng.choice(("memset", "memcpy", "memmove"))
    target, align = _address(b, size)
    if name == "memset":
        source, overload = b.operand(I8).typed, ""
    else:
        step = 1 << b.rng.randrange(5)
        origin = b.offset(b.input, b.rng.randrange(0, SECTION_BYTES, step))
        if name == "memmove":
            origin, step = _address(b, size)
        source, overload = f"{origin.type} align {step} {origin.text}", f".p{origin.space}"
    b.line(
        f"call void @llvm.{name}.p{target.space}{overload}.{length.type}"
        f"({target.type} align {align} {target.text}, {source}, {length.typed}, i1 false)"
    )


def small_variables(b: Builder) -> None:
    """Accesses at run-time indices into one of two short private arrays."""
    of = b.rng.choice((I8, I16, I32, I32, I64))
    count, space = b.rng.randint(1, 5), PRIVATE if b.module.target.is_amd else 0
    with b.in_prologue():
        arrays = [
            Pointer(b.assign(f"alloca [{count} x {of}], addrspace({space})"), space)
            for _ in range(2)
        ]
    elements = [b.offset(array, at * of.size) for array in arrays for at in range(count)]
    for element in elements:
        b.store(b.operand(of), element, of.size)
    for _ in range(b.rng.randint(1, 4)):
        array = b.rng.choice(arrays)
        if b.chance(0.5):
            array = Pointer(
                b.assign(f"select {b.condition().typed}, {arrays[0]}, {arrays[1]}"), space
            )
        pointer = b.offset(array, b.binary("mul", b.below(count), of.size))
        if b.chance(0.5):
            b.store(b.operand(of), pointer, of.size)
        else:
            b.output(b.load(of, pointer, of.size))
    for element in b.rng.sample(elements, 2):
        b.output(b.load(of, element, of.size))


def _atomic_address(b: Builder, of: Type) -> Pointer | None:
    """Atomics are only defined on global and shared memory."""
    start = region(b)
    if not b.is_kernel or (start.space != SHARED and start != b.regions.get(GLOBAL)):
        return None
    base, distance = _displaced(b, b.to_space(start, 0) if b.chance(0.2) else start)
    return b.offset(base, distance + b.rng.randrange(0, REGION_BYTES, of.size), "")


def atomic(b: Builder) -> None:
    """An atomic operation on the work-item's own memory, so that its result is determined."""
    of = b.rng.choice((I8, I16, I32, I32, I32, I64, I64))
    pointer = _atomic_address(b, of)
    if not pointer:
        return
    value, align = b.operand(of), f", align {of.size}"
    match b.rng.randrange(6):
        case 0:
            b.line(f"store atomic {value.typed}, {pointer} {_ordering(b, 'release')}{align}")
        case 1:
            b.output(b.emit(of, f"load atomic {of}, {pointer} {_ordering(b, 'acquire')}{align}"))
        case 2:
            expected = b.select(b.condition(), b.load(of, pointer, of.size), b.operand(of))
            operands = f"{pointer}, {expected.typed}, {value.typed}"
            pair = b.assign(f"cmpxchg {operands} {_ordering(b, 'acq_rel')} monotonic{align}")
            for index, part in enumerate((of, integer(1))):
                b.output(b.emit(part, f"extractvalue {{{of}, i1}} {pair}, {index}"))
        case _:
            operation = b.rng.choice(_COMMUTATIVE_ATOMICS + _OTHER_ATOMICS)
            ordering = _ordering(b, "acq_rel")
            old = b.emit(of, f"atomicrmw {operation} {pointer}, {value.typed} {ordering}{align}")
            if b.chance(0.6):
                b.output(old)


def float_atomic(b: Builder) -> None:
    """On small whole numbers, since atomics may flush denormals and order NaNs differently."""
    of = b.rng.choice((HALF, FLOAT, FLOAT, DOUBLE, HALF.with_lanes(2)))
    pointer = _atomic_address(b, of)
    if not pointer:
        return
    start, value = (b.cast("sitofp", b.value(of.as_integer(8)), of).as_exact() for _ in range(2))
    b.store(start, pointer, of.size)
    operation = b.rng.choice(("fadd", "fadd", "fsub", "fmin", "fmax", "fminimum", "fmaximum"))
    old = b.emit(of, f"atomicrmw {operation} {pointer}, {value.typed} {_ordering(b)}")
    if b.chance(0.5):
        b.output(old)


def contended_atomic(b: Builder) -> None:
    """All work-items update one counter, which has one kind of operation so that they commute."""
    if not b.is_kernel:
        return
    index = b.rng.randrange(COUNTER_BYTES // 8)
    of = I64 if (index + b.module.block_size // 32) % 3 == 0 else I32
    operation = _COMMUTATIVE_ATOMICS[(index + len(b.module.value_rules)) % 9]
    start = b.module.block_size * b.module.groups * REGION_BYTES + index * 8
    counter = b.offset(Pointer("%scratch", b.input.space), start)
    b.assign(f"atomicrmw {operation} {counter}, {b.operand(of).typed} monotonic")


def shared_run(b: Builder) -> None:
    """Rows of a tile in shared memory: many accesses off one base, at large offsets."""
    of = b.rng.choice((I32, I32, FLOAT, I64, integer(32, 2), I16, integer(32, 4)))
    rows = b.rng.randint(3, 10)
    pitch = (b.module.block_size + b.rng.choice((0, 0, 1, 2, 64))) * of.size
    first = b.rng.choice((0, 1024, 2048, 4096, 16384)) + b.rng.choice((0, 0, 1, 3)) * of.size
    if b.chance(0.5):
        # Adjacent elements instead, in a stretch that each work-item has to itself.
        pitch, stride = of.size, rows * of.size
    else:
        stride = of.size
    size = first + (rows - 1) * pitch + b.module.block_size * stride
    tile = b.is_kernel and allocate_shared(b, size)
    if not tile:
        return
    base = b.offset(tile, b.binary("mul nuw nsw", LOCAL_ID, stride))
    order = b.rng.sample(range(rows), rows) if b.chance(0.4) else list(range(rows))
    with b.uniformly(False):
        seed = b.exact(b.value(of))
    values = [b.exact(b.operand(of)) if b.chance(0.3) else seed for _ in order]
    for row, value in zip(order, values, strict=True):
        bits = value if of.is_float else b.binary("xor", value, row)
        b.store(bits, b.offset(base, first + row * pitch), min(of.size, 16))
    if b.converged:
        barrier(b)
        base = b.offset(tile, b.binary("mul nuw nsw", _partner(b), stride))
    else:
        # Keeps the compiler from forwarding the stored values.
        b.line(f'fence syncscope("{"workgroup" if b.module.target.is_amd else "block"}") acq_rel')
    loaded = [b.load(of, b.offset(base, first + row * pitch), of.size) for row in order]
    for value in loaded:
        b.output(value)
    if b.converged:
        barrier(b)


def _partner(b: Builder) -> Value:
    """Another work-item of the group."""
    moved = b.binary("add", LOCAL_ID, b.rng.randrange(b.module.block_size))
    return b.binary("urem", moved, b.module.block_size)


def barrier(b: Builder) -> None:
    if b.module.target.is_amd:
        b.line('fence syncscope("workgroup") release')
        b.line("call void @llvm.amdgcn.s.barrier()")
        b.line('fence syncscope("workgroup") acquire')
    else:
        b.line("call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)")


def scalar_run(b: Builder) -> None:
    """Many uniform loads of nearly contiguous words, from the input or from kernel arguments."""
    of = b.rng.choice((I32, I32, I32, I64, I16, integer(32, 2), integer(32, 3)))
    count = b.rng.randint(3, 18)
    step = of.size + (of.lanes == 3) * 4
    places = [n * step for n in range(count) if b.chance(0.85)]
    if b.chance(0.3):
        b.rng.shuffle(places)
    with b.uniformly():
        if b.can_add_argument() and b.chance(0.3) and of.lanes != 3:
            lanes = range(of.lanes)
            loaded = [b.argument(of, *(b.rng.getrandbits(64) for _ in lanes)) for _ in places]
        else:
            base, distance = _displaced(b, _read_only_block(b, count * step))
            loaded = [b.load(of, b.offset(base, distance + n, ""), min(4, step)) for n in places]
        total = b.fresh(of)
        for value in loaded:
            total = b.binary("xor", b.binary("mul", total, 3), value)
        b.pool += loaded
        b.output(total)


def _read_only_block(b: Builder, size: int) -> Pointer:
    """A struct argument, or part of the input: often its end, which a wider load overruns."""
    size += -size % 4
    amd = b.module.target.is_amd
    if b.can_add_argument() and b.chance(0.3):
        pointer = Pointer(b.name("arg"), CONSTANT if amd else 0)
        passing = f"{'byref' if amd else 'byval'}([{size} x i8]) align 4"
        data = b.rng.randbytes(size).hex()
        b.arguments.append((f"{pointer.type} {passing} {pointer.text}", f"--arg=bytes:{data}"))
        return pointer
    base = b.to_space(b.input, CONSTANT) if amd and b.chance(0.6) else b.input
    last = len(input_data()) - size
    return b.offset(base, last if b.chance(0.3) else b.rng.randrange(0, last, 4))


def output_regions(b: Builder) -> None:
    """Make the final contents of every region part of the result."""
    contents = integer(32, 4)
    for start in b.regions.values():
        for offset in range(0, REGION_BYTES, contents.size):
            b.output(b.load(contents, b.offset(start, offset), 16))


VALUE_RULES: tuple[ValueRule, ...] = (load, load, load_table, load_buffer)
STATEMENT_RULES: tuple[StatementRule, ...] = (
    small_variables,
    *(store, store, neighbours, transfer, atomic, float_atomic, contended_atomic),
    *(shared_run, scalar_run),
)

"""Rules for operations across the lanes of a wave, at points where all of them are active."""

from lanewise.fuzz.builder import Builder, ValueRule
from lanewise.fuzz.values import I1, I32, Type, Value, constant, integer

# quad_perm, row_shl:1, row_shr:1, row_shr:4, row_ror:3, row_mirror and row_half_mirror.
_DPP_CONTROLS = (0x1B, 0xB1, 0x101, 0x111, 0x114, 0x123, 0x140, 0x141)


def _amdgpu(b: Builder) -> Value:
    wave_size = b.module.target.wave_size
    match b.rng.randrange(7):
        case 0:
            return b.overloaded("amdgcn.readfirstlane", b.value(I32))
        case 1:
            lane = constant(I32, b.rng.randrange(wave_size))
            return b.overloaded("amdgcn.readlane", b.value(I32), lane)
        case 2:
            ballot = b.call(integer(wave_size), f"amdgcn.ballot.i{wave_size}", b.condition())
            return b.resize(b.binary("lshr", ballot, b.rng.randrange(wave_size)), I32)
        case 3:
            lane = b.below(wave_size)
            if wave_size == 64 and b.module.target.gpu.startswith(("gfx10", "gfx11")):
                # On these GPUs a lane reaches only its own half of the wave.
                everyone = constant(I32, -1)
                low = b.call(I32, "amdgcn.mbcnt.lo", everyone, constant(I32, 0))
                own_half = b.binary("and", b.call(I32, "amdgcn.mbcnt.hi", everyone, low), 32)
                lane = b.binary("or", b.binary("and", lane, 31), own_half)
            address = b.binary("shl", lane, 2)
            return b.call(I32, "amdgcn.ds.bpermute", address, b.value(I32))
        case 4:
            name = b.rng.choice(("umin", "umax", "min", "max", "add", "and", "or", "xor"))
            return b.overloaded(f"amdgcn.wave.reduce.{name}", b.value(I32), constant(I32, 0))
    masks = (constant(I32, b.rng.choice((15, 15, b.rng.randrange(16)))) for _ in range(2))
    control, bound = constant(I32, b.rng.choice(_DPP_CONTROLS)), constant(I1, b.rng.randrange(2))
    moved = b.overloaded("amdgcn.update.dpp", b.operand(I32), b.value(I32), control, *masks, bound)
    # The back end folds the move into the instruction that uses it.
    return b.binary(b.rng.choice(("add", "sub", "and", "or", "xor")), moved, b.value(I32))


def _butterfly(b: Builder) -> Value:
    """A reduction by shuffles, which now and then misses some lanes."""
    name = b.rng.choice(("umin", "umax", "smin", "smax", "add", "and", "or", "xor"))
    value = b.value(I32)
    for step in b.rng.sample(range(5), 5):
        distance = constant(I32, b.rng.randrange(32) if b.chance(0.05) else 1 << step)
        operands = (constant(I32, -1), value, distance, constant(I32, 15 if b.chance(0.03) else 31))
        other = b.call(I32, "nvvm.shfl.sync.bfly.i32", *operands)
        value = b.overloaded(name, value, other) if "m" in name else b.binary(name, value, other)
    return value


def _nvptx(b: Builder) -> Value:
    everyone = constant(I32, -1)
    match b.rng.randrange(7):
        case 6:
            return _butterfly(b)
        case 0:
            return b.call(I32, "nvvm.vote.ballot.sync", everyone, b.condition())
        case 1:
            name = b.rng.choice(("all", "any", "uni"))
            return b.resize(b.call(I1, f"nvvm.vote.{name}.sync", everyone, b.condition()), I32)
        case 2:
            name = b.rng.choice(("umin", "umax", "min", "max", "add", "and", "or", "xor"))
            return b.call(I32, f"nvvm.redux.sync.{name}", b.value(I32), everyone)
        case 3:
            return b.call(I32, "nvvm.match.any.sync.i32", everyone, b.below(4))
    mode = b.rng.choice(("up", "down", "bfly", "idx"))
    clamp = constant(I32, (32 - b.rng.choice((8, 16, 32))) << 8 | (0 if mode == "up" else 31))
    return b.call(I32, f"nvvm.shfl.sync.{mode}.i32", everyone, b.value(I32), b.below(32), clamp)


def cross_lane(b: Builder, of: Type) -> Value | None:
    target = b.module.target
    if of != I32 or not b.converged or b.module.block_size % target.wave_size:
        return None
    return _amdgpu(b) if target.is_amd else _nvptx(b)


RULES: tuple[ValueRule, ...] = (cross_lane, cross_lane)

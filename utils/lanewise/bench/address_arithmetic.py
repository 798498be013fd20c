"""Finds the vector instructions that compute 64-bit addresses in AMDGPU code.

It walks a function backwards in the order of its layout, from each global or flat access to the
instructions that define its address. It stops at 32-bit indices.
"""

import re
from collections.abc import Sequence

VGPRS = re.compile(r"v(\d+)|v\[(\d+):(\d+)\]")
ACCESS = re.compile(r"(global|flat)_")
LOADED = re.compile(r"\w+_(load|read)|v_")
# These work on one half, and their sources are halves too.
HALF = re.compile(r"v_(add|sub|subrev)[bc]?_co_|v_(dual_)?mov_b32")
WHOLE = re.compile(r"v_(lshl_add_u64|lshlrev_b64|ashrrev_i64|mad_(co_)?[ui]64|mov_b64)")
SIGN = re.compile(r"v_ashrrev_i32")


def _registers(operand: str) -> range:
    found = VGPRS.fullmatch(operand.strip().partition(" ")[0])
    return range(int(found[1] or found[2]), int(found[1] or found[3]) + 1) if found else range(0)


def count_address_instructions(instructions: Sequence[tuple[str, str]]) -> int:
    """Count among (mnemonic, operands) pairs. Only the first half of a VOPD pair is read."""
    count = 0
    wanted: set[int] = set()
    for opcode, text in reversed(instructions):
        operands = [_registers(operand) for operand in text.partition("::")[0].split(",")]
        result, *sources = operands
        if not LOADED.match(opcode):
            result = range(0)
        # A multiply-add whose upper half is unused computes an index.
        is_wanted = bool(result) and result[-1] in wanted
        wanted.difference_update(result)
        if ACCESS.match(opcode):
            address = sources[0] if result or (len(sources) == 3 and sources[1]) else operands[0]
            wanted.update(address if len(address) == 2 else ())
        elif is_wanted and (HALF.match(opcode) or WHOLE.match(opcode)):
            count += 1
            wanted.update(*(source for source in sources if len(source) == len(result)))
        elif is_wanted and SIGN.match(opcode):
            count += 1
    return count

"""Static counts from an AMDGPU object file."""

import re
from pathlib import Path

from lanewise.bench.address_arithmetic import count_address_instructions
from lanewise.bench.gpus import Gpu, divide_up
from lanewise.bench.metrics import FUNCTIONS, Counts, Table
from lanewise.process import run

FUNCTION_SYMBOL = re.compile(r"^(\w{16}) .{6}F \S+\t(\w{16}) (?:\.\w+ )?(.+)$", re.MULTILINE)
LABEL = re.compile(r"\w{16} <(.+)>:")
INSTRUCTION = re.compile(r"\t(\S+)(.*?)// ([0-9A-F]+):")
METADATA_FIELD = re.compile(r"^    \.(\w+): +(?:!\w+ )?(['\"]?)(.+)\2$", re.MULTILINE)

WAIT = re.compile(r"s_wait")
HINT = re.compile(r"s_(nop|delay_alu|clause|setprio|\w*prefetch)")
MEMORY = re.compile(
    r"(global|flat|scratch|t?buffer|image|s|s_buffer)_(load|store|atomic|sample|gather)"
    r"|ds_(?!b?permute|swizzle|nop)"
)
CODE_METRICS = (
    "instructions",
    "waits",
    "hints",
    "bytes",
    "memory_instructions",
    "address_instructions",
)


def count_object(path: Path, gpu: Gpu, stock: Path) -> Table:
    """Return a row for each kernel, and one for all the device functions."""
    flags = ["--syms", "--disassemble", "--disassemble-zeroes"]
    code = count_code(run([stock / "llvm-objdump", *flags, path]))
    kernels = count_resources(run([stock / "llvm-readelf", "--notes", path]), gpu)
    table = {name: code.pop(name) | resources for name, resources in kernels.items()}
    if code:
        table[FUNCTIONS] = {key: sum(row[key] for row in code.values()) for key in CODE_METRICS}
    return table


def count_code(disassembly: str) -> Table:
    """Count within each function's symbol, which leaves out the padding after it."""
    extents = {
        name: (int(address, 16), int(size, 16))
        for address, size, name in FUNCTION_SYMBOL.findall(disassembly)
    }
    table: Table = {}
    counts: Counts = {}
    code: dict[str, list[tuple[str, str]]] = {}
    name, end = "", 0
    for line in disassembly.splitlines():
        if (label := LABEL.fullmatch(line)) and label[1] in extents:
            name = label[1]
            address, size = extents[name]
            end = address + size
            counts = table[name] = {key: size if key == "bytes" else 0 for key in CODE_METRICS}
        elif (instruction := INSTRUCTION.match(line)) and int(instruction[3], 16) < end:
            opcode = instruction[1]
            kind = "waits" if WAIT.match(opcode) else "hints" if HINT.match(opcode) else None
            counts[kind or "instructions"] += 1
            counts["memory_instructions"] += bool(MEMORY.match(opcode))
            code.setdefault(name, []).append((opcode, instruction[2]))
    for name, instructions in code.items():
        table[name]["address_instructions"] = count_address_instructions(instructions)
    return table


def count_resources(notes: str, gpu: Gpu) -> Table:
    """Read each kernel's registers and memory from the metadata."""
    table: Table = {}
    for entry in notes.split("\n  - ")[1:]:
        fields = {key: value for key, _, value in METADATA_FIELD.findall("    " + entry)}
        if "symbol" not in fields:
            continue
        sizes = {key: int(value) for key, value in fields.items() if value.isdigit()}
        vgprs, sgprs, wave_size = sizes["vgpr_count"], sizes["sgpr_count"], sizes["wavefront_size"]
        waves_per_group = divide_up(sizes["max_flat_workgroup_size"], wave_size)
        table[fields["symbol"].removesuffix(".kd")] = {
            "vgprs": vgprs,
            "sgprs": sgprs,
            "occupancy": min(
                gpu.waves_by_registers(vgprs, sgprs, wave_size),
                gpu.waves_by_shared_memory(sizes["group_segment_fixed_size"], waves_per_group),
            ),
            "vgpr_spills": sizes["vgpr_spill_count"],
            "sgpr_spills": sizes["sgpr_spill_count"],
            "scratch_bytes": sizes["private_segment_fixed_size"],
        }
    return table

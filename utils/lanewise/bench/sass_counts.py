"""Static counts of the SASS that ptxas makes from a PTX file."""

import re
import subprocess
import tempfile
from pathlib import Path

from lanewise.bench.dependencies import nvdisasm
from lanewise.bench.gpus import Gpu
from lanewise.bench.metrics import Counts, Table
from lanewise.process import Error, run

SECTION = re.compile(r"^\s+\.section\s+\.text\.([^,\s]+)", re.MULTILINE)
OPCODE = re.compile(r"^\s+/\*[0-9a-f]+\*/\s+(?:@!?\w+\s+)?([A-Z][\w.]*)", re.MULTILINE)
# ptxas ends each kernel with a branch to itself, then pads it.
PADDING = re.compile(r"^(\.L_\w+):\n.*BRA `\(\1\);\n(.*NOP;\n)*", re.MULTILINE)
ENTRY = re.compile(r"Compiling entry function '([^']+)'")
INSTRUCTION_BYTES = 16
WAIT = re.compile(r"(WARPGROUP\.)?DEPBAR")
HINT = re.compile(r"NOP|YIELD")
# Reads of the constant bank are left out: most instructions can make one for free.
MEMORY = re.compile(r"((LD|ST)[GSL]?|ATOM[GS]?|REDG?|LDSM|STSM|LDGSTS|TEX|TLD4?|SU(LD|ST))(\.|$)")


def count_ptx(path: Path, gpu: Gpu, cuda: Path, cubin: Path | None = None) -> Table:
    """Return a row for each kernel. ptxas gives each its own copy of what it calls."""
    with tempfile.TemporaryDirectory() as scratch:
        cubin = cubin or Path(scratch) / "kernels.cubin"
        flags = ["--verbose", f"--gpu-name={gpu.name}", f"--output-file={cubin}"]
        # The report goes to standard error, which `run` does not return.
        ptxas = subprocess.run(
            [cuda / "bin/ptxas", *flags, path], capture_output=True, errors="replace", check=False
        )
        if ptxas.returncode != 0:
            raise Error(f"ptxas failed:\n{ptxas.stderr.strip()}")
        resources = count_resources(ptxas.stderr, gpu)
        code = count_code(run([nvdisasm(cuda), "--print-code", cubin])) if resources else {}
    return {name: code[name] | counts for name, counts in resources.items()}


def count_code(sass: str) -> Table:
    sections = split_at(SECTION, PADDING.sub("", sass))
    return {name: count_opcodes(OPCODE.findall(body)) for name, body in sections.items()}


def count_opcodes(opcodes: list[str]) -> Counts:
    waits, hints, memory = (
        sum(bool(kind.match(opcode)) for opcode in opcodes) for kind in (WAIT, HINT, MEMORY)
    )
    return {
        "instructions": len(opcodes) - waits - hints,
        "waits": waits,
        "hints": hints,
        "bytes": len(opcodes) * INSTRUCTION_BYTES,
        "memory_instructions": memory,
    }


def count_resources(report: str, gpu: Gpu) -> Table:
    """Read ptxas's report, in which a kernel's callees follow it."""
    table: Table = {}
    for name, text in split_at(ENTRY, report).items():
        registers = total(r"Used (\d+) registers", text)
        table[name] = {
            "registers": registers,
            "occupancy": gpu.waves_by_registers(registers),
            "spill_bytes": total(r"(\d+) bytes spill", text),
            "scratch_bytes": total(r"(\d+) bytes stack frame", text),
        }
    return table


def split_at(heading: re.Pattern[str], text: str) -> dict[str, str]:
    _, *parts = heading.split(text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def total(pattern: str, text: str) -> int:
    return sum(map(int, re.findall(pattern, text)))

"""Run each MODULE line of a test as a PTX file, and print the errors."""

import subprocess
import sys
from pathlib import Path

HEADER = ".version 8.8 .target sm_90 .address_size 64\n"

for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    if line.startswith("MODULE: "):
        module = HEADER + line.removeprefix("MODULE: ")
        command = ["llvm-gpu-run", "-", "--block=2"]
        done = subprocess.run(command, input=module.encode(), stderr=sys.stdout, check=False)
        if done.returncode != 1:
            sys.exit(f"exit status {done.returncode} for {line}")

import os
import shlex
import sys
from pathlib import Path

import lit.formats
from lit.TestingConfig import SubstituteCaptures

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "utils"))
from lanewise.bench.dependencies import has_cuda_toolkit
from lanewise.paths import BIN, BUILD, CUDA, QUICK_BUILD, ROOT, STOCK_BIN

config.name = "Lanewise"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".c", ".cl", ".cu", ".hip", ".ll", ".mir", ".ptx", ".s", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(ROOT / "test")
config.test_exec_root = str(BUILD / "test")
config.environment["PATH"] = os.pathsep.join([str(BIN), str(STOCK_BIN), os.environ["PATH"]])
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"
config.environment["LANEWISE_BUILD"] = str(BUILD)
config.environment["HOME"] = str(Path.home())

config.substitutions += [
    # %run(GPU LLC-FLAG...) compiles the test and starts a command that runs its kernel @k.
    # A test for both back ends writes KERNEL for the calling convention.
    (
        r"%run\((gfx[^)]*)\)",
        SubstituteCaptures(
            r"sed s/KERNEL/amdgpu_kernel/ %s"
            r" | llc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs -mcpu=\1"
            " -filetype=obj -o %t.o"
            " && ld.lld -shared %t.o -o %t.hsaco && llvm-gpu-run %t.hsaco --kernel=k"
        ),
    ),
    (
        r"%run\((sm_[^)]*)\)",
        SubstituteCaptures(
            r"sed s/KERNEL/ptx_kernel/ %s"
            r" | llc -mtriple=nvptx64-nvidia-cuda -mattr=+ptx88 -mcpu=\1 -o %t.ptx"
            " && llvm-gpu-run %t.ptx --kernel=k"
        ),
    ),
    # Runs the kernel as compiled for each GPU, and as IR on the host.
    (
        "%{gisel}",
        "--selector=gisel --llc-flag=-global-isel-abort=1 --llc-flag=-verify-machineinstrs",
    ),
    ("%compare", "%{utils}/fuzz compare %s --kernel=k --lazy-stock"),
    ("%{bin}", shlex.quote(str(BIN))),
    ("%{stock}", shlex.quote(str(STOCK_BIN))),
    ("%{utils}", shlex.quote(str(ROOT / "utils"))),
    ("%python", shlex.quote(sys.executable)),
]

if BUILD == QUICK_BUILD:
    config.available_features.add("quick-build")

if has_cuda := has_cuda_toolkit(CUDA):
    config.available_features.add("cuda")
    config.environment["PATH"] += os.pathsep + str(CUDA / "bin")
    config.substitutions.append(("%{cuda}", shlex.quote(str(CUDA))))
# Without the toolkit, a test checks its PTX but does not assemble it.
config.substitutions.append(("%assemble", "ptxas -c -o %t.cubin" if has_cuda else "true"))

if device_libs := lit_config.params.get("rocm_device_libs"):
    config.available_features.add("rocm-device-libs")
    config.substitutions.append(("%{rocm-device-libs}", shlex.quote(device_libs)))
    config.substitutions.append(("%{hip-root}", shlex.quote(lit_config.params["hip_root"])))

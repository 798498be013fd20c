"""From OpenCL, HIP or CUDA source to optimized, fully linked bitcode."""

import functools
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lanewise.bench import dependencies
from lanewise.bench.files import digest, replacing
from lanewise.bench.gpus import Gpu
from lanewise.process import Error, run

Language = Literal["cl", "hip", "cuda"]

SHIMS = Path(__file__).parent / "shims"
# A configuration file beside one clang could give it another C++ library than the others have.
SAME_HEADERS = "--no-default-config"
TIMEOUT_S = 600
KERNEL = re.compile(r"^define .*\b(?:amdgpu|ptx)_kernel void @([\w.$]+)", re.MULTILINE)
# On NVPTX, stock leaves each OpenCL kernel's body in a noinline function with this prefix.
OPENCL_BODY = "__clang_ocl_kern_imp_"


@dataclass(frozen=True)
class Unit:
    """One translation unit. Only the kernels whose names match `keep` survive."""

    name: str
    text: str
    flags: tuple[str, ...] = ()
    language: Language = "cl"
    keep: str = ""


def read_source(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="surrogateescape")


def write_source(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="surrogateescape")


def targets(language: Language, gpu: Gpu) -> bool:
    return language in ("cl", "cuda" if gpu.is_nvidia else "hip")


@functools.cache
def version(tool: Path) -> str:
    """Return the line of a tool's --version that names its release."""
    lines = run([tool, "--version"]).splitlines()
    return next((line.strip() for line in lines if re.search(r"\d+\.\d+", line)), "unknown")


@dataclass(frozen=True)
class Frontend:
    """Compiles units for one GPU."""

    gpu: Gpu
    stock: Path
    fork: Path
    cuda: Path

    def fingerprint(self, unit: Unit) -> str:
        """Hash what decides a unit's bitcode, fetching the libraries that it needs."""
        shims = [path.read_bytes() for path in sorted(SHIMS.glob("*.cl"))]
        tools = [self._clang(unit.language)]
        if self.gpu.is_nvidia:
            tools.append(self.cuda / "bin/ptxas")
        flags = " ".join(self._language_flags(unit.language)).replace(str(SHIMS), "")
        return digest(repr(unit), flags, *shims, *map(version, tools))

    def prepare(self, unit: Unit, folder: Path) -> list[str]:
        """Write the unit into `folder`, and return clang's arguments for it there."""
        if self.gpu.is_nvidia and unit.language == "cl":
            shim: list[str | Path] = [SHIMS / "nvptx-builtins.cl", "-o", "builtins.bc"]
            flags = [*self._nvptx_opencl(), "-O3", "-emit-llvm", "-c"]
            self._run(self._clang(unit.language), [*flags, *shim], folder)
        write_source(folder / "source", unit.text)
        flags = ["-x", unit.language, "-O3", "-w", *self._language_flags(unit.language)]
        return [*flags, *unit.flags, "source"]

    def build(self, unit: Unit, output: Path) -> None:
        # Relative names keep the temporary folder's name out of the bitcode.
        with tempfile.TemporaryDirectory() as scratch, replacing(output) as partial:
            folder = Path(scratch)
            flags = ["-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", "module.ll"]
            self._run(self._clang(unit.language), [*self.prepare(unit, folder), *flags], folder)
            self._optimize(folder, unit.keep, partial)

    def _optimize(self, folder: Path, keep: str, output: Path) -> None:
        defined = KERNEL.findall(read_source(folder / "module.ll"))
        kernels = [name for name in defined if re.search(keep, name)]
        if not kernels:
            raise Error("it defines no kernel")
        (folder / "kernels").write_text("\n".join(kernels))
        flags = [
            f"-mcpu={self.gpu.name}",
            "-passes=internalize,globaldce,default<O3>",
            "-internalize-public-api-file=kernels",
            *(f"-force-remove-attribute={OPENCL_BODY}{name}:noinline" for name in kernels),
        ]
        self._run(self.stock / "opt", [*flags, "module.ll", "-o", output], folder)

    def _clang(self, language: Language) -> Path:
        # Stock's clang marks CUDA's relaxed atomics seq_cst, which only stock's llc ignores.
        # With the fork's IR, both sides compile a program that means the same.
        return (self.fork if language == "cuda" else self.stock) / "clang"

    def _run(self, tool: Path, arguments: list[str | Path], folder: Path) -> None:
        run([tool, *arguments], cwd=folder, timeout_s=TIMEOUT_S)

    def _language_flags(self, language: Language) -> list[str]:
        if language == "cl":
            dialect = ["-cl-std=CL1.2", "-fgnu89-inline", "-Wno-incompatible-pointer-types"]
            return dialect + (self._nvptx_linking() if self.gpu.is_nvidia else self._amd_opencl())
        offload = ["-std=c++17", f"--offload-arch={self.gpu.name}", "--offload-device-only"]
        offload.append(SAME_HEADERS)
        if language == "cuda":
            return [*offload, f"--cuda-path={self.cuda}", f"-I{self.cuda}/include/cccl"]
        return [
            *offload,
            f"--rocm-device-lib-path={dependencies.rocm_device_libs()}",
            f"--rocm-path={dependencies.hip_root()}",
            "--no-gpu-bundle-output",
            # Clang 22 no longer defines these, and ROCm 5 headers need them.
            f"-D__AMDGCN_WAVEFRONT_SIZE={self.gpu.wave_size}",
            "-D__llvm_amdgcn_rcp_f16=__builtin_amdgcn_rcph",
            "-D__llvm_amdgcn_rcp_2f16(x)=(1/__half2_raw(x).data)",
        ]

    def _amd_opencl(self) -> list[str]:
        return [
            f"--target={self.gpu.triple}",
            f"-mcpu={self.gpu.name}",
            f"--rocm-device-lib-path={dependencies.rocm_device_libs()}",
            *([] if self.gpu.has_images else ["-include", str(SHIMS / "software-images.cl")]),
        ]

    def _nvptx_opencl(self) -> list[str]:
        return [
            f"--target={self.gpu.triple}",
            f"-march={self.gpu.name}",
            *("-Xclang", "-target-feature", "-Xclang", "+ptx88"),
            *("-Xclang", "-cl-ext=+cl_khr_fp16,+cl_khr_int64_base_atomics"),
        ]

    def _nvptx_linking(self) -> list[str]:
        flags = self._nvptx_opencl()
        libdevice = self.cuda / dependencies.LIBDEVICE
        for library in ("builtins.bc", dependencies.nvptx_libclc(), libdevice):
            flags += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(library)]
        return flags

"""What the benchmark needs from outside, fetched on first use."""

import functools
from pathlib import Path

from lanewise.bench.files import replacing
from lanewise.packages import conda_prefix, install_debian
from lanewise.paths import CACHE
from lanewise.process import Error, progress, run

DOWNLOAD_TIMEOUT_S = 600
LIBDEVICE = "nvvm/libdevice/libdevice.10.bc"


def install_stock() -> None:
    install_debian(["clang-22", "llvm-22", "lld-22"])


@functools.cache
def unpacked(package: str) -> Path:
    """Return the root of a Debian package's files. The package is not installed."""
    root = CACHE / "debian" / package
    if not root.is_dir():
        progress(f"downloading {package}")
        with replacing(root) as partial:
            try:
                download = ["apt-get", "download", package]
                run(download, cwd=partial.parent, timeout_s=DOWNLOAD_TIMEOUT_S)
            except Error as error:
                raise Error(f"cannot download {package}; try apt-get update. {error}") from error
            run(["dpkg", "--extract", *partial.parent.glob("*.deb"), partial])
    return root


@functools.cache
def rocm_device_libs() -> Path:
    return conda_prefix("rocm-device-libs=6.4.3") / "lib/amdgcn/bitcode"


def hip_root() -> Path:
    return unpacked("libamdhip64-dev") / "usr"


@functools.cache
def nvptx_libclc() -> Path:
    install_debian(["libclc-22"])
    return Path("/usr/lib/clc/nvptx64--nvidiacl.bc")


@functools.cache
def nvdisasm(cuda: Path) -> Path:
    """Return the toolkit's disassembler, which an installation of only the compiler lacks."""
    own = cuda / "bin/nvdisasm"
    return own if own.is_file() else conda_prefix("cuda-nvdisasm=13.0") / "bin/nvdisasm"


def has_cuda_toolkit(cuda: Path) -> bool:
    return (cuda / "bin/ptxas").is_file() and (cuda / LIBDEVICE).is_file()

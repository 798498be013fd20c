"""Where the corpus comes from: the translation units of each project, and their settings."""

import re
from collections.abc import Iterator, Sequence

from lanewise.bench.dependencies import unpacked
from lanewise.bench.frontend import SHIMS, Unit, read_source
from lanewise.bench.gpus import Gpu


def defines(settings: str) -> tuple[str, ...]:
    """Turn "A=1 B" into ("-DA=1", "-DB")."""
    return tuple(f"-D{setting}" for setting in settings.split())


def darktable(gpu: Gpu) -> Iterator[Unit]:
    folder = unpacked("darktable") / "usr/share/darktable/kernels"
    vendor = "-DNVIDIA=1" if gpu.is_nvidia else "-DAMD=1"
    for path in sorted(folder.glob("*.cl")):
        flags = (f"-I{folder}", vendor, "-cl-fast-relaxed-math")
        yield Unit(f"darktable-{path.stem}", read_source(path), flags)


def hashcat(gpu: Gpu) -> Iterator[Unit]:
    folder = unpacked("hashcat-data") / "usr/share/hashcat/OpenCL"
    flags = (
        f"-I{folder}",
        *defines(
            f"KERNEL_STATIC INCLUDE_PATH={folder} XM2S(x)=#x M2S(x)=XM2S(x) "
            "VENDOR_ID=2147483648 DEVICE_TYPE=4 LOCAL_MEM_TYPE=1 VECT_SIZE=1 "
            "DGST_R0=0 DGST_R1=1 DGST_R2=2 DGST_R3=3 DGST_ELEM=4 ATTACK_MODE=3 "
            "FIXED_LOCAL_SIZE=8 _unroll"
        ),
    )
    for name, module, keep in (
        ("md5", "m00000_a3-optimized", "_[ms]04$"),
        ("sha256", "m01400_a3-optimized", "_s04$"),
        ("sha512", "m01700_a3-optimized", "_s04$"),
        ("keccak", "m17400_a3-optimized", "_s04$"),
        ("des", "m14000_a1-pure", "_sxx$"),
        ("bcrypt", "m03200-pure", "_loop$"),
        ("pbkdf2-sha1", "m12000-pure", "_loop$"),
    ):
        yield Unit(f"hashcat-{name}", read_source(folder / f"{module}.cl"), flags, keep=keep)


def clblast(gpu: Gpu) -> Iterator[Unit]:
    """CLBlast's kernels are string constants in its shared library."""
    library = max(unpacked("libclblast1").glob("usr/lib/*/libclblast.so.*"))
    strings = [
        chunk.decode(errors="replace")
        for chunk in library.read_bytes().split(b"\0")
        if len(chunk) > 2000 and (b"__kernel" in chunk or b"INLINE_FUNC" in chunk)
    ]

    def program(*markers: str) -> str:
        """The common header, then the shortest string that holds each marker."""
        return "\n".join(
            min((text for text in strings if marker in text), key=len)
            for marker in ("#define PRECISION 32", *markers)
        )

    gemm = program("#define MWG", "void Xgemm(")
    tile = "KWG=32 KWI=2 MDIMA=16 MDIMC=16 NDIMB=16 NDIMC=16 SA=1 SB=1 VWM=4 VWN=4"
    for name, text, settings in (
        ("gemm64", gemm, f"{tile} MWG=64 NWG=64"),
        ("gemm128", gemm, f"{tile} MWG=128 NWG=128 STRM=1 STRN=1"),
        # More accumulators than registers, as a tuner may try.
        ("gemm256", gemm, f"{tile.replace('KWG=32', 'KWG=16')} MWG=256 NWG=256 STRM=1 STRN=1"),
        (
            "gemmreg",
            gemm,
            "GEMMK=1 KREG=4 KWG=1 KWI=1 MDIMA=8 MDIMC=8 NDIMB=8 NDIMC=8 "
            "MWG=64 NWG=64 SA=0 SB=0 VWM=4 VWN=4",
        ),
        (
            "gemmdirect",
            program("void XgemmDirectNN("),
            "WGD=32 KWID=2 MDIMAD=8 MDIMCD=8 NDIMBD=8 NDIMCD=8 VWMD=2 VWND=2",
        ),
        (
            "gemv",
            program("void Xgemv("),
            "WGS1=128 WPT1=2 WGS2=128 WPT2=4 VW2=4 WGS3=32 WPT3=16 VW3=4",
        ),
        ("dot", program("void Xdot("), "WGS1=256 WGS2=64"),
        ("nrm2", program("void Xnrm2("), "WGS1=256 WGS2=64"),
        ("amax", program("void Xamax("), "WGS1=256 WGS2=64"),
        ("axpy", program("void Xaxpy("), "WGS=256 WPT=2 VW=4"),
        (
            "transpose",
            program("void TransposeMatrixFast("),
            "TRA_DIM=16 TRA_WPT=4 TRA_PAD=1 TRA_SHUFFLE=1",
        ),
        (
            "padtranspose",
            program("void TransposePadMatrix("),
            "PADTRA_TILE=16 PADTRA_WPT=2 PADTRA_PAD=1",
        ),
    ):
        for bits in (16, 32):
            flags = defines(f"PRECISION={bits} USE_INLINE_KEYWORD {settings}")
            yield Unit(f"clblast-{name}-f{bits}", text, flags)


# Host functions whose only purpose is to instantiate a library's kernels.
ROCPRIM_CALLS = {
    "reduce": "reduce(tmp, bytes, f, f + n, 0.f, n, rocprim::plus<float>())",
    "scan": "inclusive_scan(tmp, bytes, i, i + n, n, rocprim::plus<int>())",
    "radix_sort": "radix_sort_pairs(tmp, bytes, i, i + n, f, f + n, n)",
    "merge_sort": "merge_sort(tmp, bytes, f, f + n, n)",
    "select": "select(tmp, bytes, f, i, f + n, i + n, n)",
    "histogram": "histogram_even(tmp, bytes, f, n, i, 257, 0.f, 1.f)",
    "segmented_reduce": "segmented_reduce(tmp, bytes, f, f + n, n, i, i + 1)",
}
CUB_CALLS = {
    "reduce": "DeviceReduce::Sum(tmp, bytes, f, f + n, n)",
    "scan": "DeviceScan::InclusiveSum(tmp, bytes, i, i + n, n)",
    "radix_sort": "DeviceRadixSort::SortPairs(tmp, bytes, i, i + n, f, f + n, n)",
    "merge_sort": "DeviceMergeSort::SortKeys(tmp, bytes, f, n, cuda::std::less<>())",
    "select": "DeviceSelect::Flagged(tmp, bytes, f, i, f + n, i + n, n)",
    "histogram": "DeviceHistogram::HistogramEven(tmp, bytes, f, i, 257, 0.f, 1.f, n)",
    "segmented_reduce": "DeviceSegmentedReduce::Sum(tmp, bytes, f, f + n, n, i, i + 1)",
}
THRUST_CALLS = {
    "transform": "transform(thrust::device, f, f + n, i, f, cuda::std::plus<float>())",
    "reduce": "reduce_by_key(thrust::device, i, i + n, f, i + n, f + n)",
}


def instantiation(headers: Sequence[str], call: str) -> str:
    includes = "".join(f"#include <{header}>\n" for header in headers)
    parameters = "void *tmp, size_t bytes, float *f, int *i, int n"
    return f"{includes}void instantiate({parameters}) {{ (void){call}; }}\n"


def rocprim(gpu: Gpu) -> Iterator[Unit]:
    include = unpacked("librocprim-dev") / "usr/include"
    flags = [f"-I{include}", "-Wno-missing-template-arg-list-after-template-kw"]
    if gpu.wave_size == 32:
        # This version takes only gfx1030 for a wave32 GPU without DPP broadcasts.
        flags.append("-D__gfx1030__=1")
    fence = read_source(SHIMS / "work-item-fence.hip")
    for name, call in ROCPRIM_CALLS.items():
        headers = ["cstring", "iostream", f"rocprim/device/device_{name}.hpp"]
        text = instantiation(headers, f"rocprim::{call}") + fence
        yield Unit(f"rocprim-{name}", text, tuple(flags), "hip")


def rocrand(gpu: Gpu) -> Iterator[Unit]:
    include = unpacked("librocrand-dev") / "usr/include"
    text = read_source(SHIMS / "rocrand-draws.hip")
    yield Unit("rocrand-draws", text, (f"-I{include}",), "hip")


def cub(gpu: Gpu) -> Iterator[Unit]:
    for name, call in CUB_CALLS.items():
        text = instantiation([f"cub/device/device_{name}.cuh"], f"cub::{call}")
        yield Unit(f"cub-{name}", text, language="cuda")


def thrust(gpu: Gpu) -> Iterator[Unit]:
    for name, call in THRUST_CALLS.items():
        headers = ["thrust/execution_policy.h", f"thrust/{name}.h"]
        text = instantiation(headers, f"thrust::{call}")
        yield Unit(f"thrust-{name}", text, language="cuda")


def corpus_units(gpu: Gpu, only: re.Pattern[str]) -> list[Unit]:
    """Return the units whose names match, downloading the projects on first use."""
    native = (cub, thrust) if gpu.is_nvidia else (rocprim, rocrand)
    units = (unit for recipe in (darktable, clblast, hashcat, *native) for unit in recipe(gpu))
    return [unit for unit in units if only.search(unit.name)]

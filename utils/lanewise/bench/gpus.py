"""The GPUs that can be measured, and how many waves fit on each."""

from dataclasses import dataclass

SIMDS_PER_UNIT = 4
KIB = 1024
# On CDNA the scalar registers of eight waves fit only up to this many each.
CDNA_SGPRS_AT_FULL_OCCUPANCY = 100


@dataclass(frozen=True)
class Gpu:
    """A target. A unit is what one workgroup runs on: a CU, a WGP or an SM."""

    name: str
    wave_size: int
    waves_per_simd: int
    registers_per_simd: int
    register_granule: int
    shared_bytes_per_unit: int
    has_images: bool = True

    @property
    def is_nvidia(self) -> bool:
        return self.name.startswith("sm_")

    @property
    def architecture(self) -> str:
        return "nvptx64" if self.is_nvidia else "amdgcn"

    @property
    def triple(self) -> str:
        return "nvptx64-nvidia-cuda" if self.is_nvidia else "amdgcn-amd-amdhsa"

    @property
    def target_flags(self) -> list[str]:
        features = ["-mattr=+ptx88"] if self.is_nvidia else []
        return [f"-mtriple={self.triple}", f"-mcpu={self.name}", *features]

    def waves_by_registers(self, vector: int, scalar: int = 0, wave_size: int = 0) -> int:
        """Return how many waves of a kernel the registers of one SIMD hold."""
        # On RDNA, each register of a wave64 kernel takes two of wave32's.
        width = max(1, wave_size // self.wave_size)
        granules = max(1, divide_up(vector * width, self.register_granule))
        waves = self.registers_per_simd // (granules * self.register_granule)
        short_of_sgprs = self.wave_size == 64 and scalar > CDNA_SGPRS_AT_FULL_OCCUPANCY
        return min(waves, self.waves_per_simd - short_of_sgprs)

    def waves_by_shared_memory(self, size: int, waves_per_group: int) -> int:
        """Return how many waves the busiest SIMD gets when shared memory is the only limit."""
        groups = self.shared_bytes_per_unit // max(1, size)
        return min(self.waves_per_simd, divide_up(groups * waves_per_group, SIMDS_PER_UNIT))


def divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


GPUS = {
    gpu.name: gpu
    for gpu in (
        Gpu("gfx90a", 64, 8, 512, 8, 64 * KIB),
        Gpu("gfx942", 64, 8, 512, 8, 64 * KIB, has_images=False),
        Gpu("gfx950", 64, 8, 512, 8, 160 * KIB, has_images=False),
        Gpu("gfx1030", 32, 16, 1024, 16, 128 * KIB),
        Gpu("gfx1100", 32, 16, 1536, 24, 128 * KIB),
        Gpu("gfx1201", 32, 16, 1536, 24, 128 * KIB),
        Gpu("sm_80", 32, 16, 512, 8, 164 * KIB),
        Gpu("sm_90", 32, 16, 512, 8, 228 * KIB),
        Gpu("sm_100", 32, 16, 512, 8, 228 * KIB),
    )
}
DEFAULT_GPUS = ("gfx942", "gfx1100", "gfx1201", "sm_90")

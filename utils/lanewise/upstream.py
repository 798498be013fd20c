"""Fetching, verifying and unpacking the upstream release."""

import hashlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise.paths import CACHE
from lanewise.process import Error, progress, run

RELEASE = "22.1.8"
SOURCE_PACKAGE = "llvm-toolchain-22"
TARBALL = f"{SOURCE_PACKAGE}_{RELEASE}.orig.tar.xz"
TARBALL_SHA256 = "b49b9277aef97616320b2da259e1f8174c65b0ce2fbe2e8629644a97693402fe"
# What upstream's CMake needs to build llvm, clang and lld.
FOLDERS = ("llvm", "clang", "lld", "cmake", "third-party", "libc", "libunwind", "runtimes")


@dataclass(frozen=True)
class Upstream:
    """An unpacked release."""

    folder: Path

    @property
    def base(self) -> Path:
        """The source that our patches modify: Debian's, unless the user gave their own."""
        return self.folder / "base"

    @property
    def pristine(self) -> Path:
        """The released form of the files that Debian patches."""
        return self.folder / "pristine"


def prepare(folder: Path, own_source: Path | None) -> Upstream:
    """Unpack the release into `folder`, unless it is there already."""
    if not folder.exists():
        # The final rename is what marks the work as complete.
        partial = Upstream(folder.with_name(folder.name + ".partial"))
        shutil.rmtree(partial.folder, ignore_errors=True)
        partial.base.mkdir(parents=True)
        if own_source:
            if (version := unpack(own_source, partial.base)) != RELEASE:
                raise Error(f"{own_source} is LLVM {version}; the fork needs {RELEASE}")
        else:
            tarball, packaging = download(CACHE / "upstream")
            unpack(tarball, partial.base)
            _apply_debian_patches(packaging, partial)
        partial.folder.rename(folder)
    return Upstream(folder)


def download(folder: Path) -> tuple[Path, Path]:
    """Return the verified tarball and Debian's packaging, fetching them if need be."""
    if not folder.exists():
        progress(f"downloading LLVM {RELEASE} (Debian source package {SOURCE_PACKAGE})")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _apt_source(Path(scratch)).rename(folder)
    try:
        _verify(folder / TARBALL)
    except Error:
        shutil.rmtree(folder)
        raise
    return folder / TARBALL, max(folder.glob("*.debian.tar.*"))


def _verify(tarball: Path) -> None:
    if not tarball.exists():
        raise Error(
            f"Debian's {SOURCE_PACKAGE} is not release {RELEASE}: it has no {tarball.name}. "
            f"Set LANEWISE_UPSTREAM to a tarball or checkout of {RELEASE}"
        )
    with tarball.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if digest != TARBALL_SHA256:
        raise Error(
            f"{tarball} has the wrong hash: SHA-256 {digest}, not {TARBALL_SHA256}. "
            "It has been deleted, and the next run downloads it again"
        )


def _apt_source(scratch: Path) -> Path:
    """Download from the system's own mirrors, leaving its apt settings as they are."""
    fields = "--format=$(REPO_URI) $(RELEASE) $(COMPONENT)"
    targets = run(["apt-get", "indextargets", "--no-release-info", fields])
    mirrors = re.findall(r"^\S+ (?:bookworm|\w*stable)(?:-\w+)? main$", targets, re.MULTILINE)
    if not mirrors:
        raise Error("apt has no Debian mirror; set LANEWISE_UPSTREAM to a tarball or checkout")
    (scratch / "sources.list").write_text("".join(f"deb-src {m}\n" for m in sorted(set(mirrors))))
    (scratch / "lists/partial").mkdir(parents=True)
    files = scratch / "files"
    files.mkdir()
    apt = ["apt-get", "--quiet"]
    for setting in (
        f"Dir::Etc::sourcelist={scratch}/sources.list",
        "Dir::Etc::sourceparts=-",
        f"Dir::State::lists={scratch}/lists",
        f"Dir::Cache={scratch}/cache",
        "APT::Sandbox::User=root",
    ):
        apt += ["--option", setting]
    try:
        run([*apt, "update", "--error-on=any"], show=True)
        run([*apt, "source", "--download-only", SOURCE_PACKAGE], cwd=files, show=True)
    except Error as error:
        raise Error(f"the download of {SOURCE_PACKAGE} failed ({error}); run again") from error
    return files


def unpack(source: Path, base: Path) -> str:
    """Copy what we need of a tarball or checkout into `base`, and return its version."""
    progress(f"unpacking {source}")
    if not source.exists():
        raise Error(f"the upstream source {source} does not exist")
    try:
        if source.is_dir():
            run(["cp", "--archive", *(source / name for name in FOLDERS), base])
        else:
            members = ["--wildcards", "--no-wildcards-match-slash", *(f"*/{f}" for f in FOLDERS)]
            extract = ["--extract", "--no-same-owner", "--strip-components=1", *members]
            run(["tar", "--directory", base, "--file", source.resolve(), *extract])
        settings = (base / "cmake/Modules/LLVMVersion.cmake").read_text()
    except (Error, OSError) as error:
        raise Error(f"{source} is not a whole llvm-project: {error}") from error
    return ".".join(re.findall(r"set\(LLVM_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)\)", settings))


def _apply_debian_patches(packaging: Path, upstream: Upstream) -> None:
    """Make the source agree with the Debian archives that the quick build links."""
    run(["tar", "--extract", "--directory", upstream.folder, "--file", packaging])
    patches = upstream.folder / "debian/patches"
    for name in re.findall(r"^[^#\s]\S*", (patches / "series").read_text(), re.MULTILINE):
        text = (patches / name).read_bytes()
        # One section per file, so that those of the projects we leave out can be skipped.
        for section in re.split(rb"^(?=--- \S.*\n\+\+\+ )", text, flags=re.MULTILINE)[1:]:
            path = section.splitlines()[1].split()[1].decode().partition("/")[2]
            file, pristine = upstream.base / path, upstream.pristine / path
            if not file.is_file():
                continue
            if not pristine.exists():
                pristine.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, pristine)
            hunks = upstream.folder / "debian/section.diff"
            hunks.write_bytes(re.split(rb"^(?:diff |Index: )", section, flags=re.MULTILINE)[0])
            run(["patch", "--batch", "--forward", "--no-backup-if-mismatch", file, hunks])
    shutil.rmtree(upstream.folder / "debian")

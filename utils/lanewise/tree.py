"""The joined tree: upstream, our patches and our files as one llvm-project.

Each file has three versions: the repository's, the tree's, and the one at which the two last
agreed. Comparing them tells which side changed, so neither side overwrites the other's work.
"""

import enum
import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from lanewise import patchfile
from lanewise.process import Error, progress, run
from lanewise.upstream import Upstream

PROJECTS = ("llvm", "clang", "lld")
SCRATCH_FILE = re.compile(r"__pycache__/|/\.cache/|(^|/)\.?#|(~|\.sw[op]|\.orig|\.rej)$")


class Change(enum.Enum):
    """Which side changed since the two last agreed."""

    NONE = enum.auto()
    REPOSITORY = enum.auto()
    TREE = enum.auto()
    BOTH = enum.auto()


@dataclass(frozen=True)
class File:
    """One path's contents on both sides; None where it does not exist."""

    path: str
    saved: bytes | None
    edited: bytes | None
    change: Change


def _read(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None


def _write(file: Path, content: bytes | None) -> None:
    """Replace or delete a file in one step, unless it already is as wanted."""
    if content is None:
        file.unlink(missing_ok=True)
    elif content != _read(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_name(file.name + ".partial~")
        partial.write_bytes(content)
        partial.replace(file)


def _digest(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()


def _listing(root: Path) -> Iterator[tuple[str, int, int]]:
    """Yield the relative path, size and time of every file below `root`."""
    pending = [str(root)] if root.is_dir() else []
    start = len(str(root)) + 1
    while pending:
        for entry in os.scandir(pending.pop()):
            if entry.is_dir(follow_symlinks=False):
                pending.append(entry.path)
            else:
                status = entry.stat(follow_symlinks=False)
                yield entry.path[start:], status.st_size, status.st_mtime_ns


def our_paths(repository: Path) -> set[str]:
    """Return the in-tree path of every file that the fork adds or patches."""
    return {
        f"{project}/{path.removesuffix(patchfile.SUFFIX)}"
        for project in PROJECTS
        for path, _, _ in _listing(repository / project)
        if not SCRATCH_FILE.search(path)
    }


class JoinedTree:
    """Moves changes between the repository and the tree in a build folder."""

    def __init__(self, repository: Path, build: Path, upstream: Upstream) -> None:
        self.repository = repository
        self.upstream = upstream
        self.root = build / "llvm-project"
        self._record = build / "joined.json"
        if not self.root.exists():
            self._copy_upstream()
        self._agreed: dict[str, str] = json.loads(_read(self._record) or "{}")

    def join(self) -> None:
        """Bring the repository's changes into the tree."""
        files = self._compare(our_paths(self.repository) | self._agreed.keys())
        self._refuse_conflicts(files)
        for file in files:
            if file.change is Change.REPOSITORY:
                _write(self.root / file.path, file.saved)
            if file.change is not Change.TREE:
                self._agreed[file.path] = _digest(file.saved)
        self._store_record()

    def unsaved(self) -> list[File]:
        """Return the files that were edited, added or deleted in the tree."""
        touched = set(_listing(self.root)) ^ set(_listing(self.upstream.base))
        paths = {path for path, _, _ in touched if not SCRATCH_FILE.search(path)}
        files = self._compare(paths | self._agreed.keys())
        return [file for file in files if file.change in (Change.TREE, Change.BOTH)]

    def save(self, paths: Iterable[str] = (), description: str = "") -> list[str]:
        """Write the tree's edits to the repository. A named path wins a conflict."""
        files = self._compare(paths)
        if not files:
            files = self.unsaved()
            self._refuse_conflicts(files)
        files = [file for file in files if file.change is not Change.REPOSITORY]
        # Work everything out first, so that a refusal leaves the repository as it was.
        for target, content in [self._saved_form(file, description) for file in files]:
            _write(target, content)
        self._agreed |= {file.path: _digest(file.edited) for file in files}
        self._store_record()
        return [file.path for file in files]

    def revert(self, paths: Iterable[str]) -> None:
        """Discard the tree's edits to these files."""
        for file in self._compare(paths):
            _write(self.root / file.path, file.saved)
            self._agreed[file.path] = _digest(file.saved)
        self._store_record()

    def _copy_upstream(self) -> None:
        progress(f"creating {self.root}")
        self._record.unlink(missing_ok=True)
        partial = self.root.with_name(self.root.name + ".partial")
        shutil.rmtree(partial, ignore_errors=True)
        run(["cp", "--archive", "--reflink=auto", self.upstream.base, partial])
        partial.rename(self.root)

    def _store_record(self) -> None:
        _write(self._record, json.dumps(self._agreed, indent=0, sort_keys=True).encode())

    def _patch(self, path: str) -> Path:
        return self.repository / (path + patchfile.SUFFIX)

    def _saved_content(self, path: str) -> bytes | None:
        original = self.upstream.base / path
        if not path.startswith(tuple(f"{project}/" for project in PROJECTS)):
            return _read(original)
        if self._patch(path).exists():
            return patchfile.apply(self._patch(path), original)
        ours = _read(self.repository / path)
        if ours is not None and original.exists():
            raise Error(f"{path} is upstream's file: edit it in {self.root} and save a patch")
        return _read(original) if ours is None else ours

    def _compare(self, paths: Iterable[str]) -> list[File]:
        files = []
        for path in sorted(paths):
            saved, edited = self._saved_content(path), _read(self.root / path)
            agreed = self._agreed.get(path, _digest(_read(self.upstream.base / path)))
            if saved == edited:
                change = Change.NONE
            elif _digest(edited) == agreed:
                change = Change.REPOSITORY
            else:
                change = Change.TREE if _digest(saved) == agreed else Change.BOTH
            files.append(File(path, saved, edited, change))
        return files

    def _refuse_conflicts(self, files: list[File]) -> None:
        if paths := [file.path for file in files if file.change is Change.BOTH]:
            raise Error(
                f"changed both in the repository and in {self.root}: {' '.join(paths)}\n"
                "`utils/fork save PATH` keeps the tree's version, "
                "and `utils/fork revert PATH` the repository's"
            )

    def _saved_form(self, file: File, description: str) -> tuple[Path, bytes | None]:
        """Return the repository file that holds this edit, and its content."""
        project, _, rest = file.path.partition("/")
        if project not in PROJECTS or rest.startswith(("test/", "unittests/")):
            raise Error(
                f"cannot save {file.path}: the fork changes only the sources of "
                f"{', '.join(PROJECTS)}, and keeps its tests in test/ and unittests/"
            )
        original = self.upstream.base / file.path
        if not original.exists():
            return self.repository / file.path, file.edited
        if file.edited is None:
            raise Error(f"cannot save the deletion of upstream's {file.path}; revert it")
        patch = self._patch(file.path)
        if file.edited == _read(original):
            return patch, None
        if not description and patch.exists():
            description = patchfile.header(patch)
        content = patchfile.make(file.path, original, self.root / file.path, description)
        if (pristine := self.upstream.pristine / file.path).exists():
            with NamedTemporaryFile(suffix=f"-{patch.name}") as candidate:
                Path(candidate.name).write_bytes(content)
                patchfile.apply(Path(candidate.name), pristine)
        return patch, content

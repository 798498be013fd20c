"""Moving the fork's patches to another upstream by three-way merge."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise import patchfile
from lanewise.process import Error
from lanewise.tree import our_paths
from lanewise.upstream import Upstream

# git merge-file exits with the number of conflicts, up to this.
_MOST_CONFLICTS = 127


@dataclass
class Plan:
    """The repository's files to write, or with None to delete, and the conflicts by path."""

    files: dict[Path, bytes | None] = field(default_factory=dict)
    conflicts: dict[str, str] = field(default_factory=dict)

    def carry_out(self) -> None:
        # Deletions come last, so that an interruption loses nothing.
        for file, content in sorted(self.files.items(), key=lambda item: item[1] is None):
            if content is None:
                file.unlink()
            else:
                file.write_bytes(content)


def plan(repository: Path, old: Upstream, new: Path) -> Plan:
    """Merge each of our files with its form in the tree `new`, changing nothing yet."""
    result = Plan()
    for path in sorted(our_paths(repository)):
        patch, theirs = repository / (path + patchfile.SUFFIX), new / path
        if patch.exists() and not theirs.is_file():
            aside = patch.with_name(patch.name + ".rej")
            result.files |= {patch: None, aside: patch.read_bytes()}
            result.conflicts[path] = f"upstream has removed it; our patch is now {aside.name}"
            continue
        if patch.exists():
            released = old.pristine / path
            original = released if released.exists() else old.base / path
            base, ours = original.read_bytes(), patchfile.apply(patch, original)
            header = patchfile.header(patch)
        elif theirs.exists():
            base, ours, header = b"", (repository / path).read_bytes(), ""
            result.files[repository / path] = None
        else:
            continue
        content, conflicts = _merge(path, base, ours, theirs, header)
        if content is not None or patch.exists():
            result.files[patch] = content
        if conflicts:
            result.conflicts[path] = f"{conflicts} marked in the tree"
    return result


def _merge(
    path: str, base: bytes, ours: bytes, theirs: Path, header: str
) -> tuple[bytes | None, int]:
    """Return the patch for `theirs`, if it needs one, and the number of conflicts in it."""
    with TemporaryDirectory() as scratch:
        merged, ancestor = Path(scratch, "merged"), Path(scratch, "ancestor")
        merged.write_bytes(ours)
        ancestor.write_bytes(base)
        labels = ["-L", "fork", "-L", "old upstream", "-L", "new upstream"]
        done = subprocess.run(
            ["git", "merge-file", "--diff3", *labels, merged, ancestor, theirs],
            capture_output=True,
            text=True,
            check=False,
        )
        if not 0 <= done.returncode <= _MOST_CONFLICTS:
            raise Error(f"cannot merge {path}: {done.stderr.strip()}")
        if merged.read_bytes() == theirs.read_bytes():
            return None, 0
        return patchfile.make(path, theirs, merged, header), done.returncode

"""The fork's changes as ordinary commits on a checkout of llvm-project."""

import textwrap
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from lanewise import patchfile
from lanewise.process import Error, run
from lanewise.tree import our_paths

# In the order of the commits. A file goes to the topic with its longest prefix.
TOPICS = {
    "Add named optimizations, and change shared passes for GPUs": ("llvm/",),
    "[AMDGPU] Fix wrong code, emit less of it, and compile faster": ("llvm/lib/Target/AMDGPU/",),
    "[NVPTX] Fix wrong code, and emit less of it": ("llvm/lib/Target/NVPTX/",),
    "Add the emulator llvm-gpu-run, and change the tools for GPUs": ("llvm/tools/",),
    "Change clang and lld for GPUs": ("clang/", "lld/"),
}


def describe(repository: Path, path: str) -> str:
    """Say how one file differs from upstream."""
    patch = repository / (path + patchfile.SUFFIX)
    return " ".join(patchfile.header(patch).split()) if patch.exists() else "New."


def by_topic(repository: Path) -> dict[str, list[str]]:
    owners = {prefix: topic for topic, prefixes in TOPICS.items() for prefix in prefixes}
    topics: dict[str, list[str]] = {topic: [] for topic in TOPICS}
    for path in sorted(our_paths(repository)):
        topics[owners[max(filter(path.startswith, owners), key=len)]].append(path)
    return {topic: paths for topic, paths in topics.items() if paths}


def differences(repository: Path) -> str:
    """List every file that differs from upstream, as plain text."""
    topics = by_topic(repository).items()
    return "\n".join(_message(repository, topic, paths) for topic, paths in topics)


def export(repository: Path, checkout: Path) -> list[str]:
    """Commit each topic, and return the subjects. A refusal leaves the checkout as it was."""
    git: list[str | Path] = ["git", "-C", checkout]
    if run([*git, "rev-parse", "--show-prefix"]).strip():
        raise Error(f"{checkout} is not the top of a git checkout")
    if run([*git, "status", "--porcelain", "--untracked-files=no"]):
        raise Error(f"{checkout} has uncommitted changes")
    # These fail if git would not know whose commits they are.
    for identity in ("GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"):
        run([*git, "var", identity])
    topics = by_topic(repository)
    contents = {path: _content(repository, checkout, path) for path in chain(*topics.values())}
    for topic, paths in topics.items():
        for path in paths:
            (checkout / path).parent.mkdir(parents=True, exist_ok=True)
            (checkout / path).write_bytes(contents[path])
        run([*git, "add", "--force", "--", *paths])
        run([*git, "commit", "--message", _message(repository, topic, paths)])
    return list(topics)


def _content(repository: Path, checkout: Path, path: str) -> bytes:
    patch = repository / (path + patchfile.SUFFIX)
    if patch.exists():
        return patchfile.apply(patch, checkout / path)
    if (checkout / path).exists():
        raise Error(f"{checkout} already has {path}")
    return (repository / path).read_bytes()


def _message(repository: Path, topic: str, paths: Sequence[str]) -> str:
    entries = (
        textwrap.fill(
            f"{path}: {describe(repository, path)}",
            80,
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        for path in paths
    )
    return "\n".join([topic, "", *entries, ""])

"""A .patch file: a header in prose, then the hunks for one upstream file."""

import subprocess
from pathlib import Path

from lanewise.process import Error

SUFFIX = ".patch"


def header(patch: Path) -> str:
    """Return what the patch says about itself."""
    text = "\n" + patch.read_text(encoding="utf-8-sig", errors="replace")
    return text.partition("\n--- a/")[0].strip()


def apply(patch: Path, original: Path) -> bytes:
    """Return the patched text. Hunks may move, but their context must match."""
    if not original.is_file():
        raise Error(f"{patch} does not apply: upstream has no file {original}")
    options = ["--force", "--fuzz=0", "--reject-file=-", "--output=-"]
    done = subprocess.run(["patch", *options, original, patch], capture_output=True, check=False)
    if done.returncode != 0:
        lines = (done.stderr.decode(errors="replace")).splitlines()
        causes = [line for line in lines if "FAILED at" in line or line.startswith("patch:")]
        raise Error(f"{patch} does not apply to {original}: {' '.join(causes)}")
    return done.stdout


def make(path: str, original: Path, edited: Path, description: str) -> bytes:
    """Return the patch that turns `original` into `edited`."""
    labels = [f"--label=a/{path}", f"--label=b/{path}"]
    command = ["diff", "--text", "--minimal", "--unified=2", *labels, str(original), str(edited)]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 1:
        raise Error(f"cannot compare {edited} with {original}: {done.stderr.decode().strip()}")
    return (f"{description}\n\n".encode() if description else b"") + done.stdout

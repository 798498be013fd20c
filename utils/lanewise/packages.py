"""Installing what is missing, from Debian and conda-forge."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from lanewise.paths import CACHE
from lanewise.process import Error, progress, run


def install_debian(names: Sequence[str]) -> None:
    """Install those of the packages that the machine lacks."""
    if not shutil.which("dpkg-query"):
        raise Error("this needs Debian 12: dpkg-query was not found")
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *names]
    states = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
    missing = [name for name in names if f"{name} installed" not in states]
    if not missing:
        return
    progress(f"installing {' '.join(missing)}")
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"]
    try:
        run([*apt, "update"], show=True)
        run([*apt, "install", "--yes", "--no-install-recommends", *missing], show=True)
    except Error as error:
        raise Error(
            f"missing packages could not be installed ({error}). "
            f"As root, run: apt-get install {' '.join(missing)}"
        ) from error


def conda_prefix(*specs: str, dependencies: bool = False) -> Path:
    """Return the prefix of a cached environment that holds these conda-forge packages."""
    prefix = CACHE / "conda" / "+".join(spec.replace("=", "-") for spec in specs)
    complete = prefix / ".complete"
    if not complete.exists():
        if not shutil.which("micromamba"):
            raise Error(f"install micromamba, which fetches {' '.join(specs)} from conda-forge")
        progress(f"installing {' '.join(specs)} from conda-forge")
        shutil.rmtree(prefix, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--override-channels", "-c", "conda-forge"]
        run([*create, *([] if dependencies else ["--no-deps"]), "--prefix", prefix, *specs])
        complete.touch()
    return prefix

"""Usage: utils/run TOOL [ARGUMENT...]

Installs what is missing, brings the toolchain in build/bin up to date, and runs one of its
tools. Progress goes to standard error. With no TOOL, only builds.
"""

import fcntl
import os
import re
import shutil
import signal
import subprocess
import sys

from lanewise.packages import install_debian
from lanewise.paths import BIN, BUILD, QUICK_BUILD, ROOT
from lanewise.process import Error, run

NOTHING_DONE = re.compile(r"Re-checking globbed directories|^ninja: no work to do")


def configure() -> None:
    """Install the build's packages and create the build folder, if need be."""
    lines = (ROOT / "utils/cmake/packages.txt").read_text().splitlines()
    install_debian([line for line in lines if not line.startswith("#")])
    if not (BUILD / "build.ninja").exists():
        if not shutil.which("cmake"):
            raise Error("install CMake 4.4 or later; Debian 12's is too old")
        run(["cmake", "--preset", "quick"], cwd=ROOT, show=True)


def build(*targets: str) -> None:
    """Build these targets, or the toolchain. Says nothing if there is nothing to do."""
    if BUILD != QUICK_BUILD:
        return
    BUILD.mkdir(exist_ok=True)
    with (BUILD / "build.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        configure()
        with subprocess.Popen(
            ["ninja", *targets],
            cwd=BUILD,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            errors="replace",
        ) as ninja:
            for line in ninja.stdout or ():
                if not NOTHING_DONE.search(line):
                    print(line, end="", file=sys.stderr, flush=True)
    if ninja.returncode != 0:
        raise Error("the build failed; the cause is above")


def main() -> int:
    tool, *arguments = sys.argv[1:] or [""]
    if tool in ("-h", "--help"):
        print(__doc__, end="")
        return 0
    build()
    if not tool:
        return 0
    tools = sorted(path.name for path in BIN.iterdir())
    if tool not in tools:
        raise Error(f"there is no tool named '{tool}'. The tools are: {' '.join(tools)}")
    # Python ignores this signal, and the tool would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(BIN / tool, [str(BIN / tool), *arguments])

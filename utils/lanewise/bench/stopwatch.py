"""Run `PROGRAM ARGUMENT...` and print its CPU seconds and peak memory in bytes.

Linux starts a child's peak memory at its parent's, so the parent has to be this small program
and not the benchmark itself.
"""

import os
import resource
import signal
import sys

CPU_LIMIT_S = 600


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_LIMIT_S, CPU_LIMIT_S + 1))
    output_to_stderr = [(os.POSIX_SPAWN_DUP2, 2, 1)]
    child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=output_to_stderr)
    _, status, usage = os.wait4(child, 0)
    code = os.waitstatus_to_exitcode(status)
    if code != 0:
        sys.exit(signal.strsignal(-code) if code < 0 else code)
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


if __name__ == "__main__":
    main()

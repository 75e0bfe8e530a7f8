"""Running a command and measuring it. This needs POSIX."""

import os
import re
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_gb: float
    log: str

    def stages(self):
        """The seconds that each stage of a build reported."""
        return {name: float(seconds) for name, seconds in re.findall(r"^(.+): ([\d.]+) s$", self.log, re.MULTILINE)}


def python(*arguments, **environment):
    start, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=os.environ | environment
    )
    log = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{log}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e9, log)


def lexweave(*arguments, **environment):
    return python("-m", "lexweave", *arguments, **environment)


def megabytes(path):
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 1e6

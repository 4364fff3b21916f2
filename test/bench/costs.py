"""Runs a command and measures it, with all the processes that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Optional, Sequence, Union


@dataclass
class Cost:
    cpu: float
    wall: float
    # Of the largest process.
    megabytes: float
    stdout: str
    stderr: str


def measure(command: Sequence[Union[str, Path]], cwd: Optional[Path] = None,
            statuses: Sequence[int] = (0,)) -> Cost:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.monotonic()
        with subprocess.Popen(command, cwd=cwd, stdout=out, stderr=err) as process:
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.monotonic() - start
            process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode not in statuses:
            sys.exit(f"{command[0]} exited with {process.returncode}:\n{err.read()}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024,
                    out.read(), err.read())


class Cores:
    """Runs rival commands at once on one core, so that they meet the same interference."""

    def __init__(self) -> None:
        self.free: SimpleQueue[int] = SimpleQueue()
        for core in os.sched_getaffinity(0):
            self.free.put(core)
        self.count = self.free.qsize()

    def side_by_side(self, commands: Sequence[Sequence[Union[str, Path]]],
                     cwd: Optional[Path] = None) -> list[Cost]:
        core = self.free.get()
        try:
            with ThreadPoolExecutor(len(commands)) as pool:
                return list(pool.map(
                    lambda command: measure(["taskset", "-c", str(core), *command], cwd), commands))
        finally:
            self.free.put(core)


def show(what: str, figures: str, ratio: float, target: str = "") -> None:
    print(f"{what:<44} {figures:>24} {ratio:7.3f}  {target}".rstrip(), flush=True)


def built_tool(build: Path) -> Path:
    subprocess.run(["cmake", "--build", str(build), "--target", "odr-tidy"], check=True,
                   stdout=sys.stderr)
    return build / "bin/odr-tidy"

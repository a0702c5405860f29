"""Timing whole commands, for the scripts beside this one."""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
BETSUKAI = [sys.executable, "-m", "betsukai"]


class Cost(NamedTuple):
    cpu: float  # seconds, of the command and its children
    wall: float
    megabytes: float  # the largest process's peak
    status: int
    out: str


def cost_of(command: Sequence[object], stdin: str = "") -> Cost:
    """Run a command in a folder of its own, which is then deleted."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "in").write_text(stdin)
        with (folder / "in").open() as source, (folder / "out").open("w") as sink:
            began = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=name,
                stdin=source,
                stdout=sink,
                stderr=subprocess.DEVNULL,
            )
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        cpu, out = usage.ru_utime + usage.ru_stime, (folder / "out").read_text()
        return Cost(cpu, wall, usage.ru_maxrss / 1024, process.returncode, out)


def succeeded(command: Sequence[object], stdin: str = "") -> Cost:
    cost = cost_of(command, stdin)
    if cost.status:
        sys.exit(f"exit status {cost.status} from: {' '.join(map(str, command))}")
    return cost


def duration(seconds: float) -> str:
    scale, unit = (
        (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.9995e-3 else (1e6, "µs")
    )
    return f"{seconds * scale:.3g} {unit}"


def spread(seconds: Sequence[float]) -> str:
    """The median, and half the range as a share of it."""
    return f"{duration(median(seconds))} ±{(max(seconds) - min(seconds)) / 2 / median(seconds):.0%}"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"


def need_corpus() -> Path:
    if not CORPUS.is_dir():
        sys.exit("this needs the corpus of real puzzles at ../shared/corpus")
    return CORPUS

"""What the peer comparisons share: the corpus, release builds and timed processes."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


def corpus() -> Path:
    """The folder that PLEACH_CORPUS names."""
    folder = os.environ.get("PLEACH_CORPUS")
    if not folder:
        sys.exit("set PLEACH_CORPUS to the corpus folder")
    return Path(folder).resolve()


def build(workspace: Path, binary: str, release: bool = True) -> Path:
    """Build a binary in release mode or not, and return its path."""
    target = workspace / "target"
    command = ["cargo", "build", "--quiet", "--bin", binary, *["--release"] * release]
    subprocess.run([*command, "--target-dir", target], cwd=workspace, check=True)
    return target / ("release" if release else "debug") / binary


def output(*command: str | Path) -> str:
    """Run a command, and return what it prints."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass(frozen=True, order=True)
class Run:
    """One process that counts."""

    seconds: float
    mebibytes: float
    count: int

    def __str__(self) -> str:
        return f"{self.seconds:.3f} / {self.mebibytes:.0f}"


def run(command: Sequence[str | Path], read: Callable[[str], dict[str, str]] = json.loads) -> Run:
    """Time a process as a whole, unless it times its own call. `read` finds both in its output."""
    start, one_thread = time.perf_counter(), {**os.environ, "OMP_NUM_THREADS": "1"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=one_thread, text=True
    ) as process:
        printed = process.stdout.read() if process.stdout else ""
        usage = os.wait4(process.pid, 0)[2]
    seconds, result = time.perf_counter() - start, read(printed)
    return Run(float(result.get("call", seconds)), usage.ru_maxrss / 1024, int(result["count"]))


def medians(jobs: Sequence[Callable[[], Run]], runs: int) -> list[Run]:
    """The median run of each job. They take turns, and must all give one count."""
    turns = [[job() for job in jobs] for _ in range(runs)]
    if len({own.count for turn in turns for own in turn}) != 1:
        sys.exit(f"the counts differ: {[own.count for own in turns[0]]}")
    return [sorted(own)[runs // 2] for own in zip(*turns, strict=True)]

"""Pleach beside Gecode on MiniZinc models. Each runs on its own FlatZinc, as a whole process."""

import math
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import HERE, build, corpus, output

RUNS = 9
# A run is given up on after this many seconds.
PATIENCE = 60
NONOGRAMS = ["dom_06", "non_fast_1", "non_fast_8", "non_fast_11"]
COUNTS = [("queens", 12), ("langford", 11)]

Command = list[str | Path]


def flatten(solver: str | Path, arguments: Command, target: Path) -> Path:
    command = ["minizinc", "--solver", solver, "-c", "-O-", "--fzn", target, *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return target


def timed(command: Command) -> tuple[float, str]:
    """The seconds and the output, or infinity and nothing."""
    start = time.perf_counter()
    try:
        done = subprocess.run(command, check=True, capture_output=True, text=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return math.inf, ""
    return time.perf_counter() - start, done.stdout


def race(name: str, own: Command, peer: Command) -> tuple[float, str, str]:
    """Run the two by turns, and print a row. Return the ratio and both outputs."""
    pairs = [(timed(own), timed(peer)) for _ in range(RUNS)]
    ours, theirs = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    shown = [f"{s:.3f}" if math.isfinite(s) else f"over {PATIENCE}" for s in (ours, theirs)]
    ratio = f"{theirs / ours:.1f}" if math.isfinite(ours + theirs) else ""
    print(f"| {name} | {shown[0]} | {shown[1]} | {ratio} |", flush=True)
    return theirs / ours, pairs[0][0][1], pairs[0][1][1]


def compare(pleach: Path, folder: Path) -> None:
    models = corpus() / "minizinc"
    solver = output(pleach, "minizinc", "install", "--dir", folder).strip()

    def both(*arguments: str | Path) -> tuple[Path, Path]:
        own = flatten(solver, [*arguments], folder / "own.fzn")
        return own, flatten("gecode", [*arguments], folder / "peer.fzn")

    def nonogram(name: str) -> float:
        own, peer = both(models / "models/nonogram.mzn", models / f"data/{name}.dzn")
        ratio, *found = race(name, [pleach, "solve", "--threads=1", own], ["fzn-gecode", peer])
        if all(found) and found[0].split() != found[1].split():
            raise SystemExit(f"{name}: the solutions differ")
        return ratio

    print("| Job | Pleach, s | Gecode, s | Ratio |\n|---|--:|--:|--:|")
    mean = statistics.geometric_mean(nonogram(name) for name in NONOGRAMS)
    print(f"| geometric mean of those | | | {mean:.1f} |")
    for name, size in COUNTS:
        own, peer = both(models / f"models/{name}.mzn", "-D", f"n={size}")
        # With no output variables, Gecode prints only a line of dashes for each solution.
        peer.write_text(re.sub(r":: *output_array\([^)]*\)", "", peer.read_text()))
        commands: list[Command] = [
            [pleach, "count", "--threads=1", own],
            ["fzn-gecode", "-a", peer],
        ]
        _, count, dashes = race(f"count {name} {size}", commands[0], commands[1])
        if int(count) != dashes.count("----------"):
            raise SystemExit(f"{name}: the counts differ")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare(build(HERE.parent.parent, "pleach"), Path(folder))


if __name__ == "__main__":
    main()

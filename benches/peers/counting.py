"""`pleach count` beside Ganak, d4 and TiDiDi, on the corpus's `counting` rows."""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from common import HERE, build, corpus, output

LIMIT = 15.0
RUNS = 3
PEERS = ["Ganak", "d4", "TiDiDi"]

# A peer's process may take this much longer, to start and to read the file.
GRACE = 1.0

Command = Sequence[str | Path]


def is_right(count: str, expected: str) -> bool:
    if expected.isdigit():
        return count == expected
    return math.isclose(float(count), float(expected), rel_tol=1e-9)


def timed(command: Command) -> tuple[float, str | None]:
    """The seconds and the count. They are infinite and None if the command fails or passes the limit."""
    start = time.perf_counter()
    try:
        ran = subprocess.run(
            command, check=False, capture_output=True, text=True, timeout=LIMIT + GRACE
        )
    except subprocess.TimeoutExpired:
        return math.inf, None
    taken = time.perf_counter() - start
    lines = [line for line in ran.stdout.splitlines() if line[:1] == "{"]
    result = json.loads(lines[-1]) if lines else {}
    taken = result.get("call", taken)
    return (
        (taken, result.get("count")) if ran.returncode == 0 and taken <= LIMIT else (math.inf, None)
    )


def seconds(command: Command, expected: str | None) -> float:
    """A wrong count ends the benchmark."""
    taken, count = timed(command)
    if expected is not None and count is not None and not is_right(count, expected):
        sys.exit(f"{command} gave {count}, not {expected}")
    return taken


def peer_command(peer: str, source: Path) -> Command:
    return [sys.executable, HERE / "counters.py", peer.lower(), source]


def cases(topic: str) -> list[tuple[Path, list[str], str]]:
    """The file, the options and the count of each of the corpus's rows."""
    rows = [line.split("\t") for line in (corpus() / "cases.tsv").read_text().splitlines()]
    commands = [(row[1].split(), row[2].lstrip("~")) for row in rows if row[0] == topic]
    return [(corpus() / words[1], words[2:], expected) for words, expected in commands]


def median(command: Command, expected: str | None = None) -> float:
    """A command that fails twice is not run again."""
    times: list[float] = []
    while len(times) < RUNS and times.count(math.inf) <= RUNS // 2:
        times.append(seconds(command, expected))
    return statistics.median(times)


def cell(taken: float) -> str:
    return "none" if math.isinf(taken) else f"{taken:.2f}"


def plot(times: dict[str, list[float]], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6, 3.4), layout="constrained")
    for name, own in times.items():
        solved = sorted(max(taken, 0.01) for taken in own if taken <= LIMIT)
        axes.step(
            [*solved, LIMIT], [*range(1, len(solved) + 1), len(solved)], where="post", label=name
        )
    axes.set(xscale="log", xlabel="seconds for each file", ylabel="files counted")
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def check_nnf(binary: Path, source: Path, expected: str) -> None:
    import ddnnife

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "circuit.nnf"
        output(binary, "compile", source, "-o", path)
        if str(ddnnife.Ddnnf.from_file(str(path), None).rc()) != expected:
            sys.exit(f"ddnnife's count of the circuit of {source.name} differs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, help="an SVG file for the files counted against time")
    picture = parser.parse_args().plot
    binary = build(HERE.parent.parent, "pleach")
    times: dict[str, list[float]] = {name: [] for name in ["Pleach", *PEERS]}
    runs = {}
    print(f"| File | {' | '.join(times)} |\n|---|{'--:|' * len(times)}")
    for source, options, expected in cases("counting"):
        name = source.name.split(".")[0]
        count: Command = [binary, "count", source, *options, "--json"]
        times["Pleach"].append(median([*count, "--threads=1"], expected))
        for peer in PEERS:
            times[peer].append(seconds(peer_command(peer, source), expected))
        runs[name] = (times["Pleach"][-1], source, expected)
        print(f"| {name} | {' | '.join(cell(own[-1]) for own in times.values())} |", flush=True)
    best = [min(row) for row in zip(*(times[peer] for peer in PEERS), strict=True)]
    counted = [sum(taken <= LIMIT for taken in own) for own in [*times.values(), best]]
    print(f"\nCounted by {', '.join(times)} and any peer:", counted)
    pairs = zip(best, times["Pleach"], strict=True)
    ratios = [peer / min(own, LIMIT) for peer, own in pairs if 0.5 < peer <= LIMIT]
    print(f"Speed on {len(ratios)} files: {statistics.geometric_mean(ratios):.2f}", flush=True)
    if picture:
        plot(times, picture)
    for name in ["log-3", "erp"]:
        alone, source, expected = runs[name]
        check_nnf(binary, source, expected)
        for verb in [["sample", "-n1000"], ["marginals"]]:
            ratio = median([binary, *verb, source, "--threads=1"]) / alone
            print(f"{verb[0]} over count on {name}: {ratio:.2f}", flush=True)


if __name__ == "__main__":
    main()

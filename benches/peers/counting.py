"""`pleach count` beside Ganak and d4, on the corpus's `counting` rows."""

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

LIMIT = 20.0
RUNS = 3

# A peer's process may take this much longer, to start and to read the file.
GRACE = 1.0

Command = Sequence[str | Path]


def is_right(count: str, expected: str) -> bool:
    if expected.isdigit():
        return count == expected
    return math.isclose(float(count), float(expected), rel_tol=1e-9)


def seconds(command: Command, expected: str | None) -> float:
    """Infinite if the command fails or passes the limit. A wrong count ends the benchmark."""
    start = time.perf_counter()
    try:
        ran = subprocess.run(
            command, check=False, capture_output=True, text=True, timeout=LIMIT + GRACE
        )
    except subprocess.TimeoutExpired:
        return math.inf
    taken = time.perf_counter() - start
    if ran.returncode != 0:
        return math.inf
    if expected is not None:
        result = json.loads([line for line in ran.stdout.splitlines() if line[:1] == "{"][-1])
        if not is_right(result["count"], expected):
            sys.exit(f"{command} gave {result['count']}, not {expected}")
        taken = result.get("call", taken)
    return taken if taken <= LIMIT else math.inf


def median(command: Command, expected: str | None = None) -> float:
    return statistics.median(seconds(command, expected) for _ in range(RUNS))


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
    rows = [line.split("\t") for line in (corpus() / "cases.tsv").read_text().splitlines()]
    times: dict[str, list[float]] = {"Pleach": [], "Ganak": [], "d4": []}
    cases = {}
    print("| File | Pleach | Ganak | d4 |\n|---|--:|--:|--:|")
    for arguments, expected in [(row[1].split(), row[2]) for row in rows if row[0] == "counting"]:
        source = corpus() / arguments[1]
        name = source.name.split(".")[0]
        count: Command = [binary, "count", source, *arguments[2:], "--json"]
        times["Pleach"].append(median([*count, "--threads=1"], expected))
        for peer in ["Ganak", "d4"]:
            script: Command = [sys.executable, HERE / "counters.py", peer.lower(), source]
            times[peer].append(seconds(script, expected))
        cases[name] = (times["Pleach"][-1], count, source, expected)
        print(f"| {name} | {' | '.join(cell(own[-1]) for own in times.values())} |", flush=True)
    best = [min(pair) for pair in zip(times["Ganak"], times["d4"], strict=True)]
    counted = [sum(taken <= LIMIT for taken in own) for own in [*times.values(), best]]
    print("\nCounted by Pleach, Ganak, d4 and either peer:", counted)
    pairs = zip(best, times["Pleach"], strict=True)
    ratios = [peer / min(own, LIMIT) for peer, own in pairs if 0.5 < peer <= LIMIT]
    print(f"Speed on {len(ratios)} files: {statistics.geometric_mean(ratios):.2f}", flush=True)
    if picture:
        plot(times, picture)
    finished = [name for name in cases if cases[name][0] <= LIMIT]
    for name in sorted(finished, key=lambda name: -cases[name][0])[:5]:
        alone, count, _, expected = cases[name]
        gain = alone / median([*count, "--threads=2"], expected)
        print(f"Two threads on {name}: {gain:.2f}", flush=True)
    for name in ["log-3", "erp"]:
        alone, _, source, expected = cases[name]
        check_nnf(binary, source, expected)
        for verb in [["sample", "-n1000"], ["marginals"]]:
            ratio = median([binary, *verb, source, "--threads=1"]) / alone
            print(f"{verb[0]} over count on {name}: {ratio:.2f}", flush=True)


if __name__ == "__main__":
    main()

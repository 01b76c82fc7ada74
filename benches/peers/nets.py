"""The reachable markings of the corpus's Petri nets, on one thread, and saturation beside MEDDLY's."""

import argparse
import math
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import HERE, build, corpus

# MEDDLY's shorter times say little.
LEAST_SECONDS = 0.1


def attempt(seconds: float, *command: str | Path) -> tuple[list[str], float] | None:
    """The words that a command prints and its peak MiB, unless it takes too long."""
    limited = ["/usr/bin/time", "-f", "%M", "timeout", str(seconds), *command]
    done = subprocess.run(limited, capture_output=True, text=True, check=False)
    return None if done.returncode else (done.stdout.split(), int(done.stderr.split()[-1]) / 1024)


def count_seconds(pleach: Path, net: Path, expected: str, limit: float) -> float:
    start = time.perf_counter()
    found = attempt(limit, pleach, "count", net, "--threads", "1")
    if found and found[0] != [expected]:
        raise SystemExit(f"{net.name}: counted {found[0]}, but expected {expected}")
    return time.perf_counter() - start if found else math.inf


def saturation(command: list[str | Path], expected: str, limit: float) -> tuple[float, float]:
    """Its own seconds, and the MiB of its process. MEDDLY counts in doubles."""
    if (found := attempt(limit, *command)) is None:
        return math.inf, math.inf
    if not math.isclose(float(found[0][1]), float(expected), rel_tol=1e-9):
        raise SystemExit(f"{command[0]} counted {found[0][1]}, but expected {expected}")
    return float(found[0][0]), found[1]


def cell(number: float, digits: int = 3) -> str:
    return f"{number:.{digits}f}" if math.isfinite(number) else "–"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("meddly", type=Path, help="nets_meddly.cpp, linked with MEDDLY")
    parser.add_argument("--seconds", type=float, default=10, help="the limit of each run")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    pleach, driver = build(HERE.parent.parent, "pleach"), build(HERE, "nets")
    rows = [line.split("\t") for line in (corpus() / "cases.tsv").read_text().splitlines()]
    print(
        "| Net | `count`, s | All markings, s | Of that, choosing, s | Pleach, s / MiB | MEDDLY, s / MiB |"
    )
    speeds, memories = [], []
    for _, arguments, expected, _ in sorted(row for row in rows if row[0] == "nets"):
        net, counts, orders = corpus() / arguments.split()[1], [], []
        pairs: list[list[tuple[float, float]]] = []
        with tempfile.NamedTemporaryFile() as plain:
            for _ in range(args.runs):
                counts.append(count_seconds(pleach, net, expected, args.seconds))
                if (order := attempt(args.seconds, driver, "order", net, plain.name)) is None:
                    break
                orders.append([float(word) for word in order[0]])
                commands: list[list[str | Path]] = [
                    [driver, "saturate", plain.name],
                    [args.meddly, plain.name],
                ]
                if not pairs or math.isfinite(max(pairs[0])[0]):
                    pairs.append(
                        [saturation(command, expected, args.seconds) for command in commands]
                    )
        total, alone = statistics.median_low(orders) if orders else (math.inf, 0.0)
        own, peer = (
            statistics.median_low([pair[side] for pair in pairs] or [(math.inf, math.inf)])
            for side in (0, 1)
        )
        both = " | ".join(
            f"{cell(seconds)} / {cell(mebibytes, 0)}" for seconds, mebibytes in (own, peer)
        )
        name = net.name.split(".")[0].replace("-PT-", " ").removesuffix(" none")
        print(
            f"| {name} | {cell(statistics.median(counts))} | {cell(total)} | {cell(max(total - alone, 0))} | {both} |",
            flush=True,
        )
        if LEAST_SECONDS < peer[0] < math.inf:
            speeds.append(peer[0] / min(own[0], args.seconds))
            memories.append(own[1] / peer[1])
    speed, memory = map(statistics.geometric_mean, (speeds, memories))
    print(
        f"On {len(speeds)} nets, Pleach is {speed:.1f} times as fast in {memory:.2f} times the memory."
    )


if __name__ == "__main__":
    main()

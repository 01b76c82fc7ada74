"""Probability with importance on fault trees, beside SCRAM. Both are timed as whole processes on one thread.

SCRAM always computes cut sets too. It is told to stop at those of one event, which is its quickest way to the figures.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from gzip import decompress
from pathlib import Path
from xml.etree import ElementTree

from common import HERE, build, corpus, output

MEASURES = {"MIF": "birnbaum", "CIF": "criticality", "DIF": "fussell_vesely", "RAW": "raw"}


def seconds(command: Sequence[str | Path], limit: float) -> float:
    """The time of a process, which is infinite if it passes the limit."""
    start = time.perf_counter()
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return math.inf
    return time.perf_counter() - start


def check(pleach: Path, tree: Path, report: Path) -> None:
    """Stops unless both agree on the probability, and on the measures of each event that SCRAM lists."""
    results = ElementTree.parse(report)
    pairs = [
        (
            float(output(pleach, "probability", tree)),
            results.findall(".//sum-of-products")[0].attrib["probability"],
        )
    ]
    lines = output(pleach, "importance", tree, "--json").splitlines()
    events = {event["variable"]: event for event in map(json.loads, lines)}
    for event in results.findall(".//importance/basic-event"):
        pairs += [
            (events[event.attrib["name"]][ours], event.attrib[theirs])
            for theirs, ours in MEASURES.items()
        ]
    for ours, theirs in pairs:
        if not math.isclose(ours, float(theirs), rel_tol=2e-5):
            sys.exit(f"{tree.name}: Pleach has {ours} where SCRAM has {theirs}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", nargs="*", type=Path, help="default: those of the corpus")
    parser.add_argument("--scram", default="scram")
    parser.add_argument("--pleach", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--limit", type=float, default=10)
    args = parser.parse_args()
    pleach, ratios = args.pleach or build(HERE.parents[1], "pleach"), []
    print("| Tree | Pleach, ms | SCRAM, ms | Ratio |\n|---|--:|--:|--:|")
    for source in args.trees or sorted((corpus() / "fault-trees").iterdir()):
        with tempfile.TemporaryDirectory() as folder:
            tree, report = Path(folder, source.name.removesuffix(".gz")), Path(folder, "report")
            tree.write_bytes(
                decompress(source.read_bytes()) if source.suffix == ".gz" else source.read_bytes()
            )
            options = ["--bdd", "--probability", "1", "--importance", "1", "--limit-order", "1"]
            commands: list[list[str | Path]] = [
                [pleach, "importance", tree, "--threads", "1"],
                [args.scram, *options, tree, "-o", report],
            ]
            times = [[seconds(command, args.limit)] for command in commands]
            for _ in range(args.runs - 1):
                for command, taken in zip(commands, times, strict=True):
                    taken.append(seconds(command, args.limit) if taken[0] < math.inf else math.inf)
            ours, theirs = map(statistics.median, times)
            if max(ours, theirs) < math.inf:
                check(pleach, tree, report)
                ratios.append(theirs / ours)
            print(
                f"| {tree.stem} | {1000 * ours:.1f} | {1000 * theirs:.0f} | {theirs / ours:.1f} |",
                flush=True,
            )
    print(
        f"\nGeometric mean of the {len(ratios)} that both finish: {statistics.geometric_mean(ratios):.1f}"
    )


if __name__ == "__main__":
    main()

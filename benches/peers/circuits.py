"""`pleach compile` and `reach` beside CUDD's nanotrav with automatic sifting, on one thread."""

import argparse
import json
import re
import statistics
import tempfile
from functools import partial
from pathlib import Path

from common import HERE, Run, build, corpus, medians, output, run

RUNS = 5
ISCAS = ["c432", "c499", "c880", "c1355", "c1908", "c2670", "c3540", "c5315", "c7552"]
COMBINATIONAL = [f"{name}.bench" for name in ISCAS] + [
    "adder.aig",
    "bar.aig",
    "arbiter.aig",
    "i2c.aig",
]
SEQUENTIAL = ["s420.1.bench", "sbc.blif", "mult32a.blif"]
# Without -drop, it would keep the diagram of every gate, and sift those too.
SIFTING = ["-drop", "-ordering", "dfs", "-autodyn", "-automethod", "sifting"]


def as_blif(path: Path, folder: Path) -> Path:
    """The only format that nanotrav reads. ABC leaves a BENCH latch open, so each is set to 0."""
    if path.suffix == ".blif":
        return path
    target = folder / f"{path.stem}.blif"
    output("berkeley-abc", "-c", f'read "{path}"; init -z; write_blif "{target}"')
    return target


def pleach(binary: Path, verb: str, path: Path, key: str) -> Run:
    command: list[str | Path] = [binary, verb, path, "--threads=1", "--json"]
    return run(command, lambda printed: {"count": json.loads(printed)[key]})


def cudd(command: list[str | Path], pattern: str) -> Run:
    return run(command, lambda printed: {"count": re.findall(pattern, printed)[-1]})


def compare_nodes(binary: Path, nanotrav: Path, folder: Path) -> None:
    print(
        "| Circuit | Pleach's nodes | CUDD's nodes | Pleach, s | CUDD, s |\n|---|--:|--:|--:|--:|"
    )
    rows = []
    for name in COMBINATIONAL:
        path = corpus() / "circuits" / name
        jobs = [
            partial(pleach, binary, "compile", path, "nodes_with_complement_edges"),
            partial(cudd, [nanotrav, *SIFTING, as_blif(path, folder)], r"Final size: (\d+)"),
        ]
        turns = [[job() for job in jobs] for _ in range(RUNS)]
        own, peer = (sorted(runs)[RUNS // 2] for runs in zip(*turns, strict=True))
        rows.append((own, peer))
        print(
            f"| {path.stem} | {own.count} | {peer.count} | {own.seconds:.3f} | {peer.seconds:.3f} |"
        )
    nodes = statistics.geometric_mean(own.count / peer.count for own, peer in rows)
    ours, theirs = (sum(row[side].seconds for row in rows) for side in (0, 1))
    print(f"\nPleach has {nodes:.2f} times the nodes, in {ours:.2f} s against {theirs:.2f} s.\n")


def compare_reach(binary: Path, nanotrav: Path, folder: Path) -> None:
    print("| Circuit | Pleach, s | CUDD, s | Ratio |\n|---|--:|--:|--:|")
    for name in SEQUENTIAL:
        path = corpus() / "circuits" / name
        command: list[str | Path] = [nanotrav, *SIFTING, "-trav", "-image", "part"]
        jobs = [
            partial(pleach, binary, "reach", path, "depth"),
            partial(cudd, [*command, as_blif(path, folder)], r"depth = (\d+)"),
        ]
        own, peer = medians(jobs, RUNS)
        ratio = peer.seconds / own.seconds
        print(f"| {path.stem} | {own.seconds:.3f} | {peer.seconds:.3f} | {ratio:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nanotrav", type=Path, help="the program of that name, built from CUDD")
    nanotrav, binary = parser.parse_args().nanotrav.resolve(), build(HERE.parent.parent, "pleach")
    with tempfile.TemporaryDirectory() as folder:
        compare_nodes(binary, nanotrav, Path(folder))
        compare_reach(binary, nanotrav, Path(folder))


if __name__ == "__main__":
    main()

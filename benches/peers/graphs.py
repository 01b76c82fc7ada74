"""`pleach compile` beside TdZdd and Graphillion, on families of grids in the same edge order."""

import argparse
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import HERE, Run, build, medians, run

RUNS = 7

# Each family, the side of its grid, and the options with which TdZdd's `ddpaths` builds it.
CASES = [
    ("paths", 13, ["-t", "path"]),
    ("hamiltonian-cycles", 14, ["-t", "cycle", "-hamilton"]),
    ("matchings", 16, []),
    ("spanning-trees", 9, []),
]


def read_ddpaths(printed: str) -> dict[str, str]:
    return {"count": re.findall(r"#solution = (\d+)\s", printed)[-1]}


def tdzdd(ddpaths: Path, options: list[str], size: int) -> Run:
    """Its input has a line for each vertex, with the later neighbours."""
    lines = []
    for vertex in range(1, size * size + 1):
        right = [vertex + 1] if vertex % size else []
        below = [vertex + size] if vertex + size <= size * size else []
        lines.append(" ".join(map(str, right + below)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "grid.dat"
        path.write_text("\n".join(lines) + "\n")
        return run([ddpaths, *options, "-count", path], read_ddpaths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ddpaths", type=Path, help="the program of that name, built from TdZdd")
    ddpaths = parser.parse_args().ddpaths.resolve()
    binary = build(HERE.parent.parent, "pleach")
    print("| Family | Pleach | 2 threads | Count only | TdZdd | Graphillion | Speed | Memory |")
    print("|---|" + "--:|" * 7)
    for family, size, options in CASES:
        ends = ["--from=1", f"--to={size * size}"] if family == "paths" else []
        source = [f"grid:{size}x{size}", f"--family={family}", *ends, "--json", "--quiet"]
        jobs = [
            partial(run, [binary, "compile", *source, "--order=input", "--threads=1"]),
            partial(run, [binary, "compile", *source, "--order=input", "--threads=2"]),
            partial(run, [binary, "count", *source, "--threads=1"]),
        ]
        if options:
            jobs.append(partial(tdzdd, ddpaths, options, size))
        runs = medians(jobs, RUNS)
        # Graphillion takes ten times as long, so it is run once.
        runs.append(run([sys.executable, HERE / "graphillion_jobs.py", family, str(size)]))
        if runs[-1].count != runs[0].count:
            sys.exit(f"Graphillion's count of {family} differs")
        peer, cells = min(runs[3:]), [str(own) for own in runs]
        if not options:
            cells.insert(3, "")
        ratios = f"{peer.seconds / runs[0].seconds:.2f} | {runs[0].mebibytes / peer.mebibytes:.2f}"
        print(f"| {family}, {size} | {' | '.join(cells)} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()

"""How time and memory grow when an input is ten times as large."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import HERE, build

RUNS = 3
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n"


def features(size: int) -> str:
    """A tree of options, each of which needs its parent."""
    clauses = [f"-{child} {child // 2} 0\n" for child in range(2, size + 1)]
    return f"p cnf {size} {len(clauses)}\n" + "".join(clauses)


def chain(size: int) -> str:
    clauses = [f"-{i} {i + 1} 0\n" for i in range(1, size)]
    return f"p cnf {size} {len(clauses)}\n" + "".join(clauses)


def ladder(size: int) -> str:
    return "".join(f"a{i} b{i}\na{i} a{i + 1}\nb{i} b{i + 1}\n" for i in range(size // 3))


def sequence(size: int) -> str:
    lines = [f"var 1..3: x{i} :: output_var;\n" for i in range(size)]
    lines += [f"constraint int_le(x{i}, x{i + 1});\n" for i in range(size - 1)]
    return "".join(lines) + "solve satisfy;\n"


def tree(size: int) -> str:
    return "".join(f"v{child // 2} v{child}\n" for child in range(2, size + 2))


def node_link(size: int) -> str:
    """A one-way ring."""
    edges = [{"source": vertex, "target": (vertex + 1) % size} for vertex in range(size)]
    nodes = [{"id": vertex} for vertex in range(size)]
    return json.dumps({"directed": True, "nodes": nodes, "edges": edges})


def parity(size: int) -> str:
    gates = [f"INPUT(x{i})\ng{i} = XOR(x{i}, g{i - 1})\n" for i in range(1, size)]
    return f"INPUT(g0)\nOUTPUT(g{size - 1})\n" + "".join(gates)


def weighted_chain(size: int) -> str:
    weights = [f"c p weight {i} 0.{i % 9 + 1} 0\n" for i in range(1, size + 1)]
    return "c t wmc\n" + "".join(weights) + chain(size)


def hidden_gates(size: int) -> str:
    """Each hidden variable is the AND of two shown neighbours, and no two neighbours among those are true."""
    shown = size // 4
    clauses = [
        f"-{gate} {i} 0\n-{gate} {i + 1} 0\n{gate} -{i} -{i + 1} 0\n-{gate} -{gate + 1} 0\n"
        for i, gate in enumerate(range(shown + 1, 2 * shown), 1)
    ]
    header = f"p cnf {2 * shown} {4 * len(clauses)}\nc p show {' '.join(map(str, range(1, shown + 1)))} 0\n"
    return header + "".join(clauses)


def feature_model(size: int) -> str:
    """Groups of three alternatives, each of which excludes one of the next group."""
    groups = [
        f"   G{i}\n    alternative\n     A{i}\n     B{i}\n     C{i}\n" for i in range(size // 4)
    ]
    rules = [f" A{i} => !B{i + 1}\n" for i in range(size // 4 - 1)]
    return "features\n Root\n  optional\n" + "".join(groups) + "constraints\n" + "".join(rules)


def fault_tree(size: int) -> str:
    """The top fails if two neighbouring events do."""
    pairs = [
        f"<and><basic-event name='e{i}'/><basic-event name='e{i + 1}'/></and>"
        for i in range(size - 1)
    ]
    events = [
        f"<define-basic-event name='e{i}'><float value='0.001'/></define-basic-event>"
        for i in range(size)
    ]
    top = f"<define-gate name='top'><or>{''.join(pairs)}</or></define-gate>"
    return f"<opsa-mef>{top}{''.join(events)}</opsa-mef>"


def philosophers(size: int) -> str:
    """Each takes both forks at once, and puts both back."""
    count, parts = size // 3, []
    for i in range(count):
        marked = "<initialMarking><text>1</text></initialMarking>"
        parts += [f"<place id='{name}{i}'>{marked}</place>" for name in ("fork", "thinks")]
        parts += [f"<place id='eats{i}'/><transition id='take{i}'/><transition id='put{i}'/>"]
        arcs = [(f"take{i}", f"eats{i}"), (f"eats{i}", f"put{i}")]
        for place in (f"thinks{i}", f"fork{i}", f"fork{(i + 1) % count}"):
            arcs += [(place, f"take{i}"), (f"put{i}", place)]
        parts += [f"<arc id='{a}-{b}' source='{a}' target='{b}'/>" for a, b in arcs]
    kind = "http://www.pnml.org/version-2009/grammar/ptnet"
    return f"<pnml><net id='n' type='{kind}'><page id='p'>{''.join(parts)}</page></net></pnml>"


def knapsack(size: int) -> str:
    """Items of up to 50 in weight, and room for 500."""
    lines = [f"var 0..1: x{i} :: output_var;\n" for i in range(size)]
    weights, items = (
        [i * i % 50 + 1 for i in range(size)],
        ", ".join(f"x{i}" for i in range(size)),
    )
    return "".join(lines) + f"constraint int_lin_le({weights}, [{items}], 500);\nsolve satisfy;\n"


# A name, the usual size, the file's extension and text, and the arguments around the file.
JOBS: list[tuple[str, int, str, Callable[[int], str], str]] = [
    ("clauses of a tree of options", 10_000, "cnf", features, "compile {}"),
    ("clauses of a chain", 10_000, "cnf", chain, "count {}"),
    ("clauses of a chain, weighed exactly", 2_000, "cnf", weighted_chain, "count {} --exact"),
    ("clauses of gates, projected", 10_000, "cnf", hidden_gates, "count {}"),
    ("clauses of gates, to estimate", 10_000, "cnf", hidden_gates, "count {} --approximate"),
    ("clauses of gates, to simplify", 10_000, "cnf", hidden_gates, "simplify {}"),
    ("features, to find the dead ones", 2_000, "uvl", feature_model, "dead {}"),
    ("features, for marginals", 2_000, "uvl", feature_model, "marginals {} --each 0.5"),
    ("events of a fault tree, for importance", 2_000, "xml", fault_tree, "importance {}"),
    ("places of a net", 3_000, "pnml", philosophers, "count {}"),
    ("terms of a sum", 300, "fzn", knapsack, "count {}"),
    (
        "edges of a ladder, for a route",
        30_000,
        "edges",
        ladder,
        "best {} --family paths --from a0 --to b9999",
    ),
    ("edges of a ladder", 30_000, "edges", ladder, "compile {} --family cycles"),
    ("edges of a tree", 10_000, "edges", tree, "count {} --family independent-sets"),
    ("arcs of a ring, in JSON", 10_000, "json", node_link, "count {} --family paths"),
    ("gates of a parity", 1_000, "bench", parity, "compile {}"),
    ("gates of a parity, to compare", 1_000, "bench", parity, "equivalent {0} {0}"),
    ("constraints of a chain", 10_000, "fzn", sequence, "solve {}"),
    ("Sudoku puzzles", 20_000, "txt", lambda size: PUZZLE * size, "sudoku solve {}"),
]


def measure(pleach: Path, arguments: str) -> tuple[float, float]:
    """The median processor seconds on one thread, and that run's peak MiB."""
    runs = []
    for _ in range(RUNS):
        command = [str(pleach), *arguments.split(), "--threads=1", "--stats"]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
            stats = process.communicate()[1]
        if status:
            raise SystemExit(f"{arguments}: {stats}")
        amount, unit = stats.split("peak memory: ")[1].split()[:2]
        runs.append(
            (usage.ru_utime + usage.ru_stime, float(amount) * {"MiB": 1, "GiB": 1024}[unit])
        )
    return sorted(runs)[RUNS // 2]


def row(name: str, sizes: list[int], runs: list[tuple[float, float]]) -> None:
    cells = [f"{size:,} | {s:.2f} / {mib:.0f}" for size, (s, mib) in zip(sizes, runs, strict=True)]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    pleach = build(HERE.parent.parent, "pleach")
    print("| Input | Size | s / MiB | Size | s / MiB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, size, extension, text, arguments in JOBS:
            path, runs = Path(folder) / f"input.{extension}", []
            for own in (size, 10 * size):
                path.write_text(text(own))
                runs.append(measure(pleach, arguments.format(path)))
            row(name, [size, 10 * size], runs)
        path, nodes, runs = Path(folder) / "saved.pleach", [], []
        for side in (10, 12):
            source = [f"grid:{side}x{side}", "--family=cycles", "-o", str(path)]
            summary = subprocess.check_output([str(pleach), "compile", *source], text=True)
            nodes.append(int(summary.split()[3]))
            runs.append(measure(pleach, f"sample {path} --seed=1"))
        row("saved nodes, to sample", nodes, runs)


if __name__ == "__main__":
    main()

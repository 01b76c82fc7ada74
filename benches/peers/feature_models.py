"""Pairwise samples beside ddnnife, and the time of a configurator's click. It needs the Python package.

ddnnife reads only a decision-DNNF. It gets the one that Pleach compiles, and only its sampling is timed. Pleach is timed
from the opening of the model's own file.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pleach
from common import HERE, build, corpus, output

DDNNIFE = """
import sys, time, ddnnife
circuit = ddnnife.Ddnnf.from_file(sys.argv[1], int(sys.argv[2]))
start = time.perf_counter()
sample = circuit.sample_t_wise(2)[0]
print([len(sample.complete_configs) + len(sample.partial_configs), time.perf_counter() - start])
"""


def median_seconds(job: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def of_ddnnife(binary: Path, model: Path, features: int, runs: int, limit: float) -> str:
    """Its rows and milliseconds as cells of the table."""
    with tempfile.TemporaryDirectory() as folder:
        circuit = Path(folder, "model.nnf")
        output(binary, "compile", model, "--kind", "dnnf", "-o", circuit, "--quiet")
        command = [sys.executable, "-c", DDNNIFE, str(circuit), str(features)]
        results: list[list[float]] = []
        try:
            while len(results) < runs and sum(result[1] for result in results) < 5:
                results.append(json.loads(subprocess.check_output(command, timeout=limit)))
        except subprocess.TimeoutExpired:
            return f"| over {limit:.0f} s"
    rows, seconds = (statistics.median(column) for column in zip(*results, strict=True))
    return f"{rows:.0f} | {1000 * seconds:.0f}"


def samples(args: argparse.Namespace, models: list[Path]) -> None:
    binary = args.pleach or build(HERE.parents[1], "pleach")
    print(
        "| Model | Features | Rows | Lower bound | ms | ddnnife's rows | ddnnife, ms |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for model in models:
        command = [binary, "cover", model, "--summary", "--json", "--threads", "1"]
        name, features = model.name.split(".")[0], len(pleach.open(model).names)
        try:
            figures = json.loads(subprocess.check_output(command, timeout=args.limit))
        except subprocess.TimeoutExpired:
            print(f"| {name} | {features} | | | over {args.limit:.0f} s | | |", flush=True)
            continue
        seconds = median_seconds(lambda: output(*command), args.runs)  # noqa: B023
        ours = f"{features} | {figures['rows']} | {figures['lower_bound']} | {1000 * seconds:.0f}"
        theirs = of_ddnnife(binary, model, features, args.runs, args.limit)
        print(f"| {name} | {ours} | {theirs} |", flush=True)


def click(model: Path) -> None:
    """Each choice is of one of 21 features that are still open. It is timed with a count, and with all marginals."""
    problem = pleach.open(model, threads=1)
    is_open = [name for name, counts in problem.marginals().items() if all(counts.values())]
    choices = is_open[:: max(1, len(is_open) // 21)][:21]
    times = []
    for verb in (problem.count, problem.marginals):
        names = iter(choices)
        times.append(median_seconds(lambda: verb(assume={next(names): True}), len(choices)))  # noqa: B023
    count, marginals = (1000 * seconds for seconds in times)
    print(
        f"| {model.name.split('.')[0]} | {count:.2f} | {marginals:.2f} | {marginals / count:.1f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["samples", "clicks"])
    parser.add_argument("models", nargs="*", type=Path, help="default: those of the corpus")
    parser.add_argument("--pleach", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--limit", type=float, default=60)
    args = parser.parse_intermixed_args()
    models = args.models or sorted((corpus() / "features").iterdir())
    if args.part == "samples":
        samples(args, models)
        return
    print("| Model | Count, ms | All marginals, ms | Ratio |\n|---|--:|--:|--:|")
    for model in models:
        click(model)


if __name__ == "__main__":
    main()

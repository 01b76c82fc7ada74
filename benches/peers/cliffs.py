"""Questions that have a textbook answer: the corpus's `cliffs` rows, and the models in benches/questions.

Each runs on one thread with no other option, and its time includes MiniZinc's.
"""

import argparse
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from common import HERE, build, corpus

QUESTIONS = HERE.parent / "questions"
VERBS = ["count", "solve", "list -n 5", "sample -n 5", "marginals"]


def timed(binary: Path, arguments: Sequence[str], folder: Path, limit: float) -> tuple[float, str]:
    """The seconds of a run and what it prints, or infinity if it meets a limit."""
    command = [str(binary), *arguments, "--threads=1", f"--time-limit={limit}"]
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 3):
        raise RuntimeError(f"{' '.join(arguments)}: {done.stderr}")
    return time.perf_counter() - start if done.returncode == 0 else float("inf"), done.stdout


def cases() -> Iterator[tuple[str, list[str], Path, str]]:
    """The group, the arguments, the folder and the first word of the answer."""
    for line in (corpus() / "cases.tsv").read_text().splitlines():
        if line.startswith("cliffs\t"):
            _, arguments, answer, _ = line.split("\t")
            yield "corpus", arguments.split(), corpus(), answer.split()[0]
    for model in sorted(QUESTIONS.glob("*/*.mzn")):
        answer = model.read_text().split("% count: ")[1].split()[0]
        yield model.parent.name, ["count", model.name], model.parent, answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="a build of pleach to use as it is")
    parser.add_argument("--runs", type=int, default=3, help="the runs to take the median of")
    parser.add_argument("--limit", type=float, default=6, help="the seconds for each run")
    parser.add_argument("--verbs", action="store_true", help="run each count under every verb")
    parser.add_argument("--only", default="", help="run only this group")
    args = parser.parse_args()
    binary = (args.binary or build(HERE.parent.parent, "pleach")).resolve()
    print("| Group | Question | Seconds |\n|---|---|---|")
    for group, arguments, folder, answer in cases():
        if args.only not in ("", group):
            continue
        cells = []
        for verb in VERBS if args.verbs and arguments[0] == "count" else arguments[:1]:
            asked = [*verb.split(), *arguments[1:]]
            runs = [timed(binary, asked, folder, args.limit) for _ in range(args.runs)]
            for _, printed in runs if asked == arguments else []:
                if printed and printed.split()[0] != answer:
                    raise RuntimeError(f"{' '.join(asked)}: expected {answer}, found {printed}")
            cells.append(f"{verb.split()[0]} {statistics.median(run[0] for run in runs):.2f}")
        print(f"| {group} | {Path(arguments[1]).stem} | {', '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

"""`pleach count` beside Ganak and TiDiDi, and its estimates beside ApproxMC's, on the corpus's `hard-counts` rows."""

import math
import statistics

from common import HERE, build
from counting import Command, cases, cell, median, peer_command, seconds, timed

# The corpus has this file's weight without its projection: the published log that it cites read all 216 variables as shown.
CORRECTED = {"mc2023_track4_081": "6.99205762257763e-18"}


def estimated(command: Command, expected: str) -> tuple[float, str]:
    """The seconds of an estimate, and a cell with those and its ratio to the count."""
    taken, count = timed(command)
    return taken, "none" if count is None else f"{taken:.2f} ({int(count) / int(expected):.2f})"


def main() -> None:
    binary = build(HERE.parent.parent, "pleach")
    exact, estimates, finished = [], [], []
    print("| File | Pleach | Ganak | TiDiDi | Pleach's estimate | ApproxMC |\n|---|" + "--:|" * 5)
    for source, options, published in cases("hard-counts"):
        name = source.name.split(".")[0]
        expected = CORRECTED.get(name, published)
        count: Command = [binary, "count", source, *options, "--json"]
        times = [median([*count, "--threads=1"], expected)]
        times += [seconds(peer_command(peer, source), expected) for peer in ["Ganak", "TiDiDi"]]
        exact.append(times)
        finished += [(times[0], name, count, expected)] if times[0] < math.inf else []
        cells = [*map(cell, times), "", ""]
        if not options:
            own = estimated([*count, "--approximate", "--threads=1"], expected)
            peers = estimated(peer_command("ApproxMC", source), expected)
            estimates.append([own[0], peers[0]])
            cells[3:] = own[1], peers[1]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    for title, rows in [("Counted", exact), ("Estimated", estimates)]:
        print(f"{title}:", [sum(map(math.isfinite, column)) for column in zip(*rows, strict=True)])
    ratios = [peer / own for own, peer in estimates if math.isfinite(own + peer)]
    print(f"Speed of the estimates on {len(ratios)} files: {statistics.geometric_mean(ratios):.2f}")
    for alone, name, count, expected in sorted(finished, key=lambda run: -run[0])[:5]:
        gain = alone / median([*count, "--threads=2"], expected)
        print(f"Two threads on {name}: {gain:.2f}", flush=True)


if __name__ == "__main__":
    main()

"""`pleach equivalent` beside ABC's `cec`, on one thread. Yosys and ABC make most of the pairs."""

import argparse
import json
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from common import HERE, Run, build, corpus, medians, output, run

EPFL = ["adder", "arbiter", "bar", "i2c"]
RESYNTHESIS = "balance; rewrite; refactor; balance; rewrite -z; balance; refactor -z; rewrite -z"
RIPPLE = """
    reg [256:0] sum; integer i;
    always @* begin
        sum[0] = 0;
        for (i = 0; i < 256; i = i + 1)
            {sum[i + 1], sum[i]} = {a[i] & b[i] | sum[i] & (a[i] ^ b[i]), a[i] ^ b[i] ^ sum[i]};
    end
    assign y = sum;
"""
# The product is wrong only for 1009 * 1013, so random inputs do not show it.
FAULTY = "assign y = a * b ^ (a * b == 32'd1022117) << 7;"


def synthesised(target: Path, inputs: int, outputs: int, body: str) -> Path:
    """The circuit of a Verilog module with the words `a`, `b` and `y`."""
    source, ports = target.with_suffix(".v"), f"input [{inputs - 1}:0] a, b"
    source.write_text(f"module m({ports}, output [{outputs - 1}:0] y); {body} endmodule")
    script = f'read_verilog "{source}"; synth -noabc; aigmap; write_aiger -symbols "{target}"'
    output("yosys", "-q", "-p", script)
    return target


def changed(source: Path, script: str, target: Path) -> Path:
    output("berkeley-abc", "-c", f'read "{source}"; strash; {script}; write_blif "{target}"')
    return target


def pairs(folder: Path) -> Iterator[tuple[str, Path, Path]]:
    circuits, cliffs = corpus() / "circuits", corpus() / "cliffs"
    yield "16-bit multiplier, 4-input LUTs", cliffs / "lut-mapped.aig", cliffs / "lut-mapped.blif"
    wide = synthesised(folder / "wide.aig", 32, 64, "assign y = a * b;")
    divider = synthesised(folder / "divider.aig", 16, 16, "assign y = a / b;")
    for name, source, script in [
        ("32-bit multiplier, 6-input LUTs", wide, "if -K 6"),
        ("32-bit multiplier, resynthesised", wide, RESYNTHESIS),
        ("16-bit divider, resynthesised and mapped", divider, f"{RESYNTHESIS}; if -K 6"),
        ("c6288, resynthesised", circuits / "c6288.bench", f"{RESYNTHESIS}; dc2"),
        ("c7552, mapped with don't-cares", circuits / "c7552.bench", "dch; if -K 6; mfs"),
    ]:
        yield name, source, changed(source, script, folder / "changed.blif")
    faulty = synthesised(folder / "faulty.aig", 16, 32, FAULTY)
    yield (
        "16-bit multiplier, with a rare bug",
        synthesised(folder / "narrow.aig", 16, 32, "assign y = a * b;"),
        changed(faulty, "if -K 4", folder / "changed.blif"),
    )
    yield (
        "256-bit adders, lookahead and ripple",
        synthesised(folder / "lookahead.aig", 256, 257, "assign y = a + b;"),
        synthesised(folder / "ripple.aig", 256, 257, RIPPLE),
    )
    yield "c499 and c1355", circuits / "c499.bench", circuits / "c1355.bench"
    for name in EPFL:
        yield f"{name}, optimised", circuits / f"{name}.aig", circuits / f"{name}-small.blif"


def pleach(binary: Path, first: Path, second: Path) -> Run:
    """The count of a run is 1 if the circuits are equivalent, and 0 if they differ."""
    options = ["--by-position", "--threads=1", "--json"]
    return run(
        [binary, "equivalent", first, second, *options],
        lambda printed: {"count": str(int(json.loads(printed)["equivalent"]))},
    )


def abc(first: Path, second: Path) -> Run:
    def read(printed: str) -> dict[str, str]:
        for count, verdict in [("1", "are equivalent"), ("0", "are NOT EQUIVALENT")]:
            if verdict in printed:
                return {"count": count}
        raise RuntimeError(f"ABC did not decide: {printed}")

    return run(["berkeley-abc", "-c", f'cec -n "{first}" "{second}"'], read)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="a build of pleach to use as it is")
    parser.add_argument("--runs", type=int, default=5, help="the runs to take the median of")
    args = parser.parse_args()
    binary, speeds = args.binary or build(HERE.parent.parent, "pleach"), []
    print("| Circuits | Answer | Pleach, s | ABC, s | Speed |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, first, second in pairs(Path(folder)):
            jobs = [partial(pleach, binary, first, second), partial(abc, first, second)]
            ours, peer = medians(jobs, args.runs)
            speeds.append(peer.seconds / ours.seconds)
            answer = "equivalent" if ours.count else "different"
            times = f"{ours.seconds:.3f} | {peer.seconds:.3f} | {speeds[-1]:.1f}"
            print(f"| {name} | {answer} | {times} |", flush=True)
    print(f"\nBy geometric mean, Pleach is {statistics.geometric_mean(speeds):.1f} times as fast.")


if __name__ == "__main__":
    main()

"""Checks that CUDD and OxiDD find the right count in the DDDMP files that Pleach writes.

The one argument is the `pleach` binary.
"""

import json
import sys
import tempfile
from pathlib import Path

import cudd
from common import HERE, build, output

ROOT = HERE.parent.parent

FORMULAS = {
    "false": "p cnf 2 2\n1 0\n-1 0\n",
    "true": "p cnf 3 0\n",
    "gaps": "c 2 größe\nc 5 a'[1]\np cnf 6 3\n-5 2 0\n5 -2 0\n-4 0\n",
}

SOURCES = [
    [str(ROOT / "examples/data/bicycle.cnf"), "--no-names", "--order=sift"],
    [str(ROOT / "examples/data/network.csv"), "--family=spanning-trees"],
    ["queens:6"],
    ["latin:4", "--kind=zdd", "--encoding=binary"],
]


def counts(path: Path, oxidd: Path) -> list[float]:
    """What CUDD and OxiDD's two kinds of BDD count."""
    manager, root = cudd.load(path)
    own = manager.count(root, nvars=len(manager.vars))
    del root
    return [own, *map(float, output(oxidd, path).split())]


def main() -> None:
    pleach, oxidd = Path(sys.argv[1]), build(HERE, "dddmp", release=False)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for stem, text in FORMULAS.items():
            (folder / f"{stem}.cnf").write_text(text, encoding="utf-8")
        for source in SOURCES + [[str(folder / f"{stem}.cnf")] for stem in FORMULAS]:
            saved = folder / "saved.dddmp"
            wanted = int(
                json.loads(output(pleach, "compile", *source, "-o", saved, "--json"))["count"]
            )
            found = counts(saved, oxidd)
            if found != [wanted] * 3:
                raise SystemExit(f"{source}: expected {wanted}, but the peers count {found}")
    print("CUDD and OxiDD agree with every count")


if __name__ == "__main__":
    main()

"""The shortest tour with time windows, with `pleach.dp`. It is the Python side of `programs.py`.

The model has the look-ahead and the bounds of didppy's published one.
"""

import json
import sys
from pathlib import Path
from typing import Any

from pleach import dp


def shortest_ways(travel: list[list[int]]) -> list[list[int]]:
    near = [list(row) for row in travel]
    for via in range(1, len(near)):
        onward = near[via]
        near = [
            [min(direct, row[via] + rest) for direct, rest in zip(row, onward, strict=True)]
            for row in near
        ]
    return near


def model(travel: list[list[int]], windows: list[list[int]]) -> dp.Model:
    n = len(travel)
    d, near = dp.table(travel), dp.table(shortest_ways(travel))
    opens, closes = map(dp.table, zip(*windows, strict=True))
    enter = dp.table([min(travel[i][j] for i in range(n) if i != j) for j in range(n)])
    leave = dp.table([min(travel[i][j] for j in range(n) if i != j) for i in range(n)])
    m = dp.Model(todo=dp.Set(n, range(1, n)), at=dp.Index(n), time=dp.Int(prefer="less"), threads=1)

    def visit(s: Any, j: dp.Number) -> dp.Transition:  # noqa: ANN401
        t = dp.max(s.time + d[s.at, j], opens[j])
        return dp.to(todo=s.todo - {j}, at=j, time=t, cost=d[s.at, j], when=t <= closes[j])

    m.move(visit, over=lambda s: s.todo)
    m.require(lambda s: s.todo.all(lambda k: s.time + near[s.at, k] <= closes[k]))
    m.finish(lambda s: s.todo.is_empty(), cost=lambda s: d[s.at, 0])
    m.bound(lambda s: s.todo.sum(enter) + enter[0])
    m.bound(lambda s: s.todo.sum(leave) + leave[s.at])
    return m


def main() -> None:
    numbers = map(int, Path(sys.argv[1]).read_text().split())
    n = next(numbers)
    travel = [[next(numbers) for _ in range(n)] for _ in range(n)]
    windows = [[next(numbers), next(numbers)] for _ in range(n)]
    best = model(travel, windows).minimize(time_limit=float(sys.argv[2]))
    print(json.dumps({"cost": best.cost, "is_proved": best.is_optimal}))


if __name__ == "__main__":
    main()

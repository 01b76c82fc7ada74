"""Counting on a cluster, by Dask's distributed scheduler. It needs `pleach[dask]`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed

from .errors import LimitError, TimeLimitError
from .problem import Problem, Recipe

# A part that is too hard is cut into about so many. A few will do, as a piece can be cut again.
FURTHER_PARTS = 4

# After so many cuts, a part is taken to be as hard as it will stay. By then it may be one of about
# a million pieces of the first.
MOST_CUTS = 10

# The least seconds for a part that was cut because its time ran out. Doubling alone would leave a
# limit of 0 as it is.
LEAST_TIME = 0.05

Steps = tuple[tuple[str, object], ...]


@dataclass(frozen=True)
class _Part:
    steps: Steps
    time_limit: float | None
    cuts: int = 0
    # Whether a limit that it passes is the answer.
    is_final: bool = False


def _narrowed(recipe: Recipe, steps: Steps) -> Problem:
    return replace(recipe, steps=recipe.steps + steps).cook()


def _count(recipe: Recipe, part: _Part) -> int | LimitError:
    """A limit is returned, as Dask would log what is raised."""
    try:
        problem = _narrowed(recipe, part.steps)
        if part.time_limit is None:
            return problem.count()
        return problem.count(time_limit=part.time_limit)
    except LimitError as error:
        return error


def _split(recipe: Recipe, steps: Steps, parts: int) -> list[Steps]:
    found = _narrowed(recipe, steps).split(parts)
    return [part._recipe.steps[len(recipe.steps) :] for part in found]


def _again(part: _Part, pieces: list[Steps], cause: BaseException) -> list[_Part]:
    """What to count in place of a part that passed a limit."""
    limit, cuts = part.time_limit, part.cuts + 1
    if not isinstance(cause, TimeLimitError):
        if len(pieces) == 1:
            raise cause
    elif len(pieces) == 1 or cuts == MOST_CUTS:
        return [_Part(steps, None, cuts, is_final=True) for steps in pieces]
    elif limit is not None:
        limit = max(2 * limit, LEAST_TIME)
    return [_Part(steps, limit, cuts, cuts == MOST_CUTS) for steps in pieces]


def count(
    problem: Problem,
    client: Client,
    *,
    parts: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> int:
    """The exact number of solutions, as the sum of parts that the workers count.

    `parts` is about how many to start with: by default one for each thread of the cluster, times
    two. Each is counted on one thread. One that passes `time_limit` seconds or `memory_limit`
    bytes, or whose workers keep dying, is split again, up to ten times. Its pieces get twice the
    time, and what cannot be split gets all that it needs. The memory limit is by default the
    problem's own, or half of a worker's, shared among its threads, if that is less. A part that is
    lost with its worker is counted again.

    A file is sent to the workers, but MiniZinc's files and one of weights must be where they are
    here.
    """
    workers = client.scheduler_info()["workers"].values()
    limited = [worker for worker in workers if worker["memory_limit"]]
    shares = [worker["memory_limit"] // worker["nthreads"] // 2 for worker in limited]
    if memory_limit is None:
        given = problem._recipe.options.get("memory_limit")
        memory_limit = min(shares if given is None else [*shares, given], default=None)
    options = problem._recipe.options | {"threads": 1, "memory_limit": memory_limit}
    # As the result of a task it is sent once to each worker, and is there again if all of them die.
    recipe = client.submit(replace, problem._recipe, options=options, pure=False)
    # A part is split with no such limit, as it has just passed that.
    unlimited = client.submit(replace, problem._recipe, pure=False)

    # Each task's part, and for a split the error that it answers.
    tasks: dict[Future[Any], tuple[_Part, BaseException | None]] = {}
    # The most cut part goes first, on the workers and among the results that wait here. So a limit
    # that no part can meet is soon raised.
    done: list[Future[Any]] = []
    finished, total = as_completed(), 0

    def submit(part: _Part, cause: BaseException | None = None) -> None:
        split = _split, unlimited, part.steps, FURTHER_PARTS
        call = (_count, recipe, part) if cause is None else split
        task = client.submit(*call, priority=part.cuts, pure=False)
        tasks[task] = part, cause
        finished.add(task)

    wanted = parts or 2 * max(1, sum(client.nthreads().values()))
    try:
        for steps in client.submit(_split, unlimited, (), wanted, pure=False).result():
            submit(_Part(steps, time_limit))
        while tasks:
            done += finished.next_batch(block=not done)
            done.sort(key=lambda task: tasks[task][0].cuts)
            task = done.pop()
            part, cause = tasks.pop(task)
            if cause is not None:
                for piece in _again(part, task.result(), cause):
                    submit(piece)
                continue
            try:
                result = task.result()
            except KilledWorker as error:
                result = error
            if isinstance(result, int):
                total += result
            elif part.is_final:
                raise result
            else:
                submit(part, result)
    finally:
        client.cancel(list(tasks))
    return total

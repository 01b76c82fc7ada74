"""Counting on a cluster, by Dask's distributed scheduler. It needs `pleach[dask]`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed

from .errors import LimitError, TimeLimitError
from .problem import Problem, Recipe

# A part that is too hard is cut into about so many.
FURTHER_PARTS = 4

Steps = tuple[tuple[str, object], ...]


def _part(recipe: Recipe, steps: Steps) -> Problem:
    return replace(recipe, steps=recipe.steps + steps).cook()


def _count(recipe: Recipe, steps: Steps, time_limit: float | None) -> int:
    return _part(recipe, steps).count(time_limit=time_limit)


def _split(recipe: Recipe, steps: Steps, parts: int) -> list[Steps]:
    found = _part(recipe, steps).split(parts)
    return [part._recipe.steps[len(recipe.steps) :] for part in found]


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
    bytes, or whose workers keep dying, is split again. The memory limit is by default half of a
    worker's, shared among its threads. A part that is lost with its worker is counted again.

    A file is sent to the workers, but MiniZinc's files and one of weights must be where they are
    here.
    """
    workers = client.scheduler_info()["workers"].values()
    shares = [own["memory_limit"] // own["nthreads"] // 2 for own in workers if own["memory_limit"]]
    if memory_limit is None:
        memory_limit = min(shares, default=problem._recipe.options.get("memory_limit"))
    options = problem._recipe.options | {"threads": 1, "memory_limit": memory_limit}
    # As the result of a task it is sent once to each worker, and is there again if all of them die.
    recipe = client.submit(replace, problem._recipe, options=options, pure=False)
    # A part is split with no such limit, as it has just passed that.
    unlimited = client.submit(replace, problem._recipe, pure=False)

    # Each task's part, and for a split the error that it answers.
    tasks: dict[Future[Any], tuple[Steps, BaseException | None]] = {}
    finished, total = as_completed(), 0

    def submit(task: Future[Any], steps: Steps, cause: BaseException | None = None) -> None:
        tasks[task] = steps, cause
        finished.add(task)

    wanted = parts or 2 * max(1, sum(client.nthreads().values()))
    submit(client.submit(_split, unlimited, (), wanted, pure=False), ())
    try:
        for task in finished:
            steps, cause = tasks.pop(task)
            try:
                result = task.result()
            except (LimitError, KilledWorker) as error:
                if cause is not None:
                    raise
                further = client.submit(_split, unlimited, steps, FURTHER_PARTS, pure=False)
                submit(further, steps, error)
                continue
            if isinstance(result, int):
                total += result
                continue
            # What cannot be split gets all the time that it needs, but no more memory.
            is_whole = cause is not None and len(result) == 1
            if cause is not None and is_whole and not isinstance(cause, TimeLimitError):
                raise cause
            for part in result:
                limit = None if is_whole else time_limit
                submit(client.submit(_count, recipe, part, limit, pure=False), part)
    finally:
        client.cancel(list(tasks))
    return total

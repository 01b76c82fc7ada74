"""Any source, and every question about it."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from . import _native
from .errors import SourceWarning, UsageError
from .files import write_whole
from .names import Names

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
Value = bool | int | str
Row = dict[Any, Value]
FilePath = str | os.PathLike[str]
Weights = Mapping[Any, float] | FilePath
Chance = float | Decimal
Kind = Literal["bdd", "zdd", "mdd"]


class Question(TypedDict, total=False):
    """The keywords that every question takes. `Problem.narrowed` says what they mean."""

    assume: Mapping[Any, Value]
    where: str
    over: Iterable[Any]
    weights: Weights
    missing_cost: float
    max_cost: float
    order: Literal["auto", "input", "sift"]
    time_limit: float | None


@dataclass(frozen=True)
class Explanation:
    """Assumptions, and clauses of a CNF by their numbers, that no solution has together."""

    assumptions: dict[Any, Value]
    clauses: dict[int, list[tuple[str, bool]]]


@dataclass(frozen=True)
class Difference:
    """An assignment that is a solution of just one of two problems, or on which an output differs."""

    assignment: Row
    holds_in_first: bool
    output: str | None
    multipliers: tuple[str, str] | None = None
    """Those of two CNFs that differ in nothing else. The assignment is then a solution of both."""


@dataclass(frozen=True)
class Recipe:
    """How to make a problem again: its opening, and then methods of the engine's problem."""

    source: str
    options: dict[str, Any]
    names: Names
    steps: tuple[tuple[str, Any], ...] = ()
    in_memory: tuple[str, tuple[Any, ...]] | None = None
    """For a source that is no file: the engine's constructor, and its arguments."""

    def cook(self) -> Problem:
        if self.in_memory is None:
            native = _native.Problem(self.source, self.options)
        else:
            native = getattr(_native.Problem, self.in_memory[0])(self.options, *self.in_memory[1])
        for method, argument in self.steps:
            native = native.reach()[0] if method == "reach" else getattr(native, method)(argument)
        return Problem(native, self, {}, set())


def _restore(recipe: Recipe, assumed: dict[tuple[str, str], tuple[Any, Value]]) -> Problem:
    problem = recipe.cook()
    problem._assumed, problem._heard = assumed, set(problem._native.warnings())
    return problem


class Problem:
    """A CNF, a graph's family, a model, a circuit, a puzzle or a saved diagram.

    `pleach.open`, `pleach.subgraphs`, `pleach.cnf` and `Model.problem` make one. It keeps what it
    compiles, and shares that with the problems that are narrowed from it.
    A solution is a dict from name to value.
    """

    def __init__(
        self,
        native: _native.Problem,
        recipe: Recipe,
        assumed: dict[tuple[str, str], tuple[Any, Value]],
        heard: set[str],
    ) -> None:
        self._native, self._recipe, self._assumed, self._heard = native, recipe, assumed, heard

    def __repr__(self) -> str:
        return f"<Problem {self._recipe.source!r}>"

    def __reduce__(self) -> tuple[Callable[..., Problem], tuple[Any, ...]]:
        return _restore, (self._recipe, self._assumed)

    def _then(self, method: str, argument: object) -> Problem:
        recipe = replace(self._recipe, steps=(*self._recipe.steps, (method, argument)))
        return Problem(getattr(self._native, method)(argument), recipe, self._assumed, self._heard)

    def _warn(self, depth: int) -> None:
        for text in self._native.warnings():
            if text not in self._heard:
                self._heard.add(text)
                warnings.warn(text, SourceWarning, stacklevel=depth + 1)

    def _narrowed_for(self, question: Question, uses_weights: bool = False) -> Problem:
        has_weights = question.get("weights") is not None
        if has_weights and not uses_weights and question.get("max_cost") is None:
            raise UsageError(
                "`weights` has no meaning here without `max_cost`: `best` and `count_by_cost` take"
                " costs, and `probability` and `weighted_marginals` take chances"
            )
        return self.narrowed(**question)

    def _ask(
        self, question: Question, verb: Callable[[_native.Problem], T], uses_weights: bool = False
    ) -> T:
        answer = verb(self._narrowed_for(question, uses_weights)._native)
        self._warn(3)
        return answer

    def _row(self, pairs: list[tuple[str, T]]) -> dict[Any, T]:
        keys = self._recipe.names.keys(name for name, _ in pairs)
        return dict(zip(keys, (value for _, value in pairs), strict=True))

    def _rows(self, found: _native._Listing) -> Iterator[tuple[float, Row]]:
        keys = self._recipe.names.keys(found[0])
        return ((cost or 0.0, dict(zip(keys, row, strict=True))) for cost, row in found[1])

    def narrowed(self, **question: Unpack[Question]) -> Problem:
        """The problem with these keywords built in.

        - `assume`: values of variables, such as `{"motor": True}`.
        - `where`: an expression, such as `"motor & !(belt | hub)"`.
        - `over`: the variables to project on.
        - `weights`: costs or chances, as an attribute of a graph, a file, or a dict whose keys are
          Booleans or pairs of a variable and a value.
        - `missing_cost`: the cost of a Boolean that `weights` leaves out. By default that is 0, but
          for an edge or a vertex it is an error.
        - `max_cost`: the most that the weights of a solution may add up to.
        - `order`: who orders the variables.
        - `time_limit`: the seconds after which a question raises `TimeLimitError`.
        """
        if unknown := question.keys() - Question.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        problem, names = self, self._recipe.names
        if "time_limit" in question:
            problem = problem._then("within", question["time_limit"])
        if (order := question.get("order")) is not None:
            problem = problem._then("ordered", order)
        if (where := question.get("where")) is not None:
            problem = problem._then("satisfying", where)
        if isinstance(weights := question.get("weights"), Mapping):
            rows = [(names.weighed(name), _float(number)) for name, number in weights.items()]
            problem = problem._then("weighted", rows)
        elif weights is not None:
            problem = problem._then("weighted_by", os.fspath(weights))
        if (missing_cost := question.get("missing_cost")) is not None:
            problem = problem._then("with_missing_cost", missing_cost)
        if (max_cost := question.get("max_cost")) is not None:
            problem = problem._then("costing_at_most", _float(max_cost))
        if assume := question.get("assume"):
            given = {(names.text(key), _text(value)): (key, value) for key, value in assume.items()}
            problem = problem._then("assuming", list(given))
            problem._assumed = self._assumed | given
        if (over := question.get("over")) is not None:
            listed = [over] if isinstance(over, str) else over
            problem = problem._then("over", [names.text(name) for name in listed])
        return problem

    @property
    def names(self) -> list[Any]:
        """The variables of a solution."""
        return self._recipe.names.keys(self._ask({}, _native.Problem.names))

    @property
    def engine(self) -> str | None:
        """What worked on the last question."""
        return self._native.engine()

    @property
    def plan(self) -> str:
        """The engines that could have answered the last question, as `--stats` shows them."""
        return self._native.plan()

    def count(self, **question: Unpack[Question]) -> int:
        """The exact number of solutions. A CNF with weights needs `unweighted=True` when it is opened."""
        return self._ask(question, _native.Problem.count)

    def weighted_count(self, **question: Unpack[Question]) -> Decimal:
        """The sum of the solutions' weights by a CNF's `c p weight` lines, in any range."""
        return Decimal(self._ask(question, _native.Problem.weighted_count))

    def count_by_size(self, **question: Unpack[Question]) -> dict[int, int]:
        """How many solutions have each number of true Booleans, such as the edges of a path."""
        return dict(self._ask(question, _native.Problem.count_by_size))

    def count_by_cost(self, **question: Unpack[Question]) -> dict[float, int]:
        """How many solutions have each sum of `weights`."""
        return dict(self._ask(question, _native.Problem.count_by_cost, uses_weights=True))

    def solve(self, **question: Unpack[Question]) -> Row | None:
        """One solution if there is any, or an optimum if the source has an objective."""
        found = self._ask(question, _native.Problem.solve)
        return None if found is None else self._row(found)

    def solutions(self, **question: Unpack[Question]) -> Iterator[Row]:
        """Every solution."""
        return (row for _, row in self._rows(self._ask(question, _native.Problem.solutions)))

    def samples(
        self, count: int, seed: int | None = None, **question: Unpack[Question]
    ) -> Iterator[Row]:
        """So many solutions, each drawn exactly uniformly. The same seed gives the same ones."""
        found = self._ask(question, lambda native: native.samples(seed))
        return (row for _, row in islice(self._rows(found), count))

    def best(
        self, count: int | None = 1, maximize: bool | None = None, **question: Unpack[Question]
    ) -> Iterator[tuple[float, Row]]:
        """The best solutions, each after its cost, or all of them if `count` is None.

        The costs are `weights`, or else the source's objective, or else 1 for each true Boolean.
        """
        found = self._ask(question, lambda native: native.best(maximize), uses_weights=True)
        return islice(self._rows(found), count)

    def marginals(self, **question: Unpack[Question]) -> dict[Any, dict[Value, int]]:
        """How many solutions have each value of each variable."""
        table = self._row(self._ask(question, _native.Problem.marginals))
        return {name: dict(counts) for name, counts in table.items()}

    def weighted_marginals(
        self, each: float | None = None, **question: Unpack[Question]
    ) -> dict[Any, dict[Value, Chance]]:
        """Each value's chance among the solutions, by chances as in `probability` or by a CNF's."""
        table = self._ask(question, lambda native: native.chances(each), uses_weights=True)
        return {name: dict(chances) for name, chances in self._row(table).items()}

    def probability(self, each: float | None = None, **question: Unpack[Question]) -> Chance:
        """The chance that independently drawn values are a solution.

        The chances are `weights`, and `each` for a Boolean that has none. The result is a float, or
        a `Decimal` if it is too small for one.
        """
        chance = None if each is None else _float(each)
        return self._ask(question, lambda native: native.probability(chance), uses_weights=True)

    def explain(self, **question: Unpack[Question]) -> Explanation | None:
        """A minimal reason why there is no solution, unless there is one."""
        problem = self._narrowed_for(question)
        if (found := problem._ask({}, _native.Problem.explain)) is None:
            return None
        return Explanation(dict(problem._assumed[pair] for pair in found[0]), dict(found[1]))

    def difference(
        self,
        other: Problem,
        by_position: bool = False,
        time_limit: float | None = None,
        *,
        by_name: bool = False,
    ) -> Difference | None:
        """Where two problems differ, unless they are equivalent. Variables pair by their names."""
        question: Question = {} if time_limit is None else {"time_limit": time_limit}
        found = self._ask(
            question, lambda native: native.difference(other._native, by_position, by_name)
        )
        if found is None:
            return None
        texts = Names().keys(name for name, _ in found[2])
        ours, theirs = self._recipe.names.key, other._recipe.names.key
        keys = (ours(text) if ours(text) != text else theirs(text) for text in map(str, texts))
        values = (value for _, value in found[2])
        return Difference(dict(zip(keys, values, strict=True)), found[1], found[0], found[3])

    def equivalent(self, other: Problem, by_position: bool = False, by_name: bool = False) -> bool:
        """Whether two problems have the same solutions, or two circuits the same outputs."""
        return self.difference(other, by_position, by_name=by_name) is None

    def reach(self, **question: Unpack[Question]) -> tuple[Problem, int]:
        """The states that a circuit's latches reach, and the most steps that one of them needs."""
        problem = self._narrowed_for(question)
        states, depth = problem._ask({}, _native.Problem.reach)
        recipe = replace(problem._recipe, steps=(*problem._recipe.steps, ("reach", None)))
        return Problem(states, recipe, problem._assumed, self._heard), depth

    def split(self, parts: int, **question: Unpack[Question]) -> list[Problem]:
        """About so many problems that have no solution in common, and together have all."""
        problem, found = self._narrowed_for(question), []
        for pairs in problem._ask({}, lambda native: native.split(parts)):
            part = problem._then("assuming", pairs)
            given = {pair: (self._recipe.names.key(pair[0]), pair[1]) for pair in pairs}
            part._assumed = problem._assumed | given
            found.append(part)
        return found

    def compile(
        self,
        kind: Kind | None = None,
        encoding: Literal["one-hot", "binary"] | None = None,
        **question: Unpack[Question],
    ) -> _native.Diagram:
        """The reduced diagram, in a manager of its own. `Manager.var` finds its variables by name.

        A BDD or ZDD of variables with many values has bits in their place, which have no names.
        """
        roots = self._ask(question, lambda native: native.compile(kind, encoding))
        if len(roots) != 1:
            raise UsageError(f"the source has {len(roots)} roots: open it with `root`")
        return roots[0][1]

    def save(self, path: FilePath, as_dnnf: bool = False, **question: Unpack[Question]) -> None:
        """Writes a `.pleach` file, with a diagram or else a decision-DNNF, whole or not at all."""
        write_whole(Path(path), self._ask(question, lambda native: native.to_bytes(as_dnnf)))


def _float(number: float) -> float:
    """A number for the engine, unless a float would make it 0, or another whole number."""
    rounded = float(number)
    if rounded != number and (
        rounded == 0 or isinstance(number, int) and Decimal(repr(rounded)) != number
    ):
        raise UsageError(f"a float cannot hold {number}")
    return rounded


def _text(value: Hashable) -> str:
    return str(int(value)) if isinstance(value, bool) else str(value)


def opened(recipe: Recipe) -> Problem:
    problem = recipe.cook()
    problem._warn(3)
    return problem


def cnf(
    clauses: Iterable[Iterable[int]], variables: int | None = None, **options: object
) -> Problem:
    """The solutions of clauses such as `[[1, -2], [2, 3]]`. Variable 1 is named `"1"`.

    `variables` is their number, which is by default the greatest in a clause. The options are
    `threads` and `memory_limit`.
    """
    listed = [[operator.index(literal) for literal in clause] for clause in clauses]
    if variables is None:
        variables = max((abs(literal) for clause in listed for literal in clause), default=0)
    return opened(Recipe("the CNF", options, Names(), in_memory=("of_cnf", (variables, listed))))


def open(path: FilePath, /, **options: object) -> Problem:
    """Opens any source of the command line: a file, or the like of `queens:8` and `grid:4x4`.

    The options are those of the command line, such as `family="paths"`, `max_edges=9`,
    `part_size=(3, 5)`, `directed=True`, `threads=1` and `memory_limit=2**30`. `--from` and `--to`
    are `source` and `target`, a model's files and `-D` are `data` and `define`, and `content` gives
    the bytes or the text in place of the file.
    """
    name = os.fspath(path)
    if isinstance(content := options.get("content"), str):
        options["content"] = content.encode()
    elif content is None and Path(name).suffix.lower() != ".mzn" and os.path.isfile(name):
        # A pickle then takes the file along.
        options["content"] = Path(name).read_bytes()
    for key, value in options.items():
        if isinstance(value, Iterator):
            options[key] = list(value)
    return opened(Recipe(name, options, Names()))

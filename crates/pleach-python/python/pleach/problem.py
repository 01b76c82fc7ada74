"""Any source, and every question about it."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from . import _native
from .errors import SourceWarning, UsageError
from .files import write_whole
from .names import Names
from .reports import (
    Chance,
    Cover,
    Diff,
    Difference,
    DiffPart,
    Estimate,
    Explanation,
    Importance,
    ReachFigures,
    Row,
    Rule,
    Trace,
    Value,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
FilePath = str | os.PathLike[str]
Weights = Mapping[Any, float] | FilePath
Kind = Literal["bdd", "zdd", "mdd"]
Encoding = Literal["one-hot", "binary"]
Roots = list[tuple[str, _native.Diagram]]


class Question(TypedDict, total=False):
    """The keywords that every question takes. `Problem.narrowed` says what they mean."""

    assume: Mapping[Any, Value]
    where: str
    over: Iterable[Any]
    weights: Weights
    missing_cost: float
    max_cost: float
    minimal: bool
    containing: Iterable[Any]
    max_size: int
    min_probability: float
    order: Literal["auto", "input", "sift"]
    time_limit: float | None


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
    """A CNF, a feature model, a fault tree, a graph's family, a model, a circuit, a Petri net or a saved diagram.

    `pleach.open`, `pleach.subgraphs`, `pleach.cnf` and `Model.problem` make one. A solution is a dict
    from each variable's name to its value. A problem keeps what it compiles for the next question.

    Every method with `**question` takes the keywords that `narrowed` lists.
    """

    def __init__(
        self,
        native: _native.Problem,
        recipe: Recipe,
        assumed: dict[tuple[str, str], tuple[Any, Value]],
        heard: set[str],
    ) -> None:
        self._native, self._recipe, self._assumed, self._heard = native, recipe, assumed, heard
        self._compiled: dict[tuple[object, ...], tuple[Roots, list[_native.Var]]] = {}
        self._keys: dict[Any, Any] = {}

    def __repr__(self) -> str:
        return f"<Problem {self._recipe.source!r}>"

    def __reduce__(self) -> tuple[Callable[..., Problem], tuple[Any, ...]]:
        return _restore, (self._recipe, self._assumed)

    def _then(self, method: str, argument: object) -> Problem:
        recipe = replace(self._recipe, steps=(*self._recipe.steps, (method, argument)))
        native = getattr(self._native, method)(argument)
        problem = Problem(native, recipe, self._assumed, self._heard)
        if method in ("assuming", "within"):
            problem._keys = self._keys
        return problem

    def _by_name(self, entries: list[T]) -> dict[Any, T]:
        """An entry for each variable. The names are kept, as a configurator asks again at each click."""
        if not self._keys:
            self._keys.update(dict.fromkeys(self.names))
        table = self._keys.copy()
        table.update(zip(self._keys, entries, strict=True))
        return table

    def _warn(self, depth: int) -> None:
        for text in self._native.warnings():
            if text not in self._heard:
                self._heard.add(text)
                warnings.warn(text, SourceWarning, stacklevel=depth + 1)

    def _narrowed_for(self, question: Question, uses_weights: bool = False) -> Problem:
        has_weights = question.get("weights") is not None
        is_bounded = any(question.get(key) is not None for key in ("max_cost", "min_probability"))
        if has_weights and not uses_weights and not is_bounded:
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
        """A new problem, for which these keywords hold in every question. This one stays as it is.

        - `assume`: keeps the solutions that have these values, such as `{"motor": True}`.
        - `where`: keeps the solutions that satisfy an expression, such as `"motor & !(belt | hub)"`.
        - `over`: the variables to project on. Solutions that agree on these count as one.
        - `weights`: costs or probabilities. Give a dict whose keys are Boolean variables or pairs
          `(variable, value)`, the name of an attribute, or the path of a file.
        - `missing_cost`: the cost of a Boolean that `weights` leaves out. By default it is 0, except
          that an edge or a vertex without a cost is an error.
        - `max_cost`: the most that the weights of a solution may add up to.
        - `minimal`: of the solutions that the keywords above leave, keeps those whose set of true variables
          contains no other's, such as a fault tree's minimal cut sets.
        - `containing`: keeps the minimal solutions in which these variables are true.
        - `max_size`: the most variables that may be true.
        - `min_probability`: the least product of the chances of the true variables.
        - `order`: the order of a diagram's variables. `"auto"` lets Pleach choose, `"input"` keeps the
          source's order, and `"sift"` improves on the automatic order, which takes longer.
        - `time_limit`: the seconds after which a question raises `TimeLimitError`. For an iterator, it
          bounds the work before the first item.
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
        members = question.get("containing") or []
        if question.get("minimal"):
            listed = [members] if isinstance(members, str) else list(members)
            problem = problem._then("minimal", [names.text(name) for name in listed])
            problem._assumed = {(names.text(name), "true"): (name, True) for name in listed}
        elif members:
            raise UsageError(
                "`containing` picks among minimal solutions, so it needs `minimal=True`"
            )
        if (max_size := question.get("max_size")) is not None:
            problem = problem._then("with_max_size", max_size)
        if (min_probability := question.get("min_probability")) is not None:
            problem = problem._then("with_min_probability", _float(min_probability))
        return problem

    @property
    def names(self) -> list[Any]:
        """The names of the variables: the keys of a solution."""
        return self._recipe.names.keys(self._ask({}, _native.Problem.names))

    @property
    def engine(self) -> str | None:
        """The name of the method that answered the last question."""
        return self._native.engine()

    @property
    def plan(self) -> str:
        """The engines that could have answered the last question, as `--stats` shows them."""
        return self._native.plan()

    def count(self, **question: Unpack[Question]) -> int:
        """The exact number of solutions.

        A CNF whose weights are in use has a `weighted_count` instead, unless it is opened with `unweighted=True`.
        """
        return self._ask(question, _native.Problem.count)

    def weighted_count(self, **question: Unpack[Question]) -> Decimal:
        """The sum of the solutions' weights, as a CNF's `c p weight` lines give them."""
        return Decimal(self._ask(question, _native.Problem.weighted_count))

    def exact_weighted_count(self, **question: Unpack[Question]) -> Fraction:
        """The same as a fraction, from the weights as they are written."""
        return Fraction(*self._ask(question, _native.Problem.exact_weighted_count))

    def estimate(
        self, epsilon: float = 0.8, delta: float = 0.2, seed: int = 0, **question: Unpack[Question]
    ) -> Estimate:
        """The count to within a factor of 1 + `epsilon`, with probability 1 - `delta`, or the exact one if that is found first."""
        return Estimate(*self._ask(question, lambda native: native.estimate(epsilon, delta, seed)))

    def simplify(self, path: FilePath, **question: Unpack[Question]) -> None:
        """Writes a smaller CNF with the same count, with its multiplier and independent support."""
        write_whole(Path(path), self._ask(question, _native.Problem.simplified))

    def count_by_size(self, **question: Unpack[Question]) -> dict[int, int]:
        """Maps each number of true Booleans, such as a path's length, to the solutions that have it."""
        return dict(self._ask(question, _native.Problem.count_by_size))

    def count_by_cost(self, **question: Unpack[Question]) -> dict[float, int]:
        """Maps each total of `weights` to the number of solutions that have it."""
        return dict(self._ask(question, _native.Problem.count_by_cost, uses_weights=True))

    def solve(self, **question: Unpack[Question]) -> Row | None:
        """One solution, or None if there is none. If the source has an objective, it is a best one."""
        found = self._ask(question, _native.Problem.solve)
        return None if found is None else self._row(found)

    def solutions(self, **question: Unpack[Question]) -> Iterator[Row]:
        """Every solution."""
        return (row for _, row in self._rows(self._ask(question, _native.Problem.solutions)))

    def samples(
        self, count: int, seed: int | None = None, **question: Unpack[Question]
    ) -> Iterator[Row]:
        """`count` solutions, each drawn uniformly at random, so one may repeat. A seed fixes them."""
        found = self._ask(question, lambda native: native.samples(seed))
        return (row for _, row in islice(self._rows(found), count))

    def best(
        self, count: int | None = 1, maximize: bool | None = None, **question: Unpack[Question]
    ) -> Iterator[tuple[float, Row]]:
        """The `count` best solutions, or all if it is None, from the best on, as pairs `(cost, solution)`.

        The costs are `weights`, or else the source's objective, or else 1 for each true Boolean.
        The least cost is best, unless `maximize` is true or the source's objective is to be maximised.
        A fault tree's minimal cut sets come from the most probable on, with their probabilities as costs.
        """
        found = self._ask(question, lambda native: native.best(count, maximize), uses_weights=True)
        return self._rows(found)

    def marginals(self, **question: Unpack[Question]) -> dict[Any, dict[Value, int]]:
        """How many solutions have each value of each variable, as `marginals()[name][value]`."""
        problem = self._narrowed_for(question)
        return problem._by_name(problem._ask({}, _native.Problem.marginals))

    def weighted_marginals(
        self, each: float | None = None, **question: Unpack[Question]
    ) -> dict[Any, dict[Value, Chance]]:
        """Each value's probability, given that the values are a solution.

        Values are drawn as for `probability`, or by a CNF's own weights.
        """
        problem = self._narrowed_for(question, uses_weights=True)
        return problem._by_name(problem._ask({}, lambda native: native.chances(each)))

    def probability(self, each: float | None = None, **question: Unpack[Question]) -> Chance:
        """The probability of getting a solution if each variable's value is drawn independently.

        `weights` has the probabilities, and `each` is the probability of being true for every Boolean
        that `weights` leaves out. Without `each`, those of a fault tree have the file's probabilities.
        The result is a `Decimal` if it is too small for a float.
        """
        chance = None if each is None else _float(each)
        return self._ask(question, lambda native: native.probability(chance), uses_weights=True)

    def explain(self, **question: Unpack[Question]) -> Explanation | None:
        """Which assumptions, and clauses or rules, leave no solution, or None if there is a solution."""
        problem = self._narrowed_for(question)
        if (found := problem._ask({}, _native.Problem.explain)) is None:
            return None
        return problem._explanation(found)

    def _explanation(self, found: _native._Clash) -> Explanation:
        assumptions = dict(self._assumed[pair] for pair in found[0])
        return Explanation(
            assumptions, dict(found[1]), [Rule(*rule) for rule in found[2]], found[3]
        )

    def _event(self, name: str, value: str | None) -> Hashable:
        key = self._recipe.names.key(name)
        return (
            key if value is None else (key, int(value) if value.lstrip("-").isdecimal() else value)
        )

    def _findings(self, kind: str, why: bool, question: Question) -> dict[Any, Explanation | None]:
        problem = self._narrowed_for(question)
        found, reasons = problem._ask({}, lambda native: native.findings(kind, why))
        events = [self._event(*finding) for finding in found]
        return dict(zip_longest(events, map(problem._explanation, reasons)))

    def core(
        self, why: bool = False, **question: Unpack[Question]
    ) -> dict[Any, Explanation | None]:
        """The Booleans that every solution has true, such as core features, as the keys of a dict.

        With `why`, each has its reason as its value. Another variable is listed as `(variable, value)`.
        """
        return self._findings("core", why, question)

    def dead(
        self, why: bool = False, **question: Unpack[Question]
    ) -> dict[Any, Explanation | None]:
        """Like `core`, for the features or values that no solution has."""
        return self._findings("dead", why, question)

    def false_optional(
        self, why: bool = False, **question: Unpack[Question]
    ) -> dict[Any, Explanation | None]:
        """Like `core`, for the features that are not mandatory or dead, but always come with their parent."""
        return self._findings("false_optional", why, question)

    def importance(
        self, each: float | None = None, **question: Unpack[Question]
    ) -> dict[Any, Importance]:
        """How much `probability` depends on each Boolean or pair `(variable, value)`, from the most critical on."""
        found = self._ask(question, lambda native: native.importance(each), uses_weights=True)
        return {self._event(name, value): Importance(*figures) for name, value, figures in found}

    def cover(
        self,
        t: int = 2,
        start: Iterable[Mapping[Any, Value]] | FilePath = (),
        effort: float = 1.0,
        seed: int = 0,
        **question: Unpack[Question],
    ) -> Cover:
        """Few solutions that between them have every possible combination of `t` values, for `t` up to 3.

        `start` has rows that are tested already, as dicts or as a CSV file. The values that they leave out
        are chosen. `effort` scales the search for a smaller sample, which `time_limit` also ends.
        """
        names, file, rows = self._recipe.names, None, []
        if isinstance(start, str | os.PathLike):
            file = os.fspath(start)
        else:
            rows = [
                [(names.text(key), _text(value)) for key, value in row.items()] for row in start
            ]
        found = self._ask(question, lambda native: native.cover((t, effort, seed), rows, file))
        return Cover([self._row(row) for row in found[0]], *found[1:])

    def _joint_row(self, other: Problem, pairs: list[tuple[str, T]]) -> dict[Any, T]:
        texts = Names().keys(name for name, _ in pairs)
        ours, theirs = self._recipe.names.key, other._recipe.names.key
        keys = (ours(text) if ours(text) != text else theirs(text) for text in map(str, texts))
        return dict(zip(keys, (value for _, value in pairs), strict=True))

    def diff(self, other: Problem, by_position: bool = False, **question: Unpack[Question]) -> Diff:
        """The variables and the solutions that this problem and a later version of it do not share.

        A Boolean that one of them lacks is false there. The keywords apply to both.
        """
        second = other._narrowed_for(question)._native
        added, removed, found = self._ask(question, lambda native: native.diff(second, by_position))
        other._warn(2)
        parts = (
            DiffPart(
                count, None if row is None else self._joint_row(other, row), rule and Rule(*rule)
            )
            for count, row, rule in found
        )
        return Diff(
            [*map(other._recipe.names.key, added)], [*map(self._recipe.names.key, removed)], *parts
        )

    def difference(
        self,
        other: Problem,
        by_position: bool = False,
        time_limit: float | None = None,
        *,
        by_name: bool = False,
    ) -> Difference | None:
        """An assignment on which two problems differ, or None if they are equivalent.

        Variables are paired by their names. `by_position` pairs them by their order. `by_name` is for
        problems whose names do not all match, and treats names that differ as different variables.
        """
        question: Question = {} if time_limit is None else {"time_limit": time_limit}
        found = self._ask(
            question, lambda native: native.difference(other._native, by_position, by_name)
        )
        other._warn(2)
        if found is None:
            return None
        return Difference(self._joint_row(other, found[2]), found[1], found[0], found[3])

    def equivalent(
        self,
        other: Problem,
        by_position: bool = False,
        by_name: bool = False,
        time_limit: float | None = None,
    ) -> bool:
        """Whether two problems have the same solutions, or two circuits the same outputs."""
        return self.difference(other, by_position, time_limit, by_name=by_name) is None

    def reach(self, **question: Unpack[Question]) -> tuple[Problem, int]:
        """The states that a circuit can reach, as a problem, and the most steps that any state needs.

        A Petri net has `reach_figures` instead.
        """
        problem = self._narrowed_for(question)
        states, depth = problem._ask({}, _native.Problem.reach)
        recipe = replace(problem._recipe, steps=(*problem._recipe.steps, ("reach", None)))
        return Problem(states, recipe, problem._assumed, self._heard), depth

    def reach_figures(self, **question: Unpack[Question]) -> ReachFigures:
        """The figures of the markings that a Petri net can reach."""
        return ReachFigures(*self._ask(question, _native.Problem.reach_figures))

    def trace(self, **question: Unpack[Question]) -> Trace | None:
        """A shortest run of a net or a circuit to a state that meets `where` and `assume`, if there is any.

        It must end in a deadlock if the net was opened with `deadlocks=True`, and with an output at 1 if the
        circuit was opened with that as its `root`.
        """
        found = self._ask(question, _native.Problem.trace)
        return found and Trace(found[0], [self._row(state) for state in found[1]])

    def split(self, parts: int, **question: Unpack[Question]) -> list[Problem]:
        """About `parts` problems that share no solution, and together have all solutions."""
        problem, found = self._narrowed_for(question), []
        for pairs in problem._ask({}, lambda native: native.split(parts)):
            part = problem._then("assuming", pairs)
            given = {pair: (self._recipe.names.key(pair[0]), pair[1]) for pair in pairs}
            part._assumed = problem._assumed | given
            found.append(part)
        return found

    def _roots(self, kind: Kind | None, encoding: Encoding | None, question: Question) -> Roots:
        """They are kept, unless the question narrows the problem or the caller changes their manager."""
        is_plain, key = question.keys() <= {"time_limit"}, (kind, encoding)
        if is_plain and key in self._compiled:
            roots, variables = self._compiled[key]
            if roots[0][1].manager.variables == variables:
                return roots
        roots = self._ask(question, lambda native: native.compile(kind, encoding))
        if is_plain and roots:
            self._compiled[key] = roots, roots[0][1].manager.variables
        return roots

    def compile(
        self,
        kind: Kind | None = None,
        encoding: Encoding | None = None,
        **question: Unpack[Question],
    ) -> _native.Diagram:
        """The reduced diagram of all solutions, in a manager of its own that has the source's names and values.

        `kind` is `"bdd"`, `"zdd"` or `"mdd"`, and by default what suits the source. A BDD or ZDD holds a
        variable `x` of many values as Booleans: `x=1`, `x=2` and so on, or with `encoding="binary"` the
        bits `x.0`, `x.1` and so on of the value's index.

        The problem keeps the diagram, so a second call returns the same one at once. That does not
        hold for a call with keywords that narrow the problem, or after the manager's variables changed.
        """
        roots = self._roots(kind, encoding, question)
        if len(roots) != 1:
            raise UsageError(
                f"the source has {len(roots)} roots: call `compile_all`, or open it with `root`"
            )
        return roots[0][1]

    def compile_all(
        self,
        kind: Kind | None = None,
        encoding: Encoding | None = None,
        **question: Unpack[Question],
    ) -> dict[str, _native.Diagram]:
        """Like `compile`, with a diagram for each output of a circuit, by its name. They share one manager."""
        roots = self._roots(kind, encoding, question)
        names = Names().keys(name for name, _ in roots)
        return {str(name): root for name, (_, root) in zip(names, roots, strict=True)}

    def save(self, path: FilePath, as_dnnf: bool = False, **question: Unpack[Question]) -> None:
        """Writes the diagram as a `.pleach` file, or with `as_dnnf` a decision-DNNF. `open` reads it."""
        if (suffix := Path(path).suffix.lower()) in (".dddmp", ".nnf", ".svg", ".dot"):
            raise UsageError(
                f"`save` writes only `.pleach` files, so it would mislead to call one `{suffix}`:"
                " `pleach compile` turns a saved file into that format"
            )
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


def _is_minizinc(name: str, options: Mapping[str, object]) -> bool:
    """MiniZinc must read such a file itself, as it may include others."""
    return str(options.get("format") or Path(name).suffix[1:]).lower() in ("mzn", "minizinc")


def open(path: FilePath, /, **options: object) -> Problem:
    """Opens any source of the command line: a file, or the like of `queens:8` and `grid:4x4`.

    The options are those of the command line, such as `family="paths"`, `max_edges=9`,
    `part_size=(3, 5)`, `directed=True`, `deadlocks=True`, `threads=1` and `memory_limit=2**30`. `--from` and `--to`
    are `source` and `target`, `data` has a model's or a fault tree's further files, `-D` is `define`, and `content` gives
    the bytes or the text in place of the file. An option that takes `yes` or `no` takes `True` or `False`.
    """
    name = os.fspath(path)
    if isinstance(content := options.get("content"), str):
        options["content"] = content.encode()
    elif content is None and not _is_minizinc(name, options) and os.path.isfile(name):
        # A pickle then takes the file along. The engine keeps a second copy.
        _native.require_memory(2 * os.path.getsize(name), options.get("memory_limit"))
        options["content"] = Path(name).read_bytes()
    for key, value in options.items():
        if isinstance(value, Iterator):
            options[key] = list(value)
    return opened(Recipe(name, options, Names()))

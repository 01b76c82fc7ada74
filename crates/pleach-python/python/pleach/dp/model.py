"""A dynamic program, and its searches."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any, Literal, TypeVar

from .. import _native
from ..errors import UnknownNameError, UsageError
from . import functions
from .results import Near, Outcome, Solution, Step
from .states import Set, Transition, Value, Variable
from .symbols import Number, Symbol, condition, fold, number, set_of
from .tracing import PlainVariable, Rule, Trace

Function = TypeVar("Function", bound=Callable[..., Transition])
Steps = Iterable[Step | tuple[str, int | None] | str]
Listener = Callable[[Outcome], object]


class _State(SimpleNamespace):
    """What a model's functions get as `s`."""

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError(f"a state cannot be changed: return `dp.to({name}=...)`")

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        raise AttributeError(f"the state has no variable `{name}`, only {', '.join(vars(self))}")


class Model:
    """States, the moves between them, and their costs. Each keyword names a variable of the state.

    A variable is an `Int`, an `Index`, a `Bool` or a `Set`. Costs add up, unless `combine` is `"max"`: then
    the greatest counts. `threads` and `memory_limit` are as for a `Manager`.

    Each function that a method takes is called once, at once, with a state `s` whose attributes are symbols.
    """

    def __init__(
        self,
        *,
        combine: Literal["sum", "max"] = "sum",
        threads: int | None = None,
        memory_limit: int | None = None,
        **variables: Variable,
    ) -> None:
        if combine not in ("sum", "max"):
            raise UsageError(f'`combine` is "sum" or "max", but found {combine!r}')
        self._combine, self._limits, self._variables = combine, (threads, memory_limit), variables
        self._plain: list[PlainVariable] = []
        symbols = {}
        for name, each in variables.items():
            if name in ("cost", "when"):
                raise UsageError(
                    f"`{name}` cannot name a variable, as `dp.to` has a keyword of that name"
                )
            if not isinstance(each, Variable):
                raise TypeError(f"`{name}` must be a dp.Int, dp.Index, dp.Bool or dp.Set")
            plain = PlainVariable(
                name, isinstance(each, Set), each._start, each._size, each._preference
            )
            self._plain.append(plain)
            symbols[name] = each._symbol()
            symbols[name]._data = plain
        self._state = _State(**symbols)
        self._rules: list[Rule[Symbol]] = []
        self._requirements = [condition(True)]
        self._finishes: list[tuple[Number, Number]] = []
        self._bounds: list[Number] = []

    def __repr__(self) -> str:
        return f"<dp.Model of {', '.join(self._variables)}>"

    def _traced(self, function: object) -> object:
        return function(self._state) if callable(function) else function

    def _add_rule(
        self, function: Callable[..., object], over: object, forced: bool, name: str
    ) -> None:
        if name == "none" or any(rule.name == name for rule in self._rules):
            raise UsageError(f"the name `{name}` is taken: give the move another with `name=`")
        loop = None if over is None else ((each := set_of(self._traced(over))), each._member())
        made = function(self._state) if loop is None else function(self._state, loop[1])
        if not isinstance(made, Transition):
            raise TypeError(f"the move `{name}` must return `dp.to(...)`")
        for unknown in made._values.keys() - self._variables.keys():
            known = ", ".join(self._variables)
            raise UnknownNameError(
                f"the move `{name}` sets `{unknown}`, but the variables are {known}"
            )
        values = vars(self._state) | made._values
        effects: list[Symbol] = [
            each._convert(values[key]) for key, each in self._variables.items()
        ]
        self._rules.append(Rule(name, forced, loop, made._when, made._cost, effects))

    def move(
        self,
        function: Function | None = None,
        *,
        over: object = None,
        forced: bool = False,
        name: str | None = None,
    ) -> Any:  # noqa: ANN401
        """A decorator that adds a move. Its function takes `s`, and returns `dp.to(...)`.

        With `over`, there is a move for each member of a set, and the function takes that member too. `over` is
        a range, or a function of `s`. `name` is by default the function's.

        `forced=True` promises that the move is no worse than any other, wherever it can be made, and that it is on
        no cycle of moves. The search then makes only the first such move.
        """

        def add(function: Function) -> Function:
            self._add_rule(function, over, forced, name or getattr(function, "__name__", "move"))
            return function

        return add if function is None else add(function)

    def require(self, function: Callable[[Any], object]) -> None:
        """Adds a condition that every state must meet. A move to any other state cannot be made."""
        self._requirements.append(condition(self._traced(function)))

    def finish(self, function: Callable[[Any], object], cost: object = 0) -> None:
        """Lets a solution end wherever a condition holds, for a last `cost`, which may be a function of `s`.

        A solution may also go on from a finished state. There, a move that would read outside a table, or set
        a variable outside its range, is simply no move. If several finishes hold, the best counts.
        """
        self._finishes.append((condition(self._traced(function)), number(self._traced(cost))))

    def bound(self, function: Callable[[Any], object]) -> None:
        """Adds an optimistic cost for the rest of a solution, with its finish. Of several, the tightest counts.

        It is a lower bound for a minimum, and an upper bound for a maximum. A wrong one gives a wrong optimum,
        so test it with `check`.
        """
        self._bounds.append(number(self._traced(function)))

    def _compile(self, is_maximum: bool) -> _native.Program:
        if not self._finishes:
            raise UsageError("the model has no `finish`, so no solution could end")
        trace = Trace(self._plain, is_maximum, self._combine == "max")
        self._rules.sort(key=lambda rule: not rule.is_forced)
        for rule in self._rules:
            trace.add_rule(rule)
        trace.requirement = trace.place(fold(operator.and_, self._requirements))
        trace.finishes = [(trace.place(holds), trace.place(cost)) for holds, cost in self._finishes]
        trace.is_finished = trace.place(fold(operator.or_, [holds for holds, _ in self._finishes]))
        if self._bounds:
            trace.bound = trace.place(
                (functions.min if is_maximum else functions.max)(self._bounds)
            )
        return _native.Program(trace, *self._limits)

    def _reader(self) -> Callable[[_native._Path], Solution]:
        """It keeps the rules as they are now."""
        rules = list(self._rules)

        def step(place: int, member: int) -> Step:
            return Step(rules[place].name, member if rules[place].over else None)

        return lambda path: Solution(path[0], [step(*move) for move in path[1]])

    def _moves(self, steps: list[Step]) -> list[tuple[int, int]]:
        """The engine's moves, as far as a member could be one."""
        places, moves = {rule.name: place for place, rule in enumerate(self._rules)}, []
        for count, (name, member) in enumerate(steps, 1):
            if name not in places:
                raise UnknownNameError(
                    f"step {count} is `{name}`, but the moves are {', '.join(places)}"
                )
            if (member is None) != (self._rules[places[name]].over is None):
                raise UsageError(
                    f"step {count}, `{name}`, {'needs a' if member is None else 'takes no'} member"
                )
            if not 0 <= (member or 0) < 2**32:
                break
            moves.append((places[name], member or 0))
        return moves

    def _step(self, given: object) -> Step:
        if isinstance(given, tuple | list):
            return Step(*given)
        if not isinstance(given, str):
            raise TypeError(
                f'a step is a pair such as `("visit", 3)`, or a text, but found {given!r}'
            )
        printed = re.fullmatch(r"(.+)\(([0-9]+)\)", given)
        if printed is None or any(rule.name == given for rule in self._rules):
            return Step(given)
        return Step(printed[1], int(printed[2]))

    def _follow(
        self, program: _native.Program, given: Steps, must_finish: bool
    ) -> tuple[list[tuple[int, int]], int | None, list[dict[str, Value]]]:
        """The moves, their cost, and the states along them."""
        if not isinstance(given, Iterable):
            raise TypeError("expected a list of steps, such as the `steps` of a solution")
        steps = [self._step(step) for step in given]
        cost, rows = program.replay(moves := self._moves(steps))
        states = [
            {
                name: each._value(value)
                for (name, each), value in zip(self._variables.items(), row, strict=True)
            }
            for row in rows
        ]
        last = ", ".join(
            f"{name}={set(value) or '{}' if isinstance(value, frozenset) else value}"
            for name, value in states[-1].items()
        )
        if len(states) <= len(steps):
            raise UsageError(
                f"step {len(states)}, {steps[len(states) - 1]}, cannot be made from the state {last}"
            )
        if cost is None and must_finish:
            raise UsageError(f"the steps end in the state {last}, which is not finished")
        return moves, cost, states

    def _optimize(
        self,
        is_maximum: bool,
        time_limit: float | None,
        start: Steps | None,
        on_progress: Listener | None,
    ) -> Outcome:
        program, read = self._compile(is_maximum), self._reader()

        def outcome(found: _native._Outcome) -> Outcome:
            path, bound, is_proved = found
            if path is None:
                return Outcome(None, None, bound, False, is_proved)
            return Outcome(path[0], read(path).steps, bound, is_proved, False)

        def listener(found: _native._Outcome) -> bool:
            answer = on_progress(outcome(found)) if on_progress else None
            return (answer.item() if hasattr(answer, "item") else answer) is not False

        moves = None if start is None else self._follow(program, start, True)[0]
        return outcome(program.optimize(time_limit, moves, listener if on_progress else None))

    def minimize(
        self,
        time_limit: float | None = None,
        start: Steps | None = None,
        on_progress: Listener | None = None,
    ) -> Outcome:
        """Searches for the least cost. At a limit of time or memory, it gives the best solution and bound so far.

        `start` is a solution to beat, as its steps. `on_progress` is called with an `Outcome` whenever the solution
        or the bound gets better. If it returns False, the search ends.
        """
        return self._optimize(False, time_limit, start, on_progress)

    def maximize(
        self,
        time_limit: float | None = None,
        start: Steps | None = None,
        on_progress: Listener | None = None,
    ) -> Outcome:
        """Like `minimize`, for the greatest cost."""
        return self._optimize(True, time_limit, start, on_progress)

    def _is_maximum(self, sense: str) -> bool:
        if sense not in ("min", "max"):
            raise UsageError(f'the sense is "min" or "max", but found {sense!r}')
        return sense == "max"

    def best(
        self, sense: Literal["min", "max"], count: int, time_limit: float | None = None
    ) -> list[Solution]:
        """The `count` best solutions, from the best on, or all if there are fewer. A limit is an error here."""
        if count < 0:
            raise UsageError(f"`count` is 0 or more, but found {count}")
        found = self._compile(self._is_maximum(sense)).best(min(count, 2**63), time_limit)
        return list(map(self._reader(), found))

    def within(
        self, sense: Literal["min", "max"], gap: int = 0, time_limit: float | None = None
    ) -> Near:
        """All solutions whose cost is within `gap` of the optimum, to count, list or sample.

        No solution is lost to `prefer` or `forced`. A limit is an error here.
        """
        if gap < 0:
            raise UsageError(f"`gap` is 0 or more, but found {gap}")
        return Near(
            self._compile(self._is_maximum(sense)).within(min(gap, 2**63), time_limit),
            self._reader(),
        )

    def check(self, sense: Literal["min", "max"], time_limit: float | None = None) -> None:
        """Tests the bounds, `prefer` and `forced` against an exact search, and raises a `UsageError` if one is wrong.

        That search visits every state, so use a small case. Over a million states are a `LimitError`.
        """
        if flaw := self._compile(self._is_maximum(sense)).check(time_limit):
            raise UsageError(flaw)

    def replay(self, steps: Steps, sense: Literal["min", "max"] = "min") -> int:
        """The cost of a solution, or a `UsageError` that names its first step that fails.

        A step is a `Step`, a pair such as `("visit", 3)`, or a text such as `"visit(3)"`. `sense` matters only
        where several finishes hold.
        """
        return self._follow(self._compile(self._is_maximum(sense)), steps, True)[1] or 0

    def states(self, steps: Steps) -> list[dict[str, Value]]:
        """The start, and the state after each step, as dicts by the variables' names."""
        return self._follow(self._compile(False), steps, False)[2]

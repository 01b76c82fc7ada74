"""Systems of events, such as Petri nets, and the sets of states that they can reach."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _native
from .errors import UnknownNameError, UsageError
from .names import Names
from .problem import FilePath, Problem, Recipe, opened
from .problem import open as open_source
from .reports import Trace

Tokens = Mapping[str, int] | Iterable[str]
Values = int | range | tuple[int | None, int | None]

LEAST, MOST = -(2**63), 2**63 - 1


@dataclass(frozen=True)
class _Updates:
    name: str
    take: list[tuple[int, int]]
    give: list[tuple[int, int]]
    set: list[tuple[int, int]]
    require: list[tuple[int, int, int]]


@dataclass(frozen=True)
class _Relation:
    name: str
    variables: list[int]
    rows: list[tuple[list[int], list[int]]]


@dataclass
class _Plain:
    """A system as the engine takes it."""

    variables: list[tuple[str, int]] = field(default_factory=list)
    events: list[_Updates | _Relation] = field(default_factory=list)
    units: list[list[int]] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)

    def number(self, name: str) -> int:
        if name not in self.numbers:
            raise UnknownNameError(f"the system has no variable {name!r}")
        return self.numbers[name]

    def named(self, values: list[int]) -> dict[str, Any]:
        return dict(zip(self.numbers, values, strict=True))

    def frozen(self) -> _Plain:
        """A copy that later additions leave as it is."""
        return _Plain([*self.variables], [*self.events], [*self.units], {**self.numbers})


def _whole(value: int) -> int:
    if not LEAST <= (number := operator.index(value)) <= MOST:
        raise UsageError(f"{number} passes 64 bits")
    return number


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name is a string, but found {name!r}")
    return name


def _ends(values: Values) -> tuple[int, int]:
    if isinstance(values, range):
        if values.step != 1:
            raise UsageError(f"a range of values goes in steps of 1, but found {values}")
        return _whole(values.start), _whole(values.stop - 1)
    if isinstance(values, list | set):
        raise TypeError("expected a number, a `range`, or a tuple `(least, most)`")
    least, most = values if isinstance(values, tuple) else (values, values)
    return LEAST if least is None else _whole(least), MOST if most is None else _whole(most)


class System:
    """Integer variables with their first values, and events that happen one at a time.

    No variable needs a bound. A Petri net has a variable for each place, and an event for each transition.
    `memory_limit` is as for a `Manager`.
    """

    def __init__(self, memory_limit: int | None = None) -> None:
        self._plain, self._memory_limit = _Plain(), memory_limit

    def __repr__(self) -> str:
        return f"<System of {len(self._plain.variables)} variables and {len(self._plain.events)} events>"

    @classmethod
    def read(cls, path: FilePath, **options: Any) -> System:  # noqa: ANN401
        """The Petri net of a PNML file. The options are those of `open`."""
        if options.get("deadlocks"):
            raise UsageError("`deadlocks` has no meaning here: give it to `problem`")
        if (net := open_source(path, **options)._native.net()) is None:
            raise UsageError(f"{path} is not a Petri net")
        system, (places, transitions, units) = cls(options.get("memory_limit")), net
        for name, tokens in places:
            system.add_variable(name, tokens)
        for name, arcs in transitions:
            take = [(place, taken) for place, taken, _ in arcs if taken]
            give = [(place, given) for place, _, given in arcs if given]
            system._plain.events.append(_Updates(name, take, give, [], []))
        system._plain.units = units
        return system

    def add_variable(self, name: str, initial: int = 0) -> str:
        """Adds a variable, under a name that no other has, and returns that name."""
        if _name(name) in self._plain.numbers:
            raise UsageError(f"there is a variable named {name!r} already")
        self._plain.variables.append((name, _whole(initial)))
        self._plain.numbers[name] = len(self._plain.numbers)
        return name

    def _amounts(self, given: Tokens) -> list[tuple[int, int]]:
        amounts = (
            given
            if isinstance(given, Mapping)
            else Counter([given] if isinstance(given, str) else given)
        )
        return [(self._plain.number(name), _whole(amount)) for name, amount in amounts.items()]

    def add_event(
        self,
        name: str,
        take: Tokens = (),
        give: Tokens = (),
        set: Mapping[str, int] | None = None,
        require: Mapping[str, Values] | None = None,
    ) -> None:
        """Adds an event, which can happen wherever all its conditions hold. They are about the state before it.

        - `take`: each variable must have so many tokens, and loses them. Give a dict, or a list of names for one each.
        - `give`: each variable gains so many. A negative number lowers it, with no condition.
        - `set`: each variable gets a value.
        - `require`: each variable must have a value, or be in a `range`, or be within a pair `(least, most)`. None in
          such a pair is no limit.
        """
        ranges = [(self._plain.number(key), *_ends(each)) for key, each in (require or {}).items()]
        amounts = self._amounts(take), self._amounts(give), self._amounts(set or {})
        if any(tokens < 0 for _, tokens in amounts[0]):
            raise UsageError("`take` cannot have a negative number: write it as `give`")
        self._plain.events.append(_Updates(_name(name), *amounts, ranges))

    def add_relation(
        self,
        name: str,
        variables: Sequence[str],
        rows: Iterable[tuple[Sequence[int], Sequence[int]]],
    ) -> None:
        """Adds an event that is any relation on some variables. A row has their values before it and after it."""
        listed = [([*map(_whole, before)], [*map(_whole, after)]) for before, after in rows]
        self._plain.events.append(
            _Relation(_name(name), [*map(self._plain.number, variables)], listed)
        )

    def add_unit(self, variables: Iterable[str]) -> None:
        """Says that some variables have few joint values, as the places of one process do. It changes no answer."""
        self._plain.units.append([*map(self._plain.number, variables)])

    def count(self, time_limit: float | None = None) -> int:
        """The number of reachable states. A Petri net is first made smaller, so this can be far quicker than `explore`."""
        return _native.System(self._plain, None, self._memory_limit).count(time_limit)

    def explore(self, time_limit: float | None = None) -> StateSpace:
        """Finds the reachable states. If a Petri net has no end of them, a `UsageError` names a place that grows."""
        found = _native.System(self._plain, None, self._memory_limit).explore(time_limit)
        return StateSpace(States(found, self._plain.frozen()))

    def problem(self, deadlocks: bool = False) -> Problem:
        """The reachable states as a `Problem`, or only those in which no event can happen.

        A variable that is only ever 0 or 1 is a Boolean there.
        """
        options = {"deadlocks": deadlocks, "memory_limit": self._memory_limit}
        return opened(
            Recipe("the system", options, Names(), in_memory=("of_system", (self._plain.frozen(),)))
        )


class StateSpace:
    """The states of a `System`. `System.explore` gives it."""

    reachable: States
    """All states that events lead to from the initial one, with that."""

    initial: States
    """The set of the initial state."""

    def __init__(self, reachable: States) -> None:
        self.reachable = reachable
        self.initial = self.state(dict(reachable._plain.variables))

    def __repr__(self) -> str:
        return f"<StateSpace of {len(self.reachable._plain.variables)} variables>"

    def state(self, values: Mapping[str, int]) -> States:
        """The set of the one state with these values. Any other variable is 0. It need not be reachable."""
        plain, listed = self.reachable._plain, [0] * len(self.reachable._plain.variables)
        for name, value in values.items():
            listed[plain.number(name)] = _whole(value)
        return States(self.reachable._native.state(listed), plain)


class States:
    """A set of states of one `StateSpace`. It has `|`, `&`, `-`, `==` and `<=`, and is true unless it is empty."""

    def __init__(self, native: _native.States, plain: _Plain) -> None:
        self._native, self._plain = native, plain

    def __repr__(self) -> str:
        return f"<{self.count()} States>"

    def _beside(self, other: object) -> _native.States:
        if not isinstance(other, States):
            raise TypeError(f"expected a set of states, but found {type(other).__name__}")
        return other._native

    def _with(self, operation: str, other: States, time_limit: float | None = None) -> States:
        return States(
            self._native.with_other(operation, self._beside(other), time_limit), self._plain
        )

    def __or__(self, other: States) -> States:
        return self._with("or", other)

    def __and__(self, other: States) -> States:
        return self._with("and", other)

    def __sub__(self, other: States) -> States:
        return self._with("minus", other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, States) and self._native.equals(other._native)

    def __le__(self, other: States) -> bool:
        return not self - other

    def __bool__(self) -> bool:
        return self._native.any() is not None

    def count(self) -> int:
        """The number of states."""
        return self._native.count()

    def any(self) -> dict[str, int] | None:
        """The values of the variables in one of the states, or None if there is none."""
        return None if (values := self._native.any()) is None else self._plain.named(values)

    def having(self, values: Mapping[str, Values]) -> States:
        """The states that have these values, which are given as for `require` in `System.add_event`."""
        native = self._native
        for name, each in values.items():
            native = native.having(self._plain.number(name), *_ends(each))
        return States(native, self._plain)

    def deadlocks(self, time_limit: float | None = None) -> States:
        """Those of the states in which no event can happen."""
        return States(self._native.deadlocks(time_limit), self._plain)

    def successors(self, time_limit: float | None = None) -> States:
        """The states that one event leads to from these."""
        return States(self._native.successors(time_limit), self._plain)

    def predecessors(self, within: States, time_limit: float | None = None) -> States:
        """The states of `within` from which one event leads to these."""
        return self._with("predecessors", within, time_limit)

    def forward(self, within: States | None = None, time_limit: float | None = None) -> States:
        """The states that any number of events lead to. With `within`, every state of the way is in that set."""
        native = None if within is None else self._beside(within)
        return States(self._native.forward(native, time_limit), self._plain)

    def backward(self, within: States, time_limit: float | None = None) -> States:
        """The states from which any number of events lead to these, where every state of the way is in `within`."""
        return self._with("backward", within, time_limit)

    def run_to(self, target: States, time_limit: float | None = None) -> Trace | None:
        """A shortest run from one of these states to one of `target`, or None if there is none."""
        if (found := self._native.run_to(self._beside(target), time_limit)) is None:
            return None
        return Trace(
            [self._plain.events[event].name for event in found[0]],
            [*map(self._plain.named, found[1])],
        )

    def problem(self) -> Problem:
        """These states as a `Problem`, for lists, samples, marginals and every other question.

        A variable that is only 0 or 1 in these states is a Boolean there.
        """
        return opened(
            Recipe("the states", {}, Names(), in_memory=("of_diagram", (self._native.diagram(),)))
        )

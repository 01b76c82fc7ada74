"""A model's symbols as the plain lists that the engine takes."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from ..errors import UsageError
from .symbols import PlainTable, Symbol

Part = TypeVar("Part", Symbol, int)


@dataclass(frozen=True, eq=False)
class PlainVariable:
    name: str
    is_set: bool
    start: list[int]
    """Its value, or its members."""

    size: int | None
    preference: int
    """1 if more is better, -1 if less is, and else 0."""


@dataclass(frozen=True)
class Rule(Generic[Part]):
    """A kind of move, in symbols or in their places."""

    name: str
    is_forced: bool
    over: tuple[Part, Part] | None
    """A set, and its member."""

    when: Part
    cost: Part
    effects: list[Part]
    """The new value of each variable."""


class Trace:
    """Each symbol has a place, after those of its operands."""

    def __init__(
        self, variables: list[PlainVariable], is_maximum: bool, takes_greatest: bool
    ) -> None:
        self.variables, self.is_maximum, self.takes_greatest = variables, is_maximum, takes_greatest
        self.symbols: list[tuple[str, list[int], int]] = []
        self.tables: list[PlainTable] = []
        self.rules: list[Rule[int]] = []
        self.finishes: list[tuple[int, int]] = []
        self.requirement = self.is_finished = 0
        self.bound: int | None = None
        self._places: dict[int, int] = {}
        self._numbers: dict[object, int] = {each: place for place, each in enumerate(variables)}

    @property
    def set_size(self) -> int:
        """Above every member that a set can have."""
        sizes = [each.size or 0 for each in self.variables if each.is_set]
        return max([0, *sizes, *(max(s, default=0) + 1 for t in self.tables for s in t.sets or [])])

    def _number(self, data: object) -> int:
        if isinstance(data, int):
            return data
        if data not in self._numbers:
            if not isinstance(data, PlainTable):
                raise UsageError("a function uses a variable of another model")
            self._numbers[data] = len(self.tables)
            self.tables.append(data)
        return self._numbers[data]

    def place(self, root: Symbol) -> int:
        new: dict[int, Symbol] = {}
        waiting = [root]
        while waiting:
            symbol = waiting.pop()
            if symbol._serial not in self._places and symbol._serial not in new:
                new[symbol._serial] = symbol
                waiting += symbol._operands
        for serial in sorted(new):
            symbol, self._places[serial] = new[serial], len(self.symbols)
            operands = [self._places[operand._serial] for operand in symbol._operands]
            self.symbols.append((symbol._operation, operands, self._number(symbol._data)))
        return self._places[root._serial]

    def add_rule(self, rule: Rule[Symbol]) -> None:
        over = rule.over and (self.place(rule.over[0]), self.place(rule.over[1]))
        when, cost, *effects = map(self.place, [rule.when, rule.cost, *rule.effects])
        self.rules.append(Rule(rule.name, rule.is_forced, over, when, cost, effects))

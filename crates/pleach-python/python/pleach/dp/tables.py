"""Data that a symbol can index."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from typing import Any

from ..errors import UsageError
from .symbols import Members, Number, PlainTable, Symbol, member_list, number, whole


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, AbstractSet | str | Mapping)


class _Truth(int):
    """An entry of a table of conditions. Python's own `~` would make it negative."""

    def __invert__(self) -> _Truth:
        return _Truth(not self)

    def __and__(self, other: object) -> Any:  # noqa: ANN401
        return _Truth(int(self) & other) if isinstance(other, int) else NotImplemented

    def __or__(self, other: object) -> Any:  # noqa: ANN401
        return _Truth(int(self) | other) if isinstance(other, int) else NotImplemented

    __rand__, __ror__ = __and__, __or__


class Table:
    """Numbers or sets with one index or two, from 0. `table` makes one.

    `t[i, j]` is an entry, and so is `t[i][j]`. It is a symbol if an index is one, and that index must not be
    negative. If every entry is 0, 1, False or True, each is a condition.
    """

    def __init__(self, plain: PlainTable, is_boolean: bool, row: object | None) -> None:
        """`row` is the first index, unless that is yet to be given."""
        self._plain, self._is_boolean, self._row = plain, is_boolean, row

    def __repr__(self) -> str:
        return f"<Table of {len(self)} {'rows' if self._row is None else 'entries'}>"

    def __len__(self) -> int:
        return self._plain.shape[self._row is not None]

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: Any) -> Any:  # noqa: ANN401
        if isinstance(index, tuple):
            if len(index) != 2 or self._row is not None:
                wanted = "two indices" if self._row is None else "one index"
                raise TypeError(f"this table takes {wanted}, but was given {len(index)}")
            return self[index[0]][index[1]]
        if not isinstance(index, Symbol):
            if not -len(self) <= (index := operator.index(index)) < len(self):
                raise IndexError(
                    f"{index} is no index of a table, which goes from 0 to {len(self) - 1}"
                )
            index %= len(self)
        if self._row is None:
            return Table(self._plain, self._is_boolean, index)
        if isinstance(self._row, int) and isinstance(index, int):
            place = self._row * len(self) + index
            if self._plain.sets:
                return frozenset(self._plain.sets[place])
            return (_Truth if self._is_boolean else int)(self._plain.numbers[place])
        indices = number(self._row), number(index)
        if self._plain.sets is not None:
            return Members("entry", *indices, data=self._plain)
        return Number("entry", *indices, data=self._plain)._as_condition(self._is_boolean)


def table(entries: Iterable[Any]) -> Table:
    """A table of a list, of a list of lists, or of a NumPy array. Each entry is a whole number, or each is a `set`."""
    if isinstance(entries, Table):
        return entries
    if not _is_row(entries):
        raise TypeError(f"a table is made of a list, but found {type(entries).__name__}")
    listed = entries.tolist() if hasattr(entries, "tolist") else list(entries)
    has_rows = any(map(_is_row, listed))
    rows = [list(row) if _is_row(row) else [] for row in listed] if has_rows else [listed]
    for place, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise UsageError(
                f"row {place} of a table has {len(row)} entries, but row 0 has {len(rows[0])}. "
                "For a table of sets, make each a `set`"
            )
    flat, shape = [entry for row in rows for entry in row], (len(rows), len(rows[0]))
    if flat and all(isinstance(entry, AbstractSet) for entry in flat):
        plain = PlainTable(shape, [], [member_list(entry) for entry in flat])
    else:
        plain = PlainTable(shape, [whole(entry) for entry in flat])
    return Table(plain, {*plain.numbers} <= {0, 1}, None if has_rows else 0)

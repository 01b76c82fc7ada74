"""A list that is quick to lengthen although it never changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Chain(Generic[Item]):
    """The first longer chain shares this one's list, so a loop that adds to one takes linear time."""

    def __init__(self, items: list[Item]) -> None:
        self._items, self._length = items, len(items)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return islice(self._items, self._length)

    def followed_by(self, more: Iterable[Item]) -> Chain[Item]:
        items = self._items if len(self._items) == self._length else list(self)
        items.extend(more)
        return Chain(items)

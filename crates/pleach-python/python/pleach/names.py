"""From the names that a user has to those of the engine, and back."""

from collections.abc import Hashable, Iterable

from . import _native
from .errors import UnknownNameError
from .terms import Linear


class Names:
    """A source's own names, which are text."""

    def text(self, name: Hashable) -> str:
        return name.name if isinstance(name, Linear) else str(name)

    def key(self, text: str) -> Hashable:
        """What a text stands for, or itself if it is another source's."""
        return text

    def keys(self, texts: Iterable[str]) -> list[Hashable]:
        """A name that comes again gets `#2`, as on the command line, so that no value is lost."""
        return list(_native.distinct(list(texts)))

    def weighed(self, name: Hashable) -> str:
        """The row of weights for a Boolean, or for a pair of a variable and its value."""
        if isinstance(name, tuple) and len(name) == 2:
            return f"{self.text(name[0])}={name[1]}"
        return self.text(name)


class GraphNames(Names):
    """The edges or the vertices of a graph in memory."""

    def __init__(self, keys: dict[str, Hashable], texts: dict[Hashable, str]) -> None:
        self._keys, self._texts = keys, texts

    def text(self, name: Hashable) -> str:
        if name not in self._texts:
            raise UnknownNameError(f"the family has no variable {name!r}")
        return self._texts[name]

    def key(self, text: str) -> Hashable:
        return self._keys.get(text, text)

    def keys(self, texts: Iterable[str]) -> list[Hashable]:
        return [self._keys[text] for text in texts]

    def weighed(self, name: Hashable) -> str:
        return self.text(name) if name in self._texts else super().weighed(name)

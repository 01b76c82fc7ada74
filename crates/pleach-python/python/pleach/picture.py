"""Pictures of diagrams."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from . import _native
from .errors import UsageError
from .files import write_whole
from .problem import FilePath

_Drawn = _native.Diagram | _native.Mtdd


class Picture:
    """A drawing of one or more diagrams. `draw` makes one, and a notebook shows it."""

    def __init__(self, roots: list[tuple[str, _Drawn]], false_terminal: bool) -> None:
        self._roots, self._false_terminal = roots, false_terminal

    def to_svg(self) -> str:
        """The picture as SVG. Past 300 nodes, or 24 on one level, it is a chart of the nodes on each level."""
        return _native.draw(self._roots, self._false_terminal, False)

    def to_dot(self) -> str:
        """The picture in Graphviz's DOT language, with up to 5,000 nodes, and 1,000 on one level."""
        return _native.draw(self._roots, self._false_terminal, True)

    def save(self, path: FilePath) -> None:
        """Writes the picture to a file whose name ends with `.svg` or `.dot`."""
        writers = {".svg": self.to_svg, ".dot": self.to_dot}
        if (suffix := Path(path).suffix.lower()) not in writers:
            raise UsageError(f"{path}: expected a name that ends with .svg or .dot")
        write_whole(Path(path), writers[suffix]().encode())

    def _repr_svg_(self) -> str:
        return self.to_svg()


def draw(diagrams: _Drawn | Mapping[str, _Drawn], false_terminal: bool = False) -> Picture:
    """A picture of a diagram, or of a dict of named diagrams of one manager, which share their nodes.

    For a Boolean variable, the edge for 0 is dashed and the edge for 1 is solid. Other edges are labelled
    with their values. The false terminal and the edges to it are drawn only if `false_terminal` is true.
    Every leaf of an `Mtdd` is drawn.
    """
    if isinstance(diagrams, _Drawn):
        return Picture([("", diagrams)], false_terminal)
    if not isinstance(diagrams, Mapping):
        raise TypeError("expected a diagram, or a dict from names to diagrams")
    return Picture([(str(name), root) for name, root in diagrams.items()], false_terminal)

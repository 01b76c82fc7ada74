"""Decision diagrams, exact counting and a constraint solver.

>>> dd = Manager()
>>> x, y, z = dd.bool_vars(3)
>>> (x & (y | ~z)).count()
3
>>> open("queens:8").count(assume={"q[1]": 1})
4
"""

from ._native import Bdd, Diagram, Manager, Mdd, Var, Zdd, __version__
from .errors import (
    Error,
    ExpressionError,
    LimitError,
    MemoryLimitError,
    ReadError,
    SourceWarning,
    TimeLimitError,
    UnknownNameError,
    UsageError,
)
from .graphs import subgraphs
from .linear import Comparison, Linear
from .model import Model, Solution
from .problem import Difference, Explanation, Problem, cnf
from .problem import open as open  # Not in `__all__`, where it would hide the built-in.
from .spec import Spec

__all__ = [
    "Bdd",
    "Comparison",
    "Diagram",
    "Difference",
    "Error",
    "Explanation",
    "ExpressionError",
    "LimitError",
    "Linear",
    "Manager",
    "Mdd",
    "MemoryLimitError",
    "Model",
    "Problem",
    "ReadError",
    "Solution",
    "SourceWarning",
    "Spec",
    "TimeLimitError",
    "UnknownNameError",
    "UsageError",
    "Var",
    "Zdd",
    "__version__",
    "cnf",
    "subgraphs",
]

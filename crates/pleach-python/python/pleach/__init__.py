"""Decision diagrams, exact counting and a constraint solver.

>>> dd = Manager()
>>> x, y, z = dd.bool_vars(3)
>>> (x & (y | ~z)).count()
3
>>> open("queens:8").count(assume={"q[1]": 1})
4
"""

from . import dp
from ._native import Bdd, Diagram, Manager, Mdd, Mtdd, Var, Zdd, __version__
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
from .model import Model
from .picture import Picture, draw
from .problem import Problem, cnf
from .problem import open as open  # Not in `__all__`, where it would hide the built-in.
from .reports import (
    Cover,
    Diff,
    Difference,
    DiffPart,
    Estimate,
    Explanation,
    Importance,
    ReachFigures,
    Rule,
    Trace,
)
from .solution import Bounds, Solution
from .solver import Choice, Reason, Solver
from .spec import Spec
from .states import States, StateSpace, System
from .terms import Comparison, Condition, Expression, Linear

__all__ = [
    "Bdd",
    "Bounds",
    "Choice",
    "Comparison",
    "Condition",
    "Cover",
    "Diagram",
    "Diff",
    "DiffPart",
    "Difference",
    "Error",
    "Estimate",
    "Explanation",
    "Expression",
    "ExpressionError",
    "Importance",
    "LimitError",
    "Linear",
    "Manager",
    "Mdd",
    "MemoryLimitError",
    "Model",
    "Mtdd",
    "Picture",
    "Problem",
    "ReachFigures",
    "ReadError",
    "Reason",
    "Rule",
    "Solution",
    "Solver",
    "SourceWarning",
    "Spec",
    "StateSpace",
    "States",
    "System",
    "TimeLimitError",
    "Trace",
    "UnknownNameError",
    "UsageError",
    "Var",
    "Zdd",
    "__version__",
    "cnf",
    "dp",
    "draw",
    "subgraphs",
]

"""Optimising a dynamic program that you state as states and moves.

Each of your functions is called once, with symbols, and what it returns is compiled. This pays 14
with the fewest coins:

>>> coins = table([1, 7, 10])
>>> m = Model(left=Int(14))
>>> @m.move(over=range(3))
... def pay(s, j):
...     return to(left=s.left - coins[j], cost=1, when=coins[j] <= s.left)
>>> m.finish(lambda s: s.left == 0)
>>> m.minimize().steps
[pay(1), pay(1)]
"""

from .functions import ceil_div, members, where
from .functions import max as max  # Not in `__all__`, where these would hide the built-ins.
from .functions import min as min
from .model import Model
from .results import Near, Outcome, Solution, Step
from .states import Bool, Index, Int, Set, Transition, to
from .symbols import Members, Number
from .tables import Table, table

__all__ = [
    "Bool",
    "Index",
    "Int",
    "Members",
    "Model",
    "Near",
    "Number",
    "Outcome",
    "Set",
    "Solution",
    "Step",
    "Table",
    "Transition",
    "ceil_div",
    "members",
    "table",
    "to",
    "where",
]

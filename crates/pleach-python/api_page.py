"""Prints docs/reference/python-api.md, from the docstrings of the installed package."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import pleach
import pleach.dask
from pleach import dp

SECTIONS: dict[str, list[Any]] = {
    "Problems": [
        *(pleach.open, pleach.cnf, pleach.subgraphs, pleach.Problem),
        *(pleach.Estimate, pleach.Explanation, pleach.Rule, pleach.Importance, pleach.Cover),
        *(pleach.Diff, pleach.DiffPart, pleach.Difference, pleach.dask.count),
    ],
    "Models": [
        *(pleach.Model, pleach.Expression, pleach.Linear, pleach.Condition, pleach.Comparison),
        *(pleach.Solution, pleach.Bounds, pleach.Solver, pleach.Choice, pleach.Reason),
    ],
    "Dynamic programs": [
        *(dp.Model, dp.Int, dp.Index, dp.Bool, dp.Set, dp.to, dp.Transition, dp.table, dp.Table),
        *(dp.Number, dp.Members, dp.min, dp.max, dp.ceil_div, dp.where, dp.members),
        *(dp.Outcome, dp.Solution, dp.Step, dp.Near),
    ],
    "State spaces": [
        pleach.System,
        pleach.StateSpace,
        pleach.States,
        pleach.Trace,
        pleach.ReachFigures,
    ],
    "Diagrams": [
        *(pleach.Manager, pleach.Var, pleach.Diagram, pleach.Bdd, pleach.Zdd, pleach.Mdd),
        *(pleach.Mtdd, pleach.Spec, pleach.draw, pleach.Picture),
    ],
    "Errors": [
        *(pleach.Error, pleach.ReadError, pleach.UsageError, pleach.ExpressionError),
        *(pleach.UnknownNameError, pleach.LimitError, pleach.MemoryLimitError),
        *(pleach.TimeLimitError, pleach.SourceWarning),
    ],
}

DOCUMENTED = [item for items in SECTIONS.values() for item in items]

# Users call these classes. They get the others from methods.
CONSTRUCTED = (
    pleach.Model,
    pleach.Manager,
    pleach.System,
    dp.Model,
    dp.Int,
    dp.Index,
    dp.Bool,
    dp.Set,
)

HEADER = """# Python API

Every public name of the package `pleach`. [Pleach from Python](../guide/python.md) is the introduction. This page is
generated from the docstrings by `crates/pleach-python/api_page.py`, and `help()` shows the same text."""


def title(item: type | Callable[..., object]) -> str:
    module = [*item.__module__.split("."), ""][1]
    return f"{module}.{item.__name__}" if module in ("dask", "dp") else item.__name__


def anchor(item: type | Callable[..., object]) -> str:
    return title(item).replace(".", "").lower()


def parameters(function: Callable[..., object]) -> str:
    listed = inspect.signature(function).parameters.values()
    plain = [each.replace(annotation=each.empty) for each in listed if each.name != "self"]
    return str(inspect.Signature(plain))


def markdown(docstring: str | None) -> str:
    text = inspect.cleandoc(docstring or "")
    return re.sub(
        r"^>>> .*(\n.+)*", lambda example: f"```pycon\n{example[0]}\n```", text, flags=re.MULTILINE
    )


def attributes(owner: type) -> Iterator[tuple[str, str]]:
    """Those that are followed by a docstring, which only the source has."""
    if not hasattr(owner, "__annotations__") or not owner.__annotations__:
        return
    body = ast.parse(inspect.getsource(owner)).body[0]
    for first, second in pairwise(ast.iter_child_nodes(body)):
        if isinstance(first, ast.AnnAssign) and isinstance(second, ast.Expr):
            yield ast.unparse(first.target), ast.literal_eval(second.value)


def members(owner: type) -> Iterator[tuple[str, str]]:
    """Its own, and those of its bases that have no entry."""
    yield from attributes(owner)
    is_native = inspect.getmodule(owner) is pleach
    for base in reversed(owner.__mro__):
        if base is not owner and (base in DOCUMENTED or not base.__module__.startswith("pleach")):
            continue
        for name in sorted(vars(base)) if is_native else vars(base):
            member = getattr(owner, name, None)
            if name.startswith("_") or name in dict(attributes(owner)):
                continue
            # A class or static method is written as it is called, on a class that has it.
            caller = (owner.__subclasses__() or [owner])[0].__name__
            is_static = isinstance(vars(base)[name], staticmethod)
            is_of_class = is_static or getattr(member, "__self__", None) is owner
            head = f"{caller}.{name}" if is_of_class else name
            yield head + (parameters(member) if callable(member) else ""), member.__doc__ or ""


def entry(item: type | Callable[..., object]) -> Iterator[str]:
    yield f"### {title(item)}"
    if not isinstance(item, type) or item in CONSTRUCTED:
        yield f"`pleach.{title(item)}{parameters(item)}`"
    yield markdown(item.__doc__)
    if isinstance(item, type):
        known = [
            base for base in item.__bases__ if base in DOCUMENTED or issubclass(base, Exception)
        ]
        if known:
            yield f"It is a subclass of {' and '.join(f'`{base.__name__}`' for base in known)}."
        for head, docstring in members(item):
            if not docstring:
                raise ValueError(f"{title(item)}.{head} has no docstring")
            yield f"- **`{head}`**\n\n{textwrap.indent(markdown(docstring), '  ')}"


def page() -> str:
    def link(item: type | Callable[..., object]) -> str:
        # A heading whose anchor is taken gets a number after it.
        earlier = [*map(anchor, DOCUMENTED[: DOCUMENTED.index(item)])].count(anchor(item))
        return f"[`{title(item)}`](#{anchor(item)}{f'-{earlier}' if earlier else ''})"

    contents = (f"- {name}: {', '.join(map(link, items))}" for name, items in SECTIONS.items())
    blocks = [HEADER, "\n".join(contents)]
    for name, items in SECTIONS.items():
        blocks += [f"## {name}", *(block for item in items for block in entry(item))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    print(page(), end="")

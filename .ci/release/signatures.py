"""Prints a Rust module that uses every export of `pleach` with its exact signature.

The module compiles for as long as nothing that it names has gone or changed, wherever the item has
moved behind its re-export. docs/releases.md says when to run this.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rustdoc import Docs, Json, Speller, Unnameable, angled

# Traits that only the compiler names.
UNSTABLE = {"Freeze", "StructuralPartialEq", "UnsafeUnpin", "TrivialClone"}

# Traits that users cannot implement.
SEALED = {"Kind", "FreeKind", "State"}


@dataclass(frozen=True)
class Scope:
    """The generic parameters and conditions that surround an item."""

    parameters: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()

    def extended(self, speller: Speller, generics: Json) -> "Scope":
        return Scope(
            (*self.parameters, *speller.parameters(generics)),
            (*self.conditions, *speller.conditions(generics)),
        )

    def names(self) -> list[str]:
        return [parameter.split(":")[0].removeprefix("const ") for parameter in self.parameters]

    def function(self, name: str, inputs: list[str], output: str, body: str) -> str:
        parameters = sorted(self.parameters, key=lambda own: not own.startswith("'"))
        result = f" -> {output}" if output else ""
        where = f" where {', '.join(self.conditions)}" if self.conditions else ""
        return f"fn {name}{angled(parameters)}({', '.join(inputs)}){result}{where} {{ {body} }}"


def snake_case(path: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", path.removeprefix("pleach::"))
    return words.replace("::", "_").lower()


def is_open_ended(item: Json) -> bool:
    return "non_exhaustive" in item["attrs"]


def call(speller: Speller, scope: Scope, callee: str, item: Json) -> str:
    """A function with the item's signature, which calls it."""
    function = item["inner"]["function"]
    declared = Scope().extended(speller, function["generics"]).names()
    types = [name for name in declared if not name.startswith("'")]
    scope = scope.extended(speller, function["generics"])
    inputs, arguments, of_result = [], [], speller
    for place, (name, given) in enumerate(function["sig"]["inputs"]):
        spelled = speller.type(given)
        if name == "self" and "borrowed_ref" in given and not given["borrowed_ref"]["lifetime"]:
            of_result = replace(speller, elided="'own")
            spelled = spelled.replace("&", "&'own ", 1)
            scope = replace(scope, parameters=("'own", *scope.parameters))
        arguments.append(f"a{place}")
        inputs.append(f"a{place}: {spelled}")
    body = f"{callee}{'::' if types else ''}{angled(types)}({', '.join(arguments)})"
    output = function["sig"]["output"]
    try:
        result = of_result.type(output) if output else ""
    except Unnameable:
        result, body = "", f"let _ = {body};"
    constant = "const " if function["header"]["is_const"] else ""
    return constant + scope.function(item["name"], inputs, result, body)


def members(speller: Speller, scope: Scope, owner: str, numbers: list[int]) -> Iterator[str]:
    for item in map(speller.item, numbers):
        if "function" in item["inner"]:
            yield call(speller, scope, f"<{owner}>::{item['name']}", item)
        elif "assoc_const" in item["inner"]:
            output = replace(speller, elided="'static").type(item["inner"]["assoc_const"]["type"])
            body = f"<{owner}>::{item['name']}"
            yield "const " + scope.function(f"constant_{item['name'].lower()}", [], output, body)


def implementations(speller: Speller, of_type: Scope, numbers: list[int]) -> Iterator[str]:
    """Checks of a type's methods and traits."""
    traits: dict[tuple[Scope, str], list[str]] = {}
    for number in numbers:
        block = speller.item(number)["inner"]["impl"]
        if block["blanket_impl"] or block["is_negative"]:
            continue
        if block["trait"] and speller.origin(block["trait"])[-1] in UNSTABLE:
            continue
        try:
            own = replace(speller, own_type=speller.type(block["for"]))
            scope = Scope().extended(own, block["generics"])
            if block["is_synthetic"]:
                # The impl of an auto trait leaves out the type's own bounds.
                scope = replace(scope, parameters=of_type.parameters)
            if block["trait"] is None:
                yield from members(own, scope, own.own_type, block["items"])
                continue
            associated = [
                f"{item['name']} = {own.type(item['inner']['assoc_type']['type'])}"
                for item in map(own.item, block["items"])
                if "assoc_type" in item["inner"] and is_nameable(own, item["inner"]["assoc_type"])
            ]
            bound = own.path(block["trait"], associated)
            traits.setdefault((scope, own.own_type), []).append(bound)
        except Unnameable as hidden:
            if block["trait"] is None:
                raise
            print(f"an impl is left out, as it names {hidden}", file=sys.stderr)
    for place, ((scope, owner), bounds) in enumerate(traits.items()):
        # Elided lifetimes are not allowed in a bound.
        joined, owner = (
            re.sub(r"&(?!')", "&'any ", text).replace("'_", "'any")
            for text in (" + ".join(bounds), owner)
        )
        if "'any" in joined + owner:
            scope = replace(scope, parameters=("'any", *scope.parameters))
        yield scope.function(f"traits_{place}", [f"it: {owner}"], f"impl {joined}", "it")


def is_nameable(speller: Speller, associated: Json) -> bool:
    try:
        speller.type(associated["type"])
    except Unnameable:
        return False
    return True


def fields(speller: Speller, shape: Json | str) -> tuple[dict[str, str], bool]:
    """The public fields of a struct or variant with their types, and whether it has others."""
    if isinstance(shape, str):
        return {}, False
    ((kind, own),) = shape.items()
    numbers = own if kind == "tuple" else own["fields"]
    items = [speller.item(number) for number in numbers if number is not None]
    has_others = None in numbers if kind == "tuple" else own["has_stripped_fields"]
    types = {item["name"]: speller.type(item["inner"]["struct_field"]) for item in items}
    return types, has_others


def construction(scope: Scope, path: str, owner: str, types: dict[str, str]) -> str:
    inputs = [f"a{place}: {spelled}" for place, spelled in enumerate(types.values())]
    values = ", ".join(f"{name}: a{place}" for place, name in enumerate(types))
    name = "make_" + snake_case(path.rsplit("::", 1)[1])
    return scope.function(name, inputs, owner, f"{path} {{ {values} }}")


def arm(path: str, types: dict[str, str]) -> str:
    """An arm of a match that takes the fields and checks their types."""
    bindings = "".join(f"{name}: a{place}, " for place, name in enumerate(types))
    checks = "".join(f"let _: {own} = a{place};" for place, own in enumerate(types.values()))
    return f"{path} {{ {bindings}.. }} => {{ {checks} }}"


def data_type(speller: Speller, path: str, item: Json) -> Iterator[str]:
    """Checks of a struct or an enum."""
    own = item["inner"].get("struct") or item["inner"]["enum"]
    scope = Scope().extended(speller, own["generics"])
    owner = path + angled(scope.names())
    speller = replace(speller, own_type=owner)
    shapes = [(path, item, own.get("kind"))]
    if "variants" in own:
        variants = map(speller.item, own["variants"])
        shapes = [(f"{path}::{v['name']}", v, v["inner"]["variant"]["kind"]) for v in variants]
    arms = []
    for name, shape_item, shape in shapes:
        types, has_others = fields(speller, shape)
        if not has_others and not is_open_ended(shape_item):
            yield construction(scope, name, owner, types)
        arms.append(arm(name, types))
    if "variants" in own and is_open_ended(item):
        arms.append("_ => {}")
    yield scope.function("take_apart", [f"it: {owner}"], "", f"match it {{ {' '.join(arms)} }}")
    yield from implementations(speller, scope, own["impls"])


def users_impl(speller: Speller, path: str, name: str, items: list[Json]) -> str:
    """A user's type that implements these items of a trait."""
    lines = []
    for item in items:
        if "assoc_type" in item["inner"]:
            lines.append(f"type {item['name']} = u8;")
            continue
        function = item["inner"]["function"]
        inputs = [
            f"{'self' if own == 'self' else '_'}: {speller.type(given)}"
            for own, given in function["sig"]["inputs"]
        ]
        output = speller.type(function["sig"]["output"]) if function["sig"]["output"] else ""
        scope = Scope().extended(speller, function["generics"])
        lines.append(scope.function(item["name"], inputs, output, "unreachable!()"))
    return f"#[derive(Clone)] struct {name}; impl {path} for {name} {{ {' '.join(lines)} }}"


def trait(speller: Speller, path: str, item: Json) -> Iterator[str]:
    own = item["inner"]["trait"]
    scope = Scope((f"Own: {path}",))
    yield from members(replace(speller, own_type="Own"), scope, "Own", own["items"])
    bounds = []
    for bound in own["bounds"]:
        try:
            bounds.append(speller.bounds([bound]))
        except Unnameable:
            continue
    if bounds:
        yield scope.function("bounds", ["it: Own"], f"impl {' + '.join(bounds)}", "it")
    if item["name"] not in SEALED:
        items = [speller.item(number) for number in own["items"]]
        required = [one for one in items if not one["inner"].get("function", {}).get("has_body")]
        yield users_impl(speller, path, "Least", required)
        if required != items:
            yield users_impl(speller, path, "Whole", items)


def checks(speller: Speller, path: str, item: Json) -> Iterator[str]:
    inner = item["inner"]
    if "function" in inner:
        yield call(speller, Scope(), path, item)
    elif "type_alias" in inner:
        target = speller.type(inner["type_alias"]["type"])
        scope = Scope().extended(speller, inner["type_alias"]["generics"])
        yield scope.function("alias", [f"it: {path}{angled(scope.names())}"], target, "it")
    elif "trait" in inner:
        yield from trait(speller, path, item)
    else:
        yield from data_type(speller, path, item)


def main() -> None:
    docs = Docs(Path(sys.argv[1]))
    print("//! Every export of the release, with its signature. Generated: see docs/releases.md.")
    print("#![allow(dead_code, deprecated, unreachable_code, clippy::all)]")
    for path, crate, item in docs.items():
        print(f"\n#[rustfmt::skip]\nmod {snake_case(path)} {{")
        for check in checks(Speller(docs, crate), path, item):
            print("    " + re.sub(r"(?<=&) +| (?= )", "", check))
        print("}")


if __name__ == "__main__":
    main()

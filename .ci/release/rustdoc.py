"""The JSON that rustdoc writes for Pleach's crates, and its types as a user would spell them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Unnameable(Exception):
    """A type or trait that `pleach` does not export."""


class Docs:
    """Every crate's items, and the path under which `pleach` exports each."""

    def __init__(self, folder: Path) -> None:
        self.crates: dict[str, Json] = {
            file.stem: json.loads(file.read_text()) for file in folder.glob("pleach*.json")
        }
        self.exports: dict[tuple[str, ...], str] = {}
        root = self.crates["pleach"]
        self.add_module(root["index"][str(root["root"])], "pleach")

    def add_module(self, module: Json, path: str) -> None:
        root = self.crates["pleach"]
        for number in module["inner"]["module"]["items"]:
            item = root["index"][str(number)]
            if "module" in item["inner"]:
                self.add_module(item, f"{path}::{item['name']}")
                continue
            export = item["inner"].get("use", item)
            origin = root["paths"][str(export["id"])]["path"]
            self.exports[tuple(origin)] = f"{path}::{export['name']}"

    def items(self) -> Iterator[tuple[str, Json, Json]]:
        """Each export's path, crate and item, but for those of other projects."""
        for origin, path in sorted(self.exports.items(), key=lambda export: export[1]):
            if origin[0] not in self.crates:
                continue
            crate = self.crates[origin[0]]
            for number, known in crate["paths"].items():
                if tuple(known["path"]) == origin:
                    yield path, crate, crate["index"][number]


@dataclass(frozen=True)
class Speller:
    """Writes the types of one crate as Rust."""

    docs: Docs
    crate: Json
    own_type: str = "Self"
    # The name that elided lifetimes get.
    elided: str = "'_"

    def item(self, number: int) -> Json:
        item: Json = self.crate["index"][str(number)]
        return item

    def origin(self, path: Json) -> list[str]:
        origin: list[str] = self.crate["paths"][str(path["id"])]["path"]
        return origin

    def path(self, path: Json, constraints: list[str] | None = None) -> str:
        origin = self.origin(path)
        given = path["args"] or {}
        if "parenthesized" in given:
            call = given["parenthesized"]
            inner = replace(self, elided="'_")
            inputs = ", ".join(map(inner.type, call["inputs"]))
            output = f" -> {inner.type(call['output'])}" if call["output"] else ""
            return f"{origin[-1]}({inputs}){output}"
        arguments = self.arguments(given.get("angle_bracketed")) + (constraints or [])
        if origin[0].startswith("pleach") and origin[-1] == "Result":
            name, arguments = "Result", [*arguments, "pleach::Error"][:2]
        elif origin[0] in ("core", "alloc", "std"):
            is_in_prelude = origin[-1] in PRELUDE and origin[1] not in ("fmt", "io")
            name = origin[-1] if is_in_prelude else f"std::{origin[1]}::{origin[-1]}"
        elif tuple(origin) in self.docs.exports:
            name = self.docs.exports[tuple(origin)]
        else:
            raise Unnameable("::".join(origin))
        return name + angled(arguments)

    def arguments(self, given: Json | None) -> list[str]:
        if given is None:
            return []
        spelled = []
        for argument in given["args"]:
            if "lifetime" in argument:
                spelled.append(self.lifetime(argument["lifetime"]))
            elif "const" in argument:
                spelled.append(argument["const"]["expr"])
            else:
                spelled.append(self.type(argument["type"]))
        for constraint in given["constraints"]:
            value = self.type(constraint["binding"]["equality"]["type"])
            spelled.append(f"{constraint['name']} = {value}")
        return spelled

    def lifetime(self, name: str | None) -> str:
        return self.elided if name in (None, "'_") else str(name)

    def type(self, given: Json) -> str:
        ((kind, own),) = given.items()
        match kind:
            case "primitive":
                return str(own)
            case "generic":
                return self.own_type if own == "Self" else str(own)
            case "resolved_path":
                return self.path(own)
            case "tuple":
                return f"({', '.join(map(self.type, own))}{',' if len(own) == 1 else ''})"
            case "slice":
                return f"[{self.type(own)}]"
            case "array":
                return f"[{self.type(own['type'])}; {own['len']}]"
            case "impl_trait":
                return "impl " + self.bounds(own)
            case "borrowed_ref":
                lifetime = self.lifetime(own["lifetime"]).removeprefix("'_")
                target = self.type(own["type"])
                target = f"({target})" if "impl_trait" in own["type"] and "+" in target else target
                return f"&{lifetime} {'mut' if own['is_mutable'] else ''} {target}"
            case "qualified_path":
                return f"{self.type(own['self_type'])}::{own['name']}"
        raise NotImplementedError(kind)

    def bounds(self, bounds: list[Json]) -> str:
        spelled = []
        for bound in bounds:
            if "outlives" in bound:
                spelled.append(self.lifetime(bound["outlives"]))
            elif "use" in bound:
                names = [name for captured in bound["use"] for name in captured.values()]
                spelled.append(f"use<{', '.join(map(self.lifetime, names))}>")
            else:
                maybe = "?" if bound["trait_bound"]["modifier"] == "maybe" else ""
                spelled.append(maybe + self.path(bound["trait_bound"]["trait"]))
        return " + ".join(spelled)

    def parameters(self, generics: Json) -> list[str]:
        """The declared lifetimes, types and constants, with their bounds."""
        spelled = []
        for parameter in generics["params"]:
            as_type = parameter["kind"].get("type", {})
            if as_constant := parameter["kind"].get("const"):
                spelled.append(f"const {parameter['name']}: {self.type(as_constant['type'])}")
            elif not as_type.get("is_synthetic"):
                bounds = self.bounds(as_type.get("bounds", []))
                spelled.append(parameter["name"] + (f": {bounds}" if bounds else ""))
        return spelled

    def conditions(self, generics: Json) -> list[str]:
        predicates = [predicate["bound_predicate"] for predicate in generics["where_predicates"]]
        return [f"{self.type(own['type'])}: {self.bounds(own['bounds'])}" for own in predicates]


PRELUDE = {
    *("AsRef", "Box", "Clone", "Copy", "Default", "Eq", "ExactSizeIterator", "From", "Into"),
    *("IntoIterator", "Iterator", "Option", "Ord", "PartialEq", "PartialOrd", "Result", "Send"),
    *("Sized", "String", "Sync", "Unpin", "Vec"),
}


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""

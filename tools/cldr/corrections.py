"""What CLDR's maintenance releases have changed. Only the packages of JSON have those."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from .locales import KeyPath, Tree

# The packages that the releases differ in, each with the files of a locale that do.
CORRECTED: Final = {"dates": ("ca-gregorian", "ca-generic"), "numbers": ("numbers",)}


def correct(locales: dict[str, Tree], parents: dict[str, str], modules: Path) -> None:
    """`modules` has each package as it is now, and under `first-NAME` as the XML has it."""
    changes = {name: dict(_changes(modules, name)) for name in locales}
    for name, tree in locales.items():
        inherited = {} if name == "root" else changes[parents[name]]
        for path, value in changes[name].items():
            if inherited.get(path) != value or _has(tree, path):
                _put(tree, path, value)


def _changes(modules: Path, locale: str) -> Iterator[tuple[KeyPath, str]]:
    folder = "und" if locale == "root" else locale
    for package, names in CORRECTED.items():
        for name in names:
            files = [
                modules / each / "main" / folder / f"{name}.json"
                for each in (f"first-{package}", f"cldr-{package}-full")
            ]
            if files[0].exists():  # A locale that adds nothing to its parent has none.
                old, new = (
                    dict(_leaves(json.loads(each.read_bytes())["main"][folder])) for each in files
                )
                for path, value in new.items():
                    if old.get(path) != value and (place := _place_in_tree(path)):
                        yield place, value


def _leaves(node: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(node, dict):
        for key, child in node.items():
            yield from _leaves(child, (*path, key))
    else:
        yield path, node


def _place_in_tree(path: KeyPath) -> KeyPath | None:
    """None for what the engine does not use."""
    if any("-alt-" in key or "-count-" in key or key.startswith("_") for key in path):
        return None
    if path[0] == "numbers":
        return tuple(key.replace("-numberSystem", "") for key in path)
    match path[2:]:
        case calendar, "dateFormats" | "timeFormats" as group, style:
            return calendar, group, style, group.removesuffix("s"), "pattern"
        case calendar, "dateTimeFormats", style:
            return calendar, "dateTimeFormats", style, "dateTimeFormat", "pattern"
        case calendar, "dateTimeFormats-atTime", _, style:
            return calendar, "dateTimeFormats", style, "atTime", "pattern"
        case _, "months" | "days" | "dayPeriods" | "eras" | "dateTimeFormats", *_:
            return path[2:]
    return None


def _has(tree: Any, path: KeyPath) -> bool:
    return not path or (path[0] in tree and _has(tree[path[0]], path[1:]))


def _put(tree: Tree, path: KeyPath, value: str) -> None:
    for key in path[:-1]:
        tree = tree.setdefault(key, {})
    tree[path[-1]] = value

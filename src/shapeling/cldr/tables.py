"""Reading the files that `tools.cldr` writes, each section when it is first needed.

A locale's file has only its own values. The rest come from its parents, and last from the root,
which may send the search on to another path: https://unicode.org/reports/tr35/#Locale_Inheritance
"""

import json
import pkgutil
import zlib
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Final

__stops__ = "anywhere"

ALIAS: Final = "@"

_GZIP: Final = 16 + zlib.MAX_WBITS

Path = tuple[str, ...]


def read_section(file: str, name: str) -> Any:
    """None if the file has no such section."""
    packed = pkgutil.get_data("shapeling.cldr", f"data/{file}.gz")
    assert packed
    content, heading = zlib.decompress(packed, _GZIP), f"\n{name}\t".encode()
    start = content.find(heading)
    if start < 0:
        return None
    return json.loads(content[start + len(heading) : content.index(b"\n", start + 1)])


@cache
def supplemental(name: str) -> Any:
    """A table that belongs to no one locale."""
    return read_section(name, name)


def lineage(locale: str) -> Iterator[str]:
    """A locale that has data, and then its parents up to the root."""
    yield locale
    while locale != "root":
        locale = supplemental("locales")[locale][0]
        yield locale


@lru_cache(maxsize=128)
def _section(locale: str, name: str) -> Any:
    has_file = supplemental("locales")[locale][1]
    return read_section(f"locales/{locale}", name) if has_file else None


def own_values(locale: str, path: Path) -> Iterator[Any]:
    """What each locale that is asked has at the path, in the order that they are asked."""
    redirected = None
    for each in lineage(locale):
        node: Any = _section(each, path[0])
        for depth in range(1, len(path) + 1):
            if type(node) is dict and ALIAS in node:
                node, redirected = None, (*node[ALIAS], *path[depth:])
            elif depth < len(path):
                node = node.get(path[depth]) if type(node) is dict else None
        if node is not None:
            yield node
    if redirected:
        yield from own_values(locale, redirected)


@lru_cache(maxsize=2048)
def find(locale: str, *path: str) -> str | None:
    """The text at a path. A key from a script must be known to be short."""
    found = next(own_values(locale, path), None)
    return found if type(found) is str else None


def text(locale: str, *path: str) -> str:
    """`find`, for what the root has."""
    found = find(locale, *path)
    assert found is not None, path
    return found


@lru_cache(maxsize=512)
def table(locale: str, *path: str) -> dict[str, Any]:
    """The entries at a path, the nearest locale's first. It is shared, so leave it as it is."""
    merged: dict[str, Any] = {}
    for node in own_values(locale, path):
        for key, value in node.items():
            merged.setdefault(key, value)
    return merged


def by_language(entries: dict[str, Any], locale: str) -> Any:
    """From a supplemental table, whose key is found by shortening the tag. It may be None."""
    while locale and locale not in entries:
        locale = locale.rpartition("-")[0]
    return entries.get(locale or "root")

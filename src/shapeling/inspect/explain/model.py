"""The report as plain data. The field names are the keys of `--json`."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import Final, Literal, TypeAlias

__stops__ = "anywhere"

FORMAT_VERSION: Final = 1

State: TypeAlias = Literal["monomorphic", "polymorphic", "megamorphic"]
Cause: TypeAlias = Literal[
    "order",
    "missing key",
    "prototype",
    "attributes",
    "elements kind",
    "allocation",
    "type",
    "unshared map",
    "computed key",
    "dictionary mode",
]


@dataclass(frozen=True)
class Position:
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Difference:
    """The first thing that tells a map from the commonest at its site."""

    kind: Cause
    text: str


@dataclass(frozen=True)
class SeenMap:
    id: int | None  # None for a primitive.
    label: str
    accesses: int
    made_at: Position | None  # None if the engine made it.
    location: str | None  # Where the site finds its property.
    difference: Difference | None


@dataclass(frozen=True)
class SiteFinding(Position):
    """A property access that was slow, and why."""

    length: int
    function: str
    kind: str
    expression: str
    state: State
    accesses: int
    slow_accesses: int
    map_count: int
    maps: tuple[SeenMap, ...]  # The commonest of them.
    cause: Cause | None
    why: str | None
    fix: str | None


@dataclass(frozen=True)
class Fall(Position):
    """A line that sent objects to dictionary mode."""

    store: Literal["properties", "elements"]
    rule: str
    key: str | None
    objects: int
    slow_accesses: int
    why: str
    fix: str


@dataclass(frozen=True)
class Summary:
    sites: int
    monomorphic: int
    polymorphic: int
    megamorphic: int
    accesses: int
    slow_accesses: int


@dataclass(frozen=True)
class Report:
    summary: Summary
    sites: tuple[SiteFinding, ...]  # The slow ones, slowest first.
    dictionary_falls: tuple[Fall, ...]

    def to_json(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=1) + "\n"

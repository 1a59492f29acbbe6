"""The report as plain data. The field names are the keys of `--json`, but for those after a `_`."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import Any, Final, Literal, NamedTuple, TypeAlias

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
    "private name",
    "string kind",
    "allocation site",
]


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Position(Place):
    """A place in the code that ran. To a reader it is its `original`, if a source map gives one."""

    original: Place | None
    _shown: Place  # Whichever of the two there is text for.

    @property
    def written(self) -> Place:
        return self.original or Place(self.file, self.line, self.column)

    def __str__(self) -> str:
        return str(self.written)


class Wording(NamedTuple):
    """A site as it reads in the text that is shown."""

    length: int
    function: str
    expression: str


@dataclass(frozen=True)
class Expression(Position):
    length: int
    function: str
    expression: str
    _wording: Wording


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
class SiteFinding(Expression):
    """A property access that was slow, and why."""

    kind: str
    operation: str
    state: State
    accesses: int
    slow_accesses: int
    map_count: int
    maps: tuple[SeenMap, ...]  # The commonest of them.
    cause: Cause | None
    why: str | None
    fix: str | None
    actionable: bool  # If not, the programmer cannot change it, or need not.
    blamed: Position | None  # The line that made it slow.
    _avoidable_state: State  # What it would be with only the maps that the programmer can help.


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
    actionable: bool


@dataclass(frozen=True)
class Target:
    name: str
    calls: int
    defined_at: Position | None  # None for a built-in.


@dataclass(frozen=True)
class CallFinding(Expression):
    """A call that reached more than one function."""

    state: State
    calls: int
    target_count: int
    targets: tuple[Target, ...]  # The commonest of them.
    why: str
    fix: str
    actionable: bool


@dataclass(frozen=True)
class Summary:
    sites: int
    monomorphic: int
    polymorphic: int
    megamorphic: int
    accesses: int
    slow_accesses: int
    actionable: int
    call_sites: int
    excluded: int  # Findings.


@dataclass(frozen=True)
class Report:
    summary: Summary
    sites: tuple[SiteFinding, ...]  # The slow ones, slowest first.
    dictionary_falls: tuple[Fall, ...]
    calls: tuple[CallFinding, ...]

    def to_json(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **public(self)}, indent=1) + "\n"


def public(part: Any) -> dict[str, Any]:
    return asdict(part, dict_factory=lambda items: {k: v for k, v in items if k[0] != "_"})

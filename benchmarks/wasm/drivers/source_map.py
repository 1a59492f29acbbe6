"""source-map, from Rust: parses a map, sorts it both ways, and looks up places in it."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Final, NamedTuple

from ..interface import Timed, check
from ..packages import published

_MAPPINGS: Final = 3750
_LOOKUPS: Final = 50
_SOURCES: Final = 4
_AT_OR_BEFORE: Final = 1
_BASE64: Final = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"


class _Place(NamedTuple):
    """A column of a minified file's only line, and where it came from."""

    column: int
    source: int
    original_line: int
    original_column: int


def _places() -> list[_Place]:
    random = Random(0)
    originals = [divmod(each, 80) for each in random.sample(range(80 * _MAPPINGS), _MAPPINGS)]
    return [
        _Place(7 * index, random.randrange(_SOURCES), *original)
        for index, original in enumerate(originals)
    ]


def _vlq(number: int) -> str:
    rest, text = abs(number) << 1 | (number < 0), ""
    while rest >= 32:
        rest, digit = divmod(rest, 32)
        text += _BASE64[32 + digit]
    return text + _BASE64[rest]


def _segments(places: list[_Place]) -> Iterator[str]:
    previous = _Place(0, 0, 0, 0)
    for place in places:
        yield "".join(_vlq(new - old) for new, old in zip(place, previous, strict=True))
        previous = place


def look_up(timed: Timed) -> None:
    places = _places()
    text = ",".join(_segments(places)).encode()
    wanted = places[:: _MAPPINGS // _LOOKUPS]
    found = []

    def note(*fields: int) -> None:
        _, column, _, _, _, source, original_line, original_column, _, _ = fields
        found.append(_Place(column, source, original_line, original_column))

    with timed(published("source-map/lib/mappings.wasm"), {"mapping_callback": note}) as wasm:
        parsed = wasm.call("parse_mappings", wasm.copy_in("allocate_mappings", text))
        for column, *_ in wanted:
            wasm.call("original_location_for", parsed, 0, column, _AT_OR_BEFORE)
        for _, *original in wanted:
            wasm.call("generated_location_for", parsed, *original, _AT_OR_BEFORE)
    check(found, wanted * 2)

"""The character properties that ECMAScript names, looked up by exact name or alias."""

from functools import cache
from itertools import accumulate

from .ranges import Ranges
from .tables import decode_numbers, decode_sequences, load_table

__stops__ = "anywhere"

_TABLES = {
    "General_Category": "general_category",
    "gc": "general_category",
    "Script": "script",
    "sc": "script",
    "Script_Extensions": "script_extensions",
    "scx": "script_extensions",
}


@cache
def _decode_ranges(row: str) -> Ranges:
    return tuple(accumulate(decode_numbers(row)))


def binary_property(name: str) -> Ranges:
    """The code points that have a binary property. Raises KeyError for an unknown name."""
    return _decode_ranges(load_table("binary_property")[name])


def property_value(name: str, value: str) -> Ranges:
    """The code points whose property has a value. Raises KeyError if either is unknown."""
    return _decode_ranges(load_table(_TABLES[name])[value])


def break_property(kind: str, value: str) -> Ranges:
    """The code points in one class for a "grapheme", "conjunct", "word" or "sentence"."""
    return _decode_ranges(load_table("breaks")[f"{kind}.{value}"])


@cache
def property_of_strings(name: str) -> frozenset[tuple[int, ...]]:
    """The code point sequences that have a property. Raises KeyError for an unknown name."""
    table = load_table("sequence_property")
    row = ",".join(table.values()) if name == "RGI_Emoji" else table[name]
    return frozenset(map(tuple, decode_sequences(row)))

"""Conversion of primitive values and property keys, which belong to no context."""

from __future__ import annotations

from math import copysign
from typing import Any

from shapeling.objects.values import (
    MAX_SAFE_INTEGER,
    BigInt,
    ConsString,
    Key,
    Oddball,
    Primitive,
    Symbol,
    index_key,
    null,
    string_key,
)
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .arguments import type_name

__stops__ = "anywhere"


def primitive_to_python(value: Primitive) -> Any:
    """A symbol stays as it is: an opaque token that can be passed back."""
    if isinstance(value, str):
        return from_utf16(value)
    if isinstance(value, float):
        is_safe = value.is_integer() and abs(value) <= MAX_SAFE_INTEGER
        return int(value) if is_safe and (value or copysign(1, value) > 0) else value
    if isinstance(value, ConsString):
        return from_utf16(value.flatten())
    if isinstance(value, BigInt):
        return value.value
    return None if isinstance(value, Oddball) else value


def primitive_from_python(value: object) -> Primitive | None:
    """None if it is not primitive. The engine tests exact types, so subclasses are converted."""
    if value is None:
        return null
    if isinstance(value, str):
        return to_utf16(str.__str__(value))
    if isinstance(value, bool | Oddball | Symbol):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) <= MAX_SAFE_INTEGER else BigInt(int(value))
    if isinstance(value, float):
        return float(value)
    if isinstance(value, BigInt):
        if not isinstance(value.value, int):
            raise TypeError(f"shapeling.BigInt takes an int, not {type_name(value.value)}")
        return BigInt(int(value.value))
    return None


def find_key(name: object) -> Key | None:
    """None if no property could have such a name."""
    if isinstance(name, str):
        return string_key(to_utf16(str.__str__(name)))
    if isinstance(name, int) and not isinstance(name, bool):
        return index_key(int(name))
    return name if isinstance(name, Symbol) else None


def key_from_python(name: object) -> Key:
    key = find_key(name)
    if key is None:
        raise TypeError(f"a property name must be a str or an int, not {type_name(name)}")
    return key

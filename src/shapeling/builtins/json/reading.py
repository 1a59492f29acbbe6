"""JSON.parse: through Python's C scanner where that is exact, and else through our own parser."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.cpython.garbage import note_allocation
from shapeling.limits.quota import LARGE
from shapeling.numeric.parsing import integer_to_number
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.properties import same_value
from shapeling.objects.values import Value, index_key, null, string_key, undefined
from shapeling.runtime.exotics.proxies import is_array
from shapeling.runtime.functions.function_objects import JSFunction
from shapeling.runtime.operations.objects import length_of_array_like

from .builder import ObjectMakers

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

    from .parser import ParseRecord

__stops__ = "anywhere"

# The scanner recurses on the C stack, which a thread may have little of.
MAX_SCANNER_DEPTH: Final = 400
MAX_SCANNED_LENGTH: Final = 1 << 24
MAX_SCANNED_SIZE: Final = 1 << 27
_VALUE_SIZE: Final = 64

_NEGATIVE_ZERO = re.compile(r"-0(?![0-9.])")
_LEAD_SURROGATE_ESCAPE = r"\\(?:\\|u([dD][89abAB][0-9a-fA-F]{2}))"
_BRACKET_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


_decoder = json.JSONDecoder(parse_constant=_refuse_constant)
_negative_zero_decoder = json.JSONDecoder(
    parse_constant=_refuse_constant, parse_int=lambda text: -0.0 if text == "-0" else int(text)
)


def parse_json(realm: Realm, text: str) -> Value:
    """https://tc39.es/ecma262/#sec-ParseJSON"""
    note_allocation(len(text))
    if (len(text) <= LARGE or _is_quick(realm, text)) and _is_shallow(text):
        try:
            data = _scan(text)
        except ValueError:
            pass  # The general parser names the fault.
        else:
            return _convert(realm, ObjectMakers.of(realm), (data,))[0]
    return _parse_with_sources(realm, text).value


def _parse_with_sources(realm: Realm, text: str) -> ParseRecord:
    from .parser import JsonParser  # Most programs never need it.

    return JsonParser(realm, text).parse()


def _is_quick(realm: Realm, text: str) -> bool:
    """Whether the scanner, which nothing can stop, will stay well within the limits."""
    limits = realm.agent.limits
    if not limits.is_set:
        return True
    if len(text) > MAX_SCANNED_LENGTH:
        return False
    size = len(text) + _VALUE_SIZE * sum(map(text.count, ",:[{"))
    return size <= min(MAX_SCANNED_SIZE, limits.memory_limit or MAX_SCANNED_SIZE)


def _is_shallow(text: str) -> bool:
    if len(text) <= MAX_SCANNER_DEPTH:
        return True
    if "\\" in text:
        text = text.replace("\\\\", "").replace('\\"', "")
    structure = text.encode("ascii", "ignore").translate(_BRACKET_STEPS, _NOT_STRUCTURE)
    outside_strings = b"".join(structure.replace(b'""', b"").split(b'"')[::2])
    return max(accumulate(memoryview(outside_strings).cast("b")), default=0) <= MAX_SCANNER_DEPTH


def _scan(text: str) -> Any:
    if "\\ud" in text or "\\uD" in text:
        # The scanner joins a pair of escaped surrogates into one character, but not a bare half.
        text = re.sub(_LEAD_SURROGATE_ESCAPE, lambda m: chr(int(m[1], 16)) if m[1] else m[0], text)
    return (_negative_zero_decoder if _NEGATIVE_ZERO.search(text) else _decoder).decode(text)


def _convert(realm: Realm, makers: ObjectMakers, items: Iterable[Any]) -> list[Value]:
    values = []
    for item in items:
        kind = type(item)
        if kind is str:
            pass
        elif kind is int:
            if not -0x3FFFFFFF <= item <= 0x3FFFFFFF:
                item = integer_to_number(item)
        elif kind is dict:
            item = makers[tuple(item)](_convert(realm, makers, item.values()))
        elif kind is list:
            item = realm.create_array_literal(_convert(realm, makers, item))
        elif item is None:
            item = null
        values.append(item)
    return values


def revive_json(realm: Realm, text: str, reviver: JSCallable) -> Value:
    wants_source = _can_see_third_argument(reviver)

    def internalize(holder: JSObject, key: int | str, record: ParseRecord | None) -> Value:
        """https://tc39.es/ecma262/#sec-internalizejsonproperty"""
        value = holder.get(key)
        if record is not None and not same_value(record.value, value):
            record = None  # The reviver has replaced it, so it has no source text.
        if isinstance(value, JSObject):
            for child in _keys_to_revive(value):
                child_record = None if record is None else record.children.get(str(child))
                _store(value, child, internalize(value, child, child_record))
        if not wants_source:
            return reviver.call(reviver, holder, str(key), value)
        context = realm.create_object()
        if record is not None and record.source is not None:
            context.add_property("source", record.source)
        return reviver.call(reviver, holder, str(key), value, context)

    root = _parse_with_sources(realm, text) if wants_source else None
    parsed = parse_json(realm, text) if root is None else root.value
    return internalize(realm.create_literal(("",), (parsed,)), "", root)


def _can_see_third_argument(function: JSCallable) -> bool:
    """Most revivers cannot, which spares them the slow parser that keeps source text."""
    return not isinstance(function, JSFunction) or function.shared.literal.visible_arguments > 2


def _keys_to_revive(holder: JSObject) -> Iterable[int | str]:
    if is_array(holder):
        return map(index_key, range(length_of_array_like(holder)))
    return map(string_key, enumerable_own_keys(holder))


def _store(holder: JSObject, key: int | str, value: Value) -> None:
    if value is undefined:
        holder.delete(key)
        return
    found = None if holder.exotic else holder.find_own(key)
    # Most values come back as they went in.
    if found is None or found.value is not value or found.attributes:
        holder.create_data_property(key, value)

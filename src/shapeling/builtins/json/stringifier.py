"""JSON.stringify"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from json.encoder import encode_basestring
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.quota import LARGE, SIZABLE
from shapeling.numeric.printing import number_to_string
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.maps import Map
from shapeling.objects.object import JSObject
from shapeling.objects.values import (
    MAX_STRING_LENGTH,
    BigInt,
    ConsString,
    Value,
    null,
    string_key,
    undefined,
)
from shapeling.runtime.errors.exceptions import PendingError, type_error
from shapeling.runtime.errors.messages import constructor_name, invalid_string_length, type_of
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.proxies import is_array
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.operations.conversions import clamp_integer, to_number, to_string
from shapeling.runtime.operations.long_strings import require_string_length
from shapeling.runtime.operations.objects import get_v, length_of_array_like

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

MAX_GAP: Final = 10
CIRCULAR_STRUCTURE: Final = "Converting circular structure to JSON"

# Compiled on first use, since most text is ASCII.
_LONE_SURROGATE = (
    "[\ud800-\udfff](?:(?<=[\ud800-\udbff])(?![\udc00-\udfff])"
    "|(?<=[\udc00-\udfff])(?<![\ud800-\udbff].))"
)
_DROP_CONTROLS: Final = dict.fromkeys({*range(0x20)} - {*b"\b\t\n\f\r"})

# A property to write: its key, the text before its value, and how to read its field if it has one.
Member = tuple[int | str, str, Callable[[Any], Value] | None]


class JSRawJson(JSObject):
    """An object with [[IsRawJSON]]."""

    __slots__ = ("text",)
    text: str


def quote_json_string(text: str) -> str:
    """https://tc39.es/ecma262/#sec-quotejsonstring"""
    if len(text) > LARGE:
        escapes = len(text) - len(text.translate(_DROP_CONTROLS))
        require_string_length(len(text) + 5 * escapes, (text,))
    quoted = encode_basestring(text)
    if quoted.isascii():
        return quoted
    return re.sub(_LONE_SURROGATE, lambda match: f"\\u{ord(match[0]):x}", quoted)


class JsonStringifier:
    """The methods that serialize give None for a value that JSON leaves out."""

    __slots__ = ("_gap", "_members", "_property_list", "_realm", "_replacer", "_stack")

    def __init__(self, realm: Realm, replacer: Value = undefined, space: Value = undefined) -> None:
        self._realm = realm
        self._replacer = replacer if isinstance(replacer, JSCallable) else None
        self._property_list = None
        if isinstance(replacer, JSObject) and self._replacer is None and is_array(replacer):
            self._property_list = _property_list(replacer)
        self._gap = "" if space is undefined else _gap(space)
        # The containers that are open, each with the key that led to it.
        self._stack: dict[JSObject, int | str] = {}
        self._members: dict[Map, list[Member]] = {}

    def stringify(self, value: Value) -> str | None:
        holder = self._realm.create_literal(("",), (value,)) if self._replacer else undefined
        return self._serialize(holder, "", value)

    def _serialize(self, holder: Value, key: int | str, value: Value) -> str | None:
        """https://tc39.es/ecma262/#sec-serializejsonproperty"""
        if isinstance(value, JSObject):
            to_json = value.get("toJSON")
        else:
            to_json = get_v(self._realm, value, "toJSON") if type(value) is BigInt else undefined
        if isinstance(to_json, JSCallable):
            value = to_json.call(to_json, value, str(key))
        if (replacer := self._replacer) is not None:
            value = replacer.call(replacer, holder, str(key), value)
        if isinstance(value, JSPrimitiveWrapper):
            value = _unwrap(value)
        if not isinstance(value, JSObject):
            return _serialize_primitive(value)
        if isinstance(value, JSCallable):
            return None
        if isinstance(value, JSRawJson):
            return value.text
        stack = self._stack
        if value in stack:
            raise self._circular_error(key, value)
        stack[value] = key
        if isinstance(value, JSArray) or (value.exotic and is_array(value)):
            brackets, parts = "[]", self._elements(value)
        else:
            brackets, parts = "{}", self._properties(value)
        del stack[value]
        if self._gap and parts:
            outer = "\n" + self._gap * len(stack)
            inner = outer + self._gap
            require_string_length(len(inner) * len(parts) + sum(map(len, parts)), parts)
            return f"{brackets[0]}{inner}{(',' + inner).join(parts)}{outer}{brackets[1]}"
        return f"{brackets[0]}{','.join(parts)}{brackets[1]}"

    def _elements(self, array: JSObject) -> list[str]:
        """https://tc39.es/ecma262/#sec-serializejsonarray"""
        length = length_of_array_like(array)
        if length > MAX_STRING_LENGTH // 2:
            raise invalid_string_length()
        plain = self._replacer is None
        parts = []
        size = length
        for index in range(length):
            elements = array.elements
            value = elements[index] if type(elements) is list and index < len(elements) else None
            if value is None:
                value = array.get(index)
            if plain and type(value) is int:
                text = str(value)
            elif plain and type(value) is str and len(value) <= LARGE and value.isascii():
                text = encode_basestring(value)
            else:
                text = self._serialize(array, index, value) or "null"
            size += len(text)
            if size >= MAX_STRING_LENGTH:
                raise invalid_string_length()
            parts.append(text)
        if size > SIZABLE:
            require_string_length(size, parts)
        return parts

    def _properties(self, holder: JSObject) -> list[str]:
        """https://tc39.es/ecma262/#sec-serializejsonobject"""
        shape = holder.map
        members = None if holder.elements else self._members.get(shape)
        plain = self._replacer is None
        parts = []
        size = 0
        for key, prefix, read in members or self._list_members(holder):
            # A getter, `toJSON` or the replacer may have moved the fields since the last round.
            value = read(holder) if read is not None and holder.map is shape else holder.get(key)
            if plain and type(value) is str and len(value) <= LARGE and value.isascii():
                text = prefix + encode_basestring(value)
            elif plain and type(value) is int:
                text = f"{prefix}{value}"
            elif (serialized := self._serialize(holder, key, value)) is not None:
                text = prefix + serialized
            else:
                continue
            size += len(text) + 1
            if size >= MAX_STRING_LENGTH:
                raise invalid_string_length()
            parts.append(text)
        if size > SIZABLE:
            require_string_length(size, parts)
        return parts

    def _list_members(self, holder: JSObject) -> list[Member]:
        names = enumerable_own_keys(holder) if self._property_list is None else self._property_list
        colon = ": " if self._gap else ":"
        map = holder.map
        if names is not map.enum_cache or map.instance_type is not JSObject:
            return [(string_key(name), quote_json_string(name) + colon, None) for name in names]
        members: list[Member] = []
        for name in names:
            field = map.descriptors[name].field
            members.append((name, quote_json_string(name) + colon, field.read if field else None))
        self._members[map] = members
        return members

    def _circular_error(self, closing_key: int | str, start: JSObject) -> PendingError:
        cycle = list(self._stack.items())[list(self._stack).index(start) + 1 :]
        links = [
            f"|     {_describe_key(key)} -> object with constructor '{constructor_name(each)}'"
            for each, key in cycle
        ]
        if len(links) > 3:
            links[2:-1] = ["|     ..."]
        lines = [
            CIRCULAR_STRUCTURE,
            f"--> starting at object with constructor '{constructor_name(start)}'",
            *links,
            f"--- {_describe_key(closing_key)} closes the circle",
        ]
        return type_error("\n    ".join(lines))


def _describe_key(key: int | str) -> str:
    if isinstance(key, int):
        return f"index {key}"
    return f"property '{key}'" if key else "<anonymous>"


def _serialize_primitive(value: Value) -> str | None:
    if type(value) is float or type(value) is int:
        return number_to_string(value) if math.isfinite(value) else "null"
    if type(value) is bool:
        return "true" if value else "false"
    if value is null:
        return "null"
    if isinstance(value, str | ConsString):
        return quote_json_string(to_string(value))
    if isinstance(value, BigInt):
        raise type_error("Do not know how to serialize a BigInt")
    return None


def _unwrap(value: Value) -> Value:
    """The primitive in a wrapper. Numbers and strings are converted, which scripts can see."""
    if not isinstance(value, JSPrimitiveWrapper):
        return value
    kind = type_of(value.value)
    if kind == "number":
        return to_number(value)
    if kind == "string":
        return to_string(value)
    return value if kind == "symbol" else value.value


def _property_list(replacer: JSObject) -> Sequence[str]:
    names: dict[str, None] = {}
    for index in range(length_of_array_like(replacer)):
        item = replacer.get(index)
        primitive = item.value if isinstance(item, JSPrimitiveWrapper) else item
        if type_of(primitive) in ("string", "number"):
            names[to_string(item)] = None
    return list(names)


def _gap(space: Value) -> str:
    space = _unwrap(space)
    if type_of(space) == "number":
        return " " * clamp_integer(space, 0, MAX_GAP)
    return to_string(space)[:MAX_GAP] if type_of(space) == "string" else ""

"""https://url.spec.whatwg.org/#interface-urlsearchparams"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import quote_plus, unquote_to_bytes

from shapeling.limits.quota import reserve
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import is_enumerable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import NONE
from shapeling.objects.values import Value, key_value, null, undefined
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.iteration import (
    NativeIterator,
    iterable_to_list,
    iterate,
    native_next,
)
from shapeling.unicode.utf16 import from_utf16, to_utf16

from ..errors import coded_error, function_argument, invalid_this, missing_arguments
from ..text import to_scalar_values
from .interfaces import Interface, PlatformObject

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

Pair = tuple[str, str]


class JSSearchParams(PlatformObject):
    __slots__ = ("is_changed", "pairs")
    has_stringifier = True

    is_changed: bool  # Since its URL, if it has one, took a query from it.
    pairs: list[Pair]

    def shown(self) -> tuple[None, Sequence[Pair]]:
        return None, self.pairs

    def update(self, pairs: list[Pair]) -> None:
        self.pairs, self.is_changed = pairs, True

    def parse(self, search: str) -> None:
        """https://url.spec.whatwg.org/#concept-urlencoded-parser, for Python text."""
        reserve(search.count("&") * 8)
        parts = (part.partition("=") for part in search.removeprefix("?").split("&") if part)
        self.pairs = [(_decode(name), _decode(value)) for name, _, value in parts]
        self.is_changed = False

    def serialize(self) -> str:
        reserve(sum(len(name) + len(value) for name, value in self.pairs))
        return "&".join([f"{_encode(name)}={_encode(value)}" for name, value in self.pairs])


class JSSearchParamsIterator(NativeIterator, PlatformObject):
    __slots__ = ("index", "kind", "params", "realm")
    next_name = "URLSearchParamsIterator.next"

    index: int
    kind: str  # The method that made it.
    params: JSSearchParams
    realm: Realm

    def step(self) -> Value | None:
        if self.index >= len(self.params.pairs):
            return None
        self.index += 1
        return self._item(self.params.pairs[self.index - 1])

    def _item(self, pair: Pair) -> Value:
        if self.kind == "entries":
            return self.realm.create_array(list(pair))
        return pair[self.kind == "values"]

    def shown(self) -> tuple[str, Sequence[tuple[Value]]]:
        rest = self.params.pairs[self.index :]
        return "URLSearchParams Iterator", [(self._item(pair),) for pair in rest]


def _decode(text: str) -> str:
    return to_utf16(unquote_to_bytes(text.replace("+", " ")).decode(errors="replace"))


def _encode(units: str) -> str:
    return quote_plus(from_utf16(units), safe="*").replace("~", "%7E")


def _well_formed(value: Value) -> str:
    units = to_string(value)
    if units.isascii() or not re.search("[\ud800-\udfff]", units):
        return units
    reserve(2 * len(units))
    return to_utf16(to_scalar_values(units))


interface = Interface("URLSearchParams", 0, JSSearchParams)
interface.attribute("size", lambda params: len(params.pairs))
interface.reference(symbols.iterator, "URLSearchParams.prototype.entries")

iterator_prototype = Intrinsic("URLSearchParamsIterator", "Iterator.prototype")
iterator_prototype.to_string_tag("URLSearchParams Iterator")


@interface.constructor.construct
def construct_search_params(
    callee: Builtin, new_target: JSCallable, init: Value = undefined, *_: Value
) -> JSObject:
    realm, params = callee.realm, interface.new(new_target)
    if not isinstance(init, JSObject):
        params.parse("" if init in (undefined, null) else to_scalar_values(init))
    elif (method := init.get(symbols.iterator)) not in (undefined, null):
        if not isinstance(method, JSCallable):
            message = "Query pairs must be iterable"
            raise coded_error(realm, "TypeError", "ERR_ARG_NOT_ITERABLE", message)
        with iterate(realm, init) as record:
            params.update([_read_pair(realm, item) for item in record])
    else:
        keys = (key for key in init.own_keys() if is_enumerable(init, key))
        entries = {_well_formed(key_value(key)): _well_formed(init.get(key)) for key in keys}
        params.update(list(entries.items()))
    return params


def _read_pair(realm: Realm, item: Value) -> Pair:
    if not isinstance(item, JSObject) or not isinstance(item.get(symbols.iterator), JSCallable):
        raise _invalid_pair(realm)
    values = iterable_to_list(realm, item)
    if len(values) != 2:
        raise _invalid_pair(realm)
    return _well_formed(values[0]), _well_formed(values[1])


def _invalid_pair(realm: Realm) -> Throw:
    message = "Each query pair must be an iterable [name, value] tuple"
    return coded_error(realm, "TypeError", "ERR_INVALID_TUPLE", message)


def _strings(callee: Builtin, arguments: tuple[Value, ...], *names: str) -> list[str]:
    if len(arguments) < len(names):
        raise missing_arguments(callee.realm, *names)
    return [_well_formed(argument) for argument in arguments[: len(names)]]


def _prefix(callee: Builtin, arguments: tuple[Value, ...]) -> tuple[str, ...]:
    """What the pairs to look for start with: a name, and a value if one is given."""
    has_value = len(arguments) > 1 and arguments[1] is not undefined
    return tuple(_strings(callee, arguments, *("name", "value")[: 1 + has_value]))


@interface.method("append", length=2)
def append(callee: Builtin, this: Value, *arguments: Value) -> Value:
    params = interface.receiver(callee, this)
    name, value = _strings(callee, arguments, "name", "value")
    params.is_changed = True
    params.pairs.append((name, value))
    return undefined


@interface.method("delete", length=1)
def delete(callee: Builtin, this: Value, *arguments: Value) -> Value:
    params, prefix = interface.receiver(callee, this), _prefix(callee, arguments)
    params.update([pair for pair in params.pairs if pair[: len(prefix)] != prefix])
    return undefined


@interface.method("get", length=1)
def get(callee: Builtin, this: Value, *arguments: Value) -> Value:
    params, [name] = interface.receiver(callee, this), _strings(callee, arguments, "name")
    return next((value for key, value in params.pairs if key == name), null)


@interface.method("getAll", length=1)
def get_all(callee: Builtin, this: Value, *arguments: Value) -> Value:
    params, [name] = interface.receiver(callee, this), _strings(callee, arguments, "name")
    return callee.realm.create_array([value for key, value in params.pairs if key == name])


@interface.method("has", length=1)
def has(callee: Builtin, this: Value, *arguments: Value) -> Value:
    params, prefix = interface.receiver(callee, this), _prefix(callee, arguments)
    return any(pair[: len(prefix)] == prefix for pair in params.pairs)


@interface.method("set", length=2)
def set_value(callee: Builtin, this: Value, *arguments: Value) -> Value:
    params = interface.receiver(callee, this)
    name, value = _strings(callee, arguments, "name", "value")
    pairs = [pair for pair in params.pairs if pair[0] != name]
    first = next((i for i, pair in enumerate(params.pairs) if pair[0] == name), len(pairs))
    pairs.insert(first, (name, value))
    params.update(pairs)
    return undefined


@interface.method("sort", length=0)
def sort(callee: Builtin, this: Value, *_: Value) -> Value:
    params = interface.receiver(callee, this)
    params.update(sorted(params.pairs, key=lambda pair: pair[0]))
    return undefined


@interface.method("values", length=0)
@interface.method("keys", length=0)
@interface.method("entries", length=0)
def create_iterator(callee: Builtin, this: Value, *_: Value) -> Value:
    iterator = allocate(JSSearchParamsIterator, callee.realm.intrinsics[iterator_prototype.name])
    iterator.params = interface.receiver(callee, this)
    iterator.index, iterator.kind, iterator.realm = 0, callee.name, callee.realm
    return iterator


@interface.method("forEach", length=1)
def for_each(
    callee: Builtin, this: Value, callback: Value = undefined, self: Value = undefined, *_: Value
) -> Value:
    params = interface.receiver(callee, this)
    function = function_argument(callee.realm, "callback", callback)
    index = 0
    while index < len(params.pairs):
        name, value = params.pairs[index]
        function.call(function, self, value, name, params)
        index += 1
    return undefined


@interface.method("toString", length=0)
def stringify(callee: Builtin, this: Value, *_: Value) -> Value:
    return interface.receiver(callee, this).serialize()


@iterator_prototype.method("next", length=0, attributes=NONE)
def next_item(callee: Builtin, this: Value, *_: Value) -> Value:
    if not isinstance(this, JSSearchParamsIterator):
        raise invalid_this(callee.realm, "URLSearchParamsIterator")
    return native_next(callee, this)

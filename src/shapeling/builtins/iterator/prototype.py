"""https://tc39.es/ecma262/#sec-%iterator.prototype%-object"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from shapeling.objects import symbols
from shapeling.objects.values import INFINITY, MAX_SAFE_INTEGER, Name, Value, undefined
from shapeling.runtime.errors.exceptions import ABRUPT, range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.iteration import IteratorRecord, iterator_close
from shapeling.runtime.operations.objects import (
    create_data_property_or_throw,
    get_method,
    set_or_throw,
)

from .helper import require_object

__stops__ = "anywhere"

T = TypeVar("T")

iterator_prototype = Intrinsic("Iterator.prototype")
for _protector in ("array_iterator", "map_iterator", "set_iterator", "string_iterator"):
    iterator_prototype.protect(_protector, "return")


def open_receiver(
    callee: Builtin, this: Value, validate: Callable[..., T], *arguments: Value
) -> tuple[IteratorRecord, T]:
    """How a helper method begins: the receiver is closed if its arguments are refused."""
    iterator = require_object(this, f"Iterator.prototype.{callee.name}")
    try:
        validated = validate(*arguments)
    except ABRUPT:
        with suppress(*ABRUPT):
            iterator_close(callee.realm, iterator)
        raise
    return IteratorRecord(callee.realm, iterator), validated


def require_count(number: int | float) -> int | float:
    """A number of values to take or to skip: a safe integer, or Infinity."""
    if not number > -1:
        raise range_error(f"{describe(number)} must be positive")
    if number == INFINITY:
        return number
    if number > MAX_SAFE_INTEGER:
        raise range_error(f"{describe(number)} must be at most Number.MAX_SAFE_INTEGER")
    return int(number)


def _overridable(key: Name, read: Callable[[Builtin], Value]) -> None:
    """https://tc39.es/ecma262/#sec-SetterThatIgnoresPrototypeProperties"""

    @iterator_prototype.getter(key)
    def get(callee: Builtin, this: Value, *_: Value) -> Value:
        return read(callee)

    @iterator_prototype.setter(key)
    def set(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
        target = require_object(this, f"Iterator.prototype {callee.name}")
        if target is callee.realm.intrinsics["Iterator.prototype"]:
            raise type_error(
                f"Cannot assign to read only property '{describe(key)}' of Iterator.prototype"
            )
        if target.has_own_property(key):
            set_or_throw(target, key, value)
        else:
            create_data_property_or_throw(target, key, value)
        return undefined


_overridable("constructor", lambda callee: callee.realm.intrinsics["Iterator"])
_overridable(symbols.to_string_tag, lambda _: "Iterator")


@iterator_prototype.method(symbols.iterator, length=0)
def iterator(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype-%symbol.iterator%"""
    return this


@iterator_prototype.method(symbols.dispose, length=0)
def dispose(callee: Builtin, this: Value, *_: Value) -> Value:
    """Calls `return`, if there is one."""
    if method := get_method(callee.realm, this, "return"):
        method.call(method, this)
    return undefined

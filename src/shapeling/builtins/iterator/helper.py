"""https://tc39.es/ecma262/#sec-iterator-helper-objects"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from shapeling.objects import symbols
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.coroutines.generators import already_running
from shapeling.runtime.errors.exceptions import ABRUPT, type_error
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.iteration import (
    IteratorRecord,
    NativeIterator,
    create_iterator_result,
    get_iterator_from_method,
    native_next,
)
from shapeling.runtime.operations.objects import get_method
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

helper_prototype = Intrinsic("IteratorHelperPrototype", "Iterator.prototype")
helper_prototype.to_string_tag("Iterator Helper")


class JSIteratorHelper(NativeIterator):
    """Its `values` only compute. On a throw or a `return`, it closes what is open under them."""

    __slots__ = ("state", "underlying", "values")
    next_name = "IteratorHelperPrototype.next"

    state: Literal["start", "suspended", "running", "completed"]
    underlying: list[IteratorRecord]
    values: Iterator[Value]

    def step(self) -> Value | None:
        state = self.state
        if state == "running":
            raise already_running()
        if state == "completed":
            return None
        self.state = "running"
        value = None
        try:
            value = next(self.values, None)
        except ABRUPT as error:
            close_all(self.underlying, error)
            raise
        finally:
            self.state = "completed" if value is None else "suspended"
        return value

    def finish(self) -> None:
        if self.state == "running":
            raise already_running()
        if self.state != "completed":
            self.state = "completed" if self.state == "start" else "running"
            try:
                close_all(self.underlying)
            finally:
                self.state = "completed"


def create_helper(
    realm: Realm, values: Iterator[Value], underlying: list[IteratorRecord]
) -> JSIteratorHelper:
    """`values` may keep the list up to date as it opens iterators."""
    helper = allocate(JSIteratorHelper, realm.intrinsics[helper_prototype.name])
    helper.state = "start"
    helper.underlying = underlying
    helper.values = values
    return helper


def close_all(records: list[IteratorRecord], error: BaseException | None = None) -> None:
    """IteratorCloseAll. The caller goes on raising `error`, if there is one."""
    first = error
    for record in reversed(records):
        try:
            record.close()
        except ABRUPT as failure:
            first = first or failure
    if first is not None and first is not error:
        raise first


def get_iterator_flattenable(
    realm: Realm, value: Value, method_name: str, allows_strings: bool = False
) -> IteratorRecord:
    """https://tc39.es/ecma262/#sec-getiteratorflattenable"""
    if not (allows_strings and isinstance(value, str | ConsString)):
        require_object(value, method_name)
    method = get_method(realm, value, symbols.iterator)
    if method is not None:
        return get_iterator_from_method(realm, value, method)
    return IteratorRecord(realm, require_object(value, method_name))


def require_object(value: Value, method_name: str) -> JSObject:
    if isinstance(value, JSObject):
        return value
    raise type_error(f"{method_name} called on non-object")


def _require_helper(callee: Builtin, this: Value) -> JSIteratorHelper:
    if isinstance(this, JSIteratorHelper):
        return this
    raise incompatible_receiver(f"Iterator Helper.prototype.{callee.name}", this)


@helper_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%iteratorhelperprototype%.next"""
    return native_next(callee, _require_helper(callee, this))


@helper_prototype.method("return", length=0)
def return_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%iteratorhelperprototype%.return"""
    _require_helper(callee, this).finish()
    return create_iterator_result(callee.realm, undefined, True)

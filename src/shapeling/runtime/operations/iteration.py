"""https://tc39.es/ecma262/#sec-operations-on-iterator-objects"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from shapeling.limits.quota import SIZABLE, collect, reserve_list
from shapeling.objects import symbols
from shapeling.objects.caches import load_cached
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value, undefined

from ..errors.exceptions import ABRUPT, type_error
from ..errors.messages import describe, not_a_function, not_iterable
from ..exotics.arrays import JSArray
from ..functions.function_objects import Builtin
from .objects import get_method, get_v

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class NativeIterator(JSObject):
    """A built-in iterator, which can be stepped without making result objects.

    Records use `step` in place of calling `next` while that is the intrinsic named `next_name`.
    """

    __slots__ = ()
    next_name: str

    def step(self) -> Value | None:
        """The next value, or None when done."""
        raise NotImplementedError


class IteratorRecord:
    """`done` is also set when stepping throws, after which there is nothing to close."""

    __slots__ = ("done", "iterator", "native_step", "next_method", "realm")

    def __init__(self, realm: Realm, iterator: JSObject) -> None:
        """https://tc39.es/ecma262/#sec-getiteratordirect"""
        self.realm = realm
        self.iterator = iterator
        self.next_method = method = load_cached(iterator, "next", "p_next")
        self.done = False
        self.native_step: Callable[[], Value | None] | None = None
        if isinstance(iterator, NativeIterator) and method is realm.intrinsics[iterator.next_name]:
            self.native_step = iterator.step

    def next(self, *arguments: Value) -> JSObject:
        """https://tc39.es/ecma262/#sec-iteratornext"""
        method = self.next_method
        if not isinstance(method, JSCallable):
            raise not_a_function(method)
        if arguments:
            return require_iterator_result(method.call(method, self.iterator, arguments[0]))
        return require_iterator_result(method.call(method, self.iterator))

    def step(self, want_value: bool = True) -> Value | None:
        """IteratorStepValue, or IteratorStep if the value is not wanted. None when done."""
        if self.done:
            return None
        self.done = True
        if self.native_step is not None:
            value = self.native_step()
        else:
            result = self.next()
            done = load_cached(result, "done", "p_done")
            if done and done == done:
                return None
            value = load_cached(result, "value", "p_value") if want_value else undefined
        self.done = value is None
        return value

    def __iter__(self) -> Iterator[Value]:
        """The remaining values. Wrap the loop in `with record:` to close it on a throw."""
        while (value := self.step()) is not None:
            yield value

    def close(self) -> None:
        """IteratorClose with a normal completion."""
        if not self.done:
            self.done = True
            iterator_close(self.realm, self.iterator)

    def take(self, count: int) -> list[Value]:
        """So many values, with `undefined` for those that it lacks. It is then closed."""
        values = [self.step() for _ in range(count)]
        self.close()
        return [undefined if value is None else value for value in values]

    def abandon(self, error: BaseException) -> None:
        """IteratorClose with an abrupt completion, which the caller then goes on raising."""
        try:
            self.close()
        except ABRUPT:
            if not isinstance(error, ABRUPT):
                raise

    def finish(self, error: BaseException | None) -> None:
        if error is None:
            self.close()
        else:
            self.abandon(error)

    def __enter__(self) -> IteratorRecord:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, ABRUPT):
            self.abandon(error)


class ArrayIteratorRecord(IteratorRecord):
    """Iterates an array that has the original iterator, with no iterator object at all."""

    __slots__ = ("array", "index")

    def __init__(self, array: JSArray) -> None:
        self.array = array
        self.index = 0
        self.done = False

    def step(self, want_value: bool = True) -> Value | None:
        index = self.index
        if self.done or index >= self.array.length:
            self.done = True
            return None
        self.index = index + 1
        return self.array.get(index)

    def __iter__(self) -> Iterator[Value]:
        array = self.array
        while (index := self.index) < array.length:
            self.index = index + 1
            elements = array.elements
            value = elements[index] if type(elements) is list else None
            yield array.get(index) if value is None else value
        self.done = True

    def close(self) -> None:
        self.done = True


def require_iterator_result(result: Value) -> JSObject:
    if isinstance(result, JSObject):
        return result
    raise type_error(f"Iterator result {describe(result)} is not an object")


def iterator_close(realm: Realm, iterator: JSObject) -> None:
    method = get_method(realm, iterator, "return")
    if method is not None:
        require_iterator_result(method.call(method, iterator))


def get_iterator_from_method(realm: Realm, iterable: Value, method: JSCallable) -> IteratorRecord:
    iterator = method.call(method, iterable)
    if not isinstance(iterator, JSObject):
        raise type_error("Result of the Symbol.iterator method is not an object")
    return IteratorRecord(realm, iterator)


def get_iterator(realm: Realm, iterable: Value, position: int | None = None) -> IteratorRecord:
    """A record with a real iterator object. Compiled code gives its `position`, for errors."""
    method = iterable
    if isinstance(iterable, JSObject):
        method = load_cached(iterable, symbols.iterator, "symbol_iterator")
    elif not isinstance(iterable, Oddball):
        method = get_v(realm, iterable, symbols.iterator)
    if isinstance(method, JSCallable):
        return get_iterator_from_method(realm, iterable, method)
    raise not_iterable(iterable, position)


def iterate(realm: Realm, iterable: Value, position: int | None = None) -> IteratorRecord:
    """`get_iterator`, for callers that only step and close."""
    if type(iterable) is realm.array_class and realm.protectors.array_iterator:
        return ArrayIteratorRecord(iterable)
    return get_iterator(realm, iterable, position)


def has_original_iterator(realm: Realm, iterable: Value) -> bool:
    """Whether it is a plain array or a string, and no script could see it being iterated."""
    if type(iterable) is str:
        return realm.protectors.string_iterator
    return type(iterable) is realm.array_class and realm.protectors.array_iterator


def iterable_to_list(realm: Realm, iterable: Value, position: int | None = None) -> list[Value]:
    if type(iterable) is realm.array_class and realm.protectors.array_iterator:
        elements = iterable.elements
        if type(elements) is list and None not in elements:
            if len(elements) > SIZABLE:
                reserve_list(2 * len(elements))  # Whoever spreads it makes another copy.
            return elements[:]  # type: ignore[return-value]
    elif type(iterable) is str and realm.protectors.string_iterator and iterable.isascii():
        reserve_list(2 * len(iterable))
        return list(iterable)
    return collect(get_iterator(realm, iterable, position))


def take(realm: Realm, iterable: Value, count: int, position: int | None) -> list[Value]:
    """The values of an array pattern that has `count` plain names."""
    if type(iterable) is realm.array_class and realm.protectors.array_iterator:
        elements = iterable.elements
        if type(elements) is list and count <= len(elements) and None not in elements[:count]:
            return elements[:count]  # type: ignore[return-value]
    return iterate(realm, iterable, position).take(count)


def create_iterator_result(realm: Realm, value: Value, done: bool) -> JSObject:
    result: Any = realm.iterator_result_class()
    result.elements = ()
    result.f0 = value
    result.f1 = done
    return result  # type: ignore[no-any-return]


def native_next(callee: Builtin, iterator: NativeIterator) -> JSObject:
    """The `next` method of a native iterator."""
    value = iterator.step()
    return create_iterator_result(
        callee.realm, undefined if value is None else value, value is None
    )

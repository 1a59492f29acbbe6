"""Declaring the classes of Intl and Temporal, whose instances never change.

An instance keeps its internal slots in one Python object. A method is a function of the realm,
that object and a fixed number of arguments, and it returns plain Python data for `to_value`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Final, Generic, TypeVar

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import Name, Value, undefined
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin, function_name
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.objects import ordinary_create_from_constructor
from shapeling.runtime.realm import Realm
from shapeling.unicode.utf16 import to_utf16

__stops__ = "anywhere"

_TAKES_THE_REST: Final = 0x04  # `inspect.CO_VARARGS`, from a module that is slow to import.


class Slots:
    __slots__ = ()
    constructor: ClassVar[str]  # Such as "Temporal.Instant".


class JSInstance(JSObject):
    __slots__ = ("slots",)
    slots: Slots


S = TypeVar("S", bound=Slots)
F = TypeVar("F", bound=Callable[..., Any])


def slots_of(value: Value) -> Slots | None:
    return value.slots if isinstance(value, JSInstance) else None


def create_instance(realm: Realm, slots: Slots) -> JSInstance:
    created = allocate(JSInstance, realm.intrinsics[f"{slots.constructor}.prototype"])
    created.slots = slots
    return created


def temporal_slots(value: Value) -> Any | None:
    """Those of one of Temporal's objects, for code that may not need Temporal at all."""
    slots = slots_of(value)
    return slots if slots and slots.constructor.startswith("Temporal.") else None


def to_value(realm: Realm, data: Any) -> Value:
    """A `dict` becomes an object, less its entries that are None. None itself is `undefined`."""
    kind = type(data)
    if kind is str:
        return to_utf16(data)
    if kind is list:
        return realm.create_array([to_value(realm, item) for item in data])
    if kind is dict:
        names = tuple([name for name, item in data.items() if item is not None])
        return realm.create_literal(names, [to_value(realm, data[name]) for name in names])
    if isinstance(data, Slots):
        return create_instance(realm, data)
    return undefined if data is None else data


def declare_function(holder: Intrinsic, name: str, length: int) -> Callable[[F], F]:
    """For `function(realm, *arguments)`, which takes no receiver."""

    def record(function: F) -> F:
        fit = _fitter(function, 1)

        @holder.method(name, length)
        def behavior(callee: Builtin, this: Value, *arguments: Value) -> Value:
            return to_value(callee.realm, function(callee.realm, *fit(arguments)))

        return function

    return record


class BuiltinClass(Generic[S]):
    """A constructor and its prototype."""

    def __init__(self, kind: type[S], length: int) -> None:
        self.kind = kind
        self.prototype = Intrinsic(f"{kind.constructor}.prototype")
        self.constructor = Constructor(kind.constructor, length, self.prototype)
        self.prototype.to_string_tag(kind.constructor)

    def construct(self, function: F) -> F:
        """`function(realm, *arguments)` gives the slots."""
        fit = _fitter(function, 1)

        @self.constructor.construct
        def behavior(callee: Builtin, new_target: JSCallable, *arguments: Value) -> Value:
            slots = function(callee.realm, *fit(arguments))
            created = self.allocate(new_target)
            created.slots = slots
            return created

        return function

    def allocate(self, new_target: JSCallable) -> JSInstance:
        """The caller fills its slots."""
        return ordinary_create_from_constructor(JSInstance, new_target, self.prototype.name)

    def static(self, name: str, length: int) -> Callable[[F], F]:
        return declare_function(self.constructor, name, length)

    def method(self, key: Name, length: int) -> Callable[[F], F]:
        return self._member(key, self.prototype.method(key, length))

    def getter(self, key: Name) -> Callable[[F], F]:
        return self._member(key, self.prototype.getter(key))

    def this_slots(self, key: Name, this: Value) -> S:
        """RequireInternalSlot"""
        if isinstance(this, JSInstance) and isinstance(this.slots, self.kind):
            return this.slots
        raise incompatible_receiver(f"{self.prototype.name}.{function_name(key)}", this)

    def _member(self, key: Name, declare: Callable[[Any], object]) -> Callable[[F], F]:
        def record(function: F) -> F:
            fit = _fitter(function, 2)

            @declare
            def behavior(callee: Builtin, this: Value, *arguments: Value) -> Value:
                result = function(callee.realm, self.this_slots(key, this), *fit(arguments))
                return to_value(callee.realm, result)

            return function

        return record


def _fitter(
    function: Callable[..., Any], leading: int
) -> Callable[[tuple[Value, ...]], tuple[Value, ...]]:
    """Pads or cuts a call's arguments to the function's parameters after the leading ones."""
    count = function.__code__.co_argcount - leading
    padding = (undefined,) * count
    if function.__code__.co_flags & _TAKES_THE_REST:
        return lambda arguments: arguments + padding[len(arguments) :]
    return lambda arguments: (arguments + padding)[:count]

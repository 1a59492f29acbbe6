"""What the API's classes share. Each object wraps one of `wasm`'s, as Web IDL would have it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, Generic, TypeVar

from shapeling.objects.function import CallBehavior, JSCallable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import NONE
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import PendingError
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_number, to_string
from shapeling.runtime.operations.objects import ordinary_create_from_constructor
from shapeling.runtime.realm import Realm
from shapeling.unicode.utf16 import to_utf16
from shapeling.wasm.binary.types import EXTERNREF, F32, F64, FUNCREF, I32, I64, Limits, ValueType

__stops__ = "anywhere"

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_VALUE_TYPES: Final = {
    "i32": I32,
    "i64": I64,
    "f32": F32,
    "f64": F64,
    "externref": EXTERNREF,
    "anyfunc": FUNCREF,
}


class JSWasmObject(JSObject):
    __slots__ = ("wrapped",)
    is_wasm = True

    wrapped: Any


class Interface(Generic[T]):
    """A constructor and its prototype. Their functions take a `Call` and then the arguments."""

    def __init__(self, name: str, kind: type[T], length: int = 1) -> None:
        self.name = f"WebAssembly.{name}"
        self.kind = kind
        self.prototype = Intrinsic(f"{self.name}.prototype")
        self.constructor = Constructor(self.name, length, self.prototype)
        self.prototype.to_string_tag(self.name)

    def unwrap(self, value: Value) -> T | None:
        is_one = isinstance(value, JSWasmObject) and isinstance(value.wrapped, self.kind)
        return value.wrapped if is_one else None  # type: ignore[union-attr]

    def expect(self, call: Call, value: Value, what: str) -> T:
        if (wrapped := self.unwrap(value)) is None:
            raise call.type_error(f"{what} is not a {self.name}")
        return wrapped

    def wrap(self, realm: Realm, wrapped: T) -> JSWasmObject:
        """The one object that there is for it."""
        known: JSWasmObject | None = wrapped.wrapper  # type: ignore[attr-defined]
        return known or associate(
            allocate(JSWasmObject, realm.intrinsics[self.prototype.name]), wrapped
        )

    def construct(self, function: F) -> F:
        """The function gives what is to be wrapped."""

        @self.constructor.construct
        def behavior(callee: Builtin, new_target: JSCallable, *arguments: Value) -> Value:
            wrapped = function(Call(callee.realm, f"{self.name}()"), *arguments)
            created = ordinary_create_from_constructor(
                JSWasmObject, new_target, self.prototype.name
            )
            return associate(created, wrapped)

        return function

    def static(self, name: str, length: int) -> Callable[[F], F]:
        """Its first argument is an instance."""

        def record(function: F) -> F:
            @self.constructor.method(name, length, NONE)
            def behavior(
                callee: Builtin, this: Value, first: Value = undefined, *rest: Value
            ) -> Value:
                call = Call(callee.realm, f"{self.name}.{name}()")
                return function(call, self.expect(call, first, "Argument 0"), *rest)  # type: ignore[no-any-return]

            return function

        return record

    def method(self, name: str, length: int) -> Callable[[F], F]:
        return self._member(f"{name}()", self.prototype.method(name, length, NONE))

    def getter(self, name: str) -> Callable[[F], F]:
        return self._member(name, self.prototype.getter(name, NONE))

    def setter(self, name: str) -> Callable[[F], F]:
        return self._member(name, self.prototype.setter(name, NONE))

    def _member(self, name: str, declare: Callable[[CallBehavior], object]) -> Callable[[F], F]:
        label = f"{self.name}.{name}"

        def record(function: F) -> F:
            @declare
            def behavior(callee: Builtin, this: Value, *arguments: Value) -> Value:
                call = Call(callee.realm, label)
                return function(call, self.expect(call, this, "Receiver"), *arguments)  # type: ignore[no-any-return]

            return function

        return record


def associate(wrapper: JSWasmObject, wrapped: Any) -> JSWasmObject:
    wrapper.wrapped, wrapped.wrapper = wrapped, wrapper
    return wrapper


class Call:
    """A call of one of the API's functions, which names itself in errors about its arguments."""

    __slots__ = ("label", "realm")

    def __init__(self, realm: Realm, label: str) -> None:
        self.realm = realm
        self.label = label

    def error(self, kind: str, problem: object) -> PendingError:
        return PendingError(kind, to_utf16(f"{self.label}: {problem}"))

    def type_error(self, problem: str) -> PendingError:
        return self.error("TypeError", problem)

    def range_error(self, problem: str) -> PendingError:
        return self.error("RangeError", problem)

    def descriptor(self, value: Value) -> JSObject:
        if not isinstance(value, JSObject):
            raise self.type_error(f"Argument 0 must be a descriptor, not {describe(value)}")
        return value

    def unsigned(self, value: Value, what: str) -> int:
        """https://webidl.spec.whatwg.org/#EnforceRange"""
        number = to_number(value)
        if not -1 < number < 2**32:
            raise self.type_error(f"{what} must be a number from 0 to 2**32 - 1")
        return int(number)

    def limits(self, descriptor: JSObject, most_initial: int, most: int) -> Limits:
        initial, maximum = self.unsigned(descriptor.get("initial"), "Property 'initial'"), None
        if (given := descriptor.get("maximum")) is not undefined:
            maximum = self.unsigned(given, "Property 'maximum'")
            if not initial <= maximum <= most:
                raise self.range_error(f"Property 'maximum' must be from {initial} to {most}")
        if initial > most_initial:
            raise self.range_error(f"Property 'initial' must be at most {most_initial}")
        return Limits(initial, maximum)

    def value_type(self, value: Value, what: str) -> ValueType:
        if (type := _VALUE_TYPES.get(to_string(value))) is None:
            raise self.type_error(f"{what} must be one of {', '.join(_VALUE_TYPES)}")
        return type

    def address_type(self, descriptor: JSObject) -> None:
        if (address := descriptor.get("address")) is not undefined and to_string(address) != "i32":
            raise self.type_error("Property 'address' must be i32: memory64 is not supported")

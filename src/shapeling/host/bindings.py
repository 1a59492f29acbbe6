"""Python functions for the library to call, whose annotations say how values cross.

    binding = Binding()

    @binding.function
    def parse_size(text: str, fallback: int | None) -> int: ...   # `parseSize` in JavaScript

| Annotation               | The function gets                                                |
|--------------------------|------------------------------------------------------------------|
| `str`, `Units`           | A string as Python text, or as it is, in UTF-16 code units       |
| `int`, `float`, `bool`   | A number, truncated for `int`, or a truth value                  |
| `memoryview`, `bytes`    | The bytes of any buffer or view: its very memory, or a copy      |
| `list[...]`, `... | None`| An array's items; None for `undefined` and `null`                |
| `Realm`, `Permissions`   | The caller's. It takes no argument                               |
| Anything else            | The value, or the Python object that a handle stands for         |

In a result, None is `undefined`, `bytes` a Uint8Array, a list or tuple an array, a dict an object
and `str` Python text. With `-> Units` or `-> Value` a result is left as it is. Any other Python
object becomes an opaque handle. To throw, raise `CodedError`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar

from shapeling.limits.quota import reserve
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import (
    MAX_SAFE_INTEGER,
    MAX_STRING_LENGTH,
    BigInt,
    ConsString,
    Oddball,
    Symbol,
    Value,
    null,
    string_key,
    undefined,
)
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT, type_error
from shapeling.runtime.errors.messages import invalid_string_length
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer, JSArrayBufferView
from shapeling.runtime.exotics.element_types import UINT8
from shapeling.runtime.exotics.typed_arrays import create_typed_array
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean, to_number, to_string
from shapeling.runtime.operations.objects import call, create_list_from_array_like
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .errors import CodedError, coded_error
from .permissions import Permissions

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

F = TypeVar("F", bound=Callable[..., Any])
Units: TypeAlias = str
_Converter: TypeAlias = Callable[[Value], Any]


class JSHandle(JSObject):
    """A Python object that the library holds, and only ever passes back."""

    __slots__ = ("target",)
    target: object


class Binding:
    """The functions and constants of one Python module. Its decorators change nothing."""

    def __init__(self) -> None:
        self._members: dict[str, Callable[[Realm], Value]] = {}

    def constant(self, name: str, value: object) -> None:
        self._members[name] = lambda realm: to_javascript(realm, value)

    def function(self, function: F) -> F:
        bound = _BoundFunction(function)
        self._add(bound.name, bound.call)
        return function

    def threaded(self, function: F) -> F:
        """Also binds `nameLater(callback, ...)`, which runs it on another thread.

        The callback gets `(error, result)`, and `cancel` of `support/bindings/loop` takes the task
        that is returned. On that thread the function must leave the script's objects alone.
        If an argument has a `lane`, that is the thread.
        """
        bound = _BoundFunction(function)
        self._add(bound.name, bound.call)
        self._add(f"{bound.name}Later", bound.call_later)
        return function

    def _add(self, name: str, behavior: Callable[..., Value]) -> None:
        self._members[name] = lambda realm: realm.create_function(behavior, name)

    def create(self, realm: Realm) -> JSObject:
        values = [make(realm) for make in self._members.values()]
        return realm.create_literal(tuple(self._members), values)


class _BoundFunction:
    def __init__(self, function: Callable[..., Any]) -> None:
        first, *others = function.__name__.split("_")
        self.name = first + "".join(map(str.capitalize, others))
        self._function = function
        annotations = dict(function.__annotations__)
        self._is_result_a_value = annotations.pop("return") in ("Units", "Value")
        kinds = list(annotations.values())
        self._givens = [_GIVENS[kind] for kind in kinds if kind in _GIVENS]
        self._converters = [_converter(kind) for kind in kinds[len(self._givens) :]]
        self._padding = (undefined,) * len(self._converters)

    def _arguments(self, realm: Realm, values: tuple[Value, ...]) -> list[Any]:
        arguments = [given(realm) for given in self._givens] if self._givens else []
        for convert, value in zip(self._converters, values + self._padding, strict=False):
            arguments.append(convert(value))
        return arguments

    def _result(self, realm: Realm, run: Callable[..., Any], arguments: Sequence[Any]) -> Value:
        try:
            result = run(*arguments)
        except CodedError as error:
            raise throw_coded(realm, error) from None
        return result if self._is_result_a_value else to_javascript(realm, result)

    def call(self, function: Builtin, this: Value, *values: Value) -> Value:
        realm = function.realm
        return self._result(realm, self._function, self._arguments(realm, values))

    def call_later(
        self, function: Builtin, this: Value, callback: JSCallable, *values: Value
    ) -> Value:
        from .workers import run_in_background

        realm = function.realm

        def finish(outcome: Callable[[], object]) -> None:
            arguments: tuple[Value, Value]
            try:
                arguments = null, self._result(realm, outcome, ())
            except ABRUPT as error:
                arguments = thrown_value(realm, error), undefined
            call(callback, undefined, *arguments)

        given = self._arguments(realm, values)
        lane = next((each.lane for each in given if hasattr(each, "lane")), None)
        work = partial(self._function, *given)
        return to_javascript(realm, run_in_background(realm, work, finish, lane))


def throw_coded(realm: Realm, error: CodedError) -> Exception:
    properties = {name: to_javascript(realm, each) for name, each in error.properties.items()}
    return coded_error(realm, error.kind, error.code, to_utf16(error.message), **properties)


def bytes_of(value: Value) -> memoryview:
    """The memory of an ArrayBuffer, or of a view of one."""
    if isinstance(value, JSArrayBufferView):
        return value.items.cast("B")
    if isinstance(value, JSArrayBuffer):
        return value.store.bytes
    raise type_error("Expected an ArrayBuffer or a view of one")


def _copy_of_bytes(value: Value) -> bytes:
    memory = bytes_of(value)
    reserve(len(memory))
    return memory.tobytes()


def _to_int(value: Value) -> int:
    if type(value) is int:
        return value
    if type(value) is BigInt:
        return value.value
    number = to_number(value)
    return 0 if number != number else int(max(-(2.0**63), min(number, 2.0**63)))


def _unwrap(value: Value) -> object:
    return value.target if isinstance(value, JSHandle) else value


_GIVENS: Final[dict[str, Callable[[Realm], object]]] = {
    "Realm": lambda realm: realm,
    "Permissions": Permissions.of,
}
_CONVERTERS: Final[dict[str, _Converter]] = {
    "str": lambda value: from_utf16(to_string(value)),
    "Units": to_string,
    "int": _to_int,
    "float": to_number,
    "bool": to_boolean,
    "memoryview": bytes_of,
    "bytes": _copy_of_bytes,
}


def _converter(annotation: str) -> _Converter:
    if annotation.endswith(" | None"):
        convert = _converter(annotation.removesuffix(" | None"))
        return lambda value: None if type(value) is Oddball else convert(value)
    if annotation.startswith("list["):
        convert = _converter(annotation[5:-1])
        return lambda value: list(map(convert, create_list_from_array_like(value)))
    return _CONVERTERS.get(annotation, _unwrap)


def to_javascript(realm: Realm, value: object) -> Value:
    if value is None:
        return undefined
    if isinstance(value, bool | float | JSObject | Oddball | Symbol | BigInt | ConsString):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) <= MAX_SAFE_INTEGER else float(value)
    if isinstance(value, str):
        if len(value) > MAX_STRING_LENGTH:
            raise invalid_string_length()
        return to_utf16(value)
    if isinstance(value, bytes | bytearray | memoryview):
        # Small chunks may fit in memory that the process had, and so show as no growth.
        realm.agent.limits.received += len(value)
        return create_typed_array(realm, UINT8, value)  # type: ignore[arg-type]
    if isinstance(value, list | tuple):
        return realm.create_array([to_javascript(realm, item) for item in value])
    if isinstance(value, dict):
        created = realm.create_object()
        for name, item in value.items():
            key = string_key(to_utf16(name))
            created.create_data_property(key, to_javascript(realm, item), keyed=True)
        return created
    handle = allocate(JSHandle, realm.intrinsics["Object.prototype"])
    handle.target = value
    return handle

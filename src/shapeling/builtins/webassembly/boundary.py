"""Values, calls and exceptions as they cross between JavaScript and WebAssembly.

https://webassembly.github.io/spec/js-api/#exported-function-exotic-objects
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from operator import call as apply
from typing import Any, Final, TypeAlias

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.values import BigInt, PrivateName, Value, null, undefined
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import PendingError, Throw, type_error
from shapeling.runtime.errors.stack_traces import FOREIGN_SITE, hidden_from_traces
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_bigint, to_number, to_uint32
from shapeling.runtime.operations.iteration import iterable_to_list
from shapeling.runtime.realm import Realm
from shapeling.wasm.binary.types import (
    EXNREF,
    EXTERNREF,
    F32,
    F64,
    FUNCREF,
    I32,
    I64,
    REFERENCE_TYPES,
    V128,
    FunctionType,
    ValueType,
)
from shapeling.wasm.errors import Trap, memory_out_of_bounds
from shapeling.wasm.execution.exceptions import Thrown
from shapeling.wasm.execution.functions import Function
from shapeling.wasm.execution.numerics import to_f32, to_signed

from .tags import exception_interface, js_tag

__stops__ = "anywhere"

Converter: TypeAlias = Callable[[Any], Any]
Converters: TypeAlias = dict[ValueType, Converter]

_IS_TRAP: Final = PrivateName("trap")  # It stays one if JavaScript catches it and throws it again.


class ExportedFunction(Builtin):
    __slots__ = ("function", "read_params", "write_results")
    is_wasm = True

    function: Function
    read_params: list[Converter]
    write_results: list[Converter]


# Values


def _refuse(*_: object) -> Any:
    raise type_error("type incompatibility when transforming from/to JS")


def _to_function(value: Value) -> Function | None:
    if isinstance(value, ExportedFunction):
        return value.function
    if value is not null:
        raise type_error("A funcref must be null or a function that WebAssembly has exported")
    return None


TO_WASM: Final[Converters] = {
    I32: lambda value: value & 0xFFFF_FFFF if type(value) is int else to_uint32(value),
    I64: lambda value: to_bigint(value) & (1 << 64) - 1,
    F32: lambda value: to_f32(to_number(value)),
    F64: lambda value: float(to_number(value)),
    FUNCREF: _to_function,
    EXTERNREF: lambda value: None if value is null else value,
    V128: _refuse,
    EXNREF: _refuse,
}
_TO_JS: Final[Converters] = {
    I32: lambda value: value if value < 1 << 31 else value - (1 << 32),
    I64: lambda value: BigInt(to_signed(value, 1 << 64)),
    F32: float,
    F64: float,
    EXTERNREF: lambda value: null if value is None else value,
    V128: _refuse,
    EXNREF: _refuse,
}


def to_js(realm: Realm, type: ValueType) -> Converter:
    if type == FUNCREF:
        return lambda function: null if function is None else export_function(realm, function)
    return _TO_JS[type]


def default_value(type: ValueType) -> Any:
    """https://webassembly.github.io/spec/js-api/#defaultvalue"""
    if type in REFERENCE_TYPES:
        return undefined if type == EXTERNREF else None
    return 0.0 if type in (F32, F64) else 0


def _can_cross(type: FunctionType) -> bool:
    return {V128, EXNREF}.isdisjoint(type.params + type.results)


# From JavaScript


def export_function(realm: Realm, function: Function) -> ExportedFunction:
    if function.wrapper is None:
        params, results = function.type
        exported = instance_class(ExportedFunction, realm.intrinsics["Function.prototype"])()
        exported.elements = ()
        exported.call = _call_exported if _can_cross(function.type) else _refuse
        exported.realm, exported.name, exported.length = realm, str(function.index), len(params)
        exported.function = function
        exported.read_params = [TO_WASM[type] for type in params]
        exported.write_results = [to_js(realm, type) for type in results]
        function.wrapper = exported
    return function.wrapper  # type: ignore[no-any-return]


@hidden_from_traces
def _call_exported(callee: ExportedFunction, this: Value, *arguments: Value) -> Value:
    given = arguments if len(arguments) >= callee.length else chain(arguments, repeat(undefined))
    values = [*map(apply, callee.read_params, given)]
    try:
        result = callee.function.call(*values)
    except FROM_WASM as exception:
        raise as_thrown_in_js(callee.realm, exception) from None
    writers = callee.write_results
    if len(writers) == 1:
        return writers[0](result)  # type: ignore[no-any-return]
    return callee.realm.create_array([*map(apply, writers, result)]) if writers else undefined


FROM_WASM: Final = (Thrown, Trap, IndexError)


def as_thrown_in_js(realm: Realm, exception: Exception) -> Exception:
    """Call it in the frame that caught the exception."""
    if isinstance(exception, Thrown):
        if exception.tag is js_tag(realm):
            return Throw(_TO_JS[EXTERNREF](exception.payload[0]))
        return Throw(exception_interface.wrap(realm, exception))
    if isinstance(exception, IndexError):
        if not _is_raised_by_wasm(exception):
            return exception
        exception = memory_out_of_bounds().with_traceback(exception.__traceback__)
    error = thrown_value(realm, exception)
    assert isinstance(error, JSObject)
    error.create_data_property(_IS_TRAP, True)
    return Throw(error)


def _is_raised_by_wasm(exception: Exception) -> bool:
    traceback = exception.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    return traceback is not None and FOREIGN_SITE in traceback.tb_frame.f_globals


# To JavaScript


def import_function(
    realm: Realm, target: JSCallable, type: FunctionType, index: int, to_wasm: Converters
) -> Function:
    """https://webassembly.github.io/spec/js-api/#create-a-host-function"""
    writers = [to_js(realm, each) for each in type.params]
    readers = [to_wasm[each] for each in type.results]
    can_cross = _can_cross(type)

    def call(*arguments: Any) -> Any:
        try:
            if not can_cross:
                _refuse()
            result = target.call(target, undefined, *map(apply, writers, arguments))
            if len(readers) == 1:
                return readers[0](result)
            return _read_results(realm, readers, result) if readers else None
        except (Throw, PendingError) as exception:
            raise _as_thrown_in_wasm(realm, thrown_value(realm, exception)) from None

    return Function(type, index, call)


def _read_results(realm: Realm, readers: Sequence[Converter], result: Value) -> tuple[Any, ...]:
    values = iterable_to_list(realm, result)
    if len(values) != len(readers):
        raise type_error(f"An import returned {len(values)} values in place of {len(readers)}")
    return tuple(map(apply, readers, values))


def _as_thrown_in_wasm(realm: Realm, value: Value) -> Exception:
    if thrown := exception_interface.unwrap(value):
        return thrown.with_traceback(None)
    if isinstance(value, JSObject) and value.has_own_property(_IS_TRAP):
        return Throw(value)
    return Thrown(js_tag(realm), (TO_WASM[EXTERNREF](value),))

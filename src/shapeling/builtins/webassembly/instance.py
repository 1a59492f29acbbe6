"""https://webassembly.github.io/spec/js-api/#instances"""

from __future__ import annotations

from itertools import count
from typing import Any, Final

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_DELETE, READ_ONLY
from shapeling.objects.values import BigInt, Key, Value, string_key, undefined
from shapeling.runtime.errors.exceptions import PendingError
from shapeling.runtime.realm import Realm
from shapeling.unicode.utf16 import to_utf16
from shapeling.wasm.binary.module import Import
from shapeling.wasm.binary.types import (
    F32,
    F64,
    I32,
    I64,
    TYPE_NAMES,
    FunctionType,
    GlobalType,
    Kind,
)
from shapeling.wasm.compiling import CompiledModule
from shapeling.wasm.errors import LinkError
from shapeling.wasm.execution.globals import Global
from shapeling.wasm.execution.instance import External, Instance, import_error

from .boundary import (
    FROM_WASM,
    TO_WASM,
    Converters,
    ExportedFunction,
    as_thrown_in_js,
    export_function,
    import_function,
)
from .globals import global_interface
from .interfaces import Call, Interface
from .memory import memory_interface
from .module import module_interface
from .table import table_interface
from .tags import tag_interface

__stops__ = "anywhere"

_INTERFACES: Final[dict[Kind, Interface[Any]]] = {
    "table": table_interface,
    "memory": memory_interface,
    "global": global_interface,
    "tag": tag_interface,
}
_PLAIN_TYPES: Final = {I32: (int, float), I64: (BigInt,), F32: (int, float), F64: (int, float)}


class Exports:
    """What an Instance object has."""

    __slots__ = ("object", "wrapper")

    def __init__(self, realm: Realm, instance: Instance) -> None:
        self.wrapper: Any = None
        self.object = realm.object_create(None)
        for name, (kind, number) in instance.compiled.module.exports.items():
            wrap = export_function if kind == "function" else _INTERFACES[kind].wrap
            self.object.create_data_property(_key(name), wrap(realm, instance.spaces[kind][number]))
        self.object.close(READ_ONLY | DONT_DELETE)


instance_interface = Interface("Instance", Exports)


def _key(name: str) -> Key:
    return string_key(to_utf16(name))


def check_import_object(call: Call, given: Value) -> None:
    if given is not undefined and not isinstance(given, JSObject):
        raise call.type_error("Argument 1 must be an object")


def read_imports(
    call: Call, compiled: CompiledModule, given: Value, to_wasm: Converters = TO_WASM
) -> list[External]:
    """https://webassembly.github.io/spec/js-api/#read-the-imports"""
    imports: list[External] = []
    indices = count()
    for number, wanted in enumerate(compiled.module.imports):
        if not isinstance(given, JSObject):
            raise call.type_error("Imports argument must be present and must be an object")
        if not isinstance(holder := given.get(_key(wanted.module)), JSObject):
            raise call.type_error(
                import_error(number, wanted, "module is not an object or function")
            )
        value = holder.get(_key(wanted.name))
        try:
            if wanted.kind == "function":
                imports.append(_read_function(call.realm, wanted, value, next(indices), to_wasm))
            else:
                imports.append(_read_object(wanted, value))
        except LinkError as error:
            message = import_error(number, wanted, str(error))
            raise call.error("WebAssembly.LinkError", message) from None
    return imports


def _read_function(
    realm: Realm, wanted: Import, value: Value, index: int, to_wasm: Converters
) -> External:
    assert isinstance(wanted.type, FunctionType)
    if isinstance(value, ExportedFunction):
        return value.function
    if not isinstance(value, JSCallable):
        raise LinkError("function import requires a callable")
    return import_function(realm, value, wanted.type, index, to_wasm)


def _read_object(wanted: Import, value: Value) -> External:
    interface = _INTERFACES[wanted.kind]
    if found := interface.unwrap(value):
        return found  # type: ignore[no-any-return]
    if isinstance(wanted.type, GlobalType) and not wanted.type.is_mutable:
        return _constant_global(wanted.type, value)
    raise LinkError(f"{wanted.kind} import must be a {interface.name} object")


def _constant_global(wanted: GlobalType, value: Value) -> Global:
    """A number is not converted, as an argument would be."""
    try:
        if type(value) in _PLAIN_TYPES.get(wanted.value, (type(value),)):
            return Global(wanted, TO_WASM[wanted.value](value))
    except PendingError:
        pass
    raise LinkError(f"global import must be a WebAssembly.Global or an {TYPE_NAMES[wanted.value]}")


def instantiate(call: Call, compiled: CompiledModule, imports: list[External]) -> Exports:
    try:
        instance = Instance(compiled, imports)
    except LinkError as error:
        raise call.error("WebAssembly.LinkError", error) from None
    except MemoryError:
        raise call.range_error("Out of memory: a memory or a table is too large") from None
    try:
        instance.initialize()
    except FROM_WASM as exception:
        raise as_thrown_in_js(call.realm, exception) from None
    return Exports(call.realm, instance)


@instance_interface.construct
def construct(
    call: Call, module: Value = undefined, given: Value = undefined, *_: Value
) -> Exports:
    compiled = module_interface.expect(call, module, "Argument 0")
    check_import_object(call, given)
    return instantiate(call, compiled, read_imports(call, compiled, given))


@instance_interface.getter("exports")
def exports(call: Call, this: Exports, *_: Value) -> Value:
    return this.object

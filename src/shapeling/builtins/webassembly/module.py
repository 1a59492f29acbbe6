"""https://webassembly.github.io/spec/js-api/#modules"""

from __future__ import annotations

from copy import copy

from shapeling.limits.quota import reserve
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.exotics.array_buffers import (
    BackingStore,
    JSArrayBuffer,
    JSArrayBufferView,
    allocate_bytes,
    create_array_buffer,
)
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.realm import Realm
from shapeling.unicode.utf16 import from_utf16
from shapeling.wasm.compiling import CompiledModule
from shapeling.wasm.errors import CompileError

from ..classes import to_value
from .interfaces import Call, Interface

__stops__ = "anywhere"

module_interface = Interface("Module", CompiledModule)


def copy_bytes(call: Call, source: Value) -> bytes:
    if not isinstance(source, JSArrayBuffer | JSArrayBufferView):
        raise call.type_error("Argument 0 must be a buffer source")
    view = source.store.bytes if isinstance(source, JSArrayBuffer) else source.items
    reserve(view.nbytes)
    return view.tobytes()


def compile_module(call: Call, data: bytes) -> CompiledModule:
    try:
        if not call.realm.can_compile_wasm:
            raise CompileError("Wasm code generation disallowed by embedder")
        return CompiledModule(data, call.realm.compiler.cache)
    except CompileError as error:
        raise call.error("WebAssembly.CompileError", error) from None


def clone_module(realm: Realm, value: Value) -> JSObject | None:
    """Another object for the same code, if the value is a Module."""
    if (compiled := module_interface.unwrap(value)) is None:
        return None
    shared = copy(compiled)
    shared.wrapper = None
    return module_interface.wrap(realm, shared)


@module_interface.construct
def construct(call: Call, source: Value = undefined, *_: Value) -> CompiledModule:
    return compile_module(call, copy_bytes(call, source))


@module_interface.static("imports", length=1)
def imports(call: Call, compiled: CompiledModule, *_: Value) -> Value:
    listed = compiled.module.imports
    return to_value(
        call.realm, [{"module": e.module, "name": e.name, "kind": e.kind} for e in listed]
    )


@module_interface.static("exports", length=1)
def exports(call: Call, compiled: CompiledModule, *_: Value) -> Value:
    listed = compiled.module.exports.items()
    return to_value(call.realm, [{"name": name, "kind": each.kind} for name, each in listed])


@module_interface.static("customSections", length=2)
def custom_sections(
    call: Call, compiled: CompiledModule, name: Value | None = None, *_: Value
) -> Value:
    if name is None:
        raise call.type_error("Argument 1 is required")
    module, wanted, buffers = compiled.module, from_utf16(to_string(name)), []
    for section_name, start, end in module.custom_sections:
        if section_name == wanted:
            block = allocate_bytes(end - start)
            block[:] = memoryview(module.data)[start:end]
            buffers.append(create_array_buffer(call.realm, BackingStore(block)))
    return call.realm.create_array(buffers)

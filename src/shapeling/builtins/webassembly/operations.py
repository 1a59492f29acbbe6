"""The functions of the namespace. All but `validate` give a promise, and do their work in a task.

https://webassembly.github.io/spec/web-api/#streaming-modules
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapeling.objects.values import Value
from shapeling.runtime.coroutines.promises import JSPromise, new_promise, to_native_promise
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.realm import Realm
from shapeling.wasm.compiling import CompiledModule
from shapeling.wasm.errors import CompileError

from . import instance
from .instance import check_import_object, instance_interface, read_imports
from .interfaces import Call
from .module import compile_module, copy_bytes, module_interface

__stops__ = "anywhere"


class _Work:
    """The steps that settle one promise. Whatever one of them throws rejects it."""

    def __init__(self, realm: Realm, label: str, imports: Value | None = None) -> None:
        """With `imports`, it goes on from compiling to instantiating."""
        self.call = Call(realm, label)
        self.imports = imports
        self.promise = new_promise(realm)

    def now(self, step: Callable[..., object], *arguments: object) -> JSPromise:
        try:
            step(*arguments)
        except ABRUPT as error:
            self.promise.reject(thrown_value(self.call.realm, error))
        return self.promise

    def later(self, step: Callable[..., object], *arguments: object) -> None:
        agent = self.call.realm.agent
        agent.post_task(partial(self.now, step, *arguments), agent.caller)

    def take_bytes(self, source: Value) -> None:
        self.later(self.compile, copy_bytes(self.call, source))

    def take_response(self, source: Value) -> None:
        realm = self.call.realm
        if (read := (realm.creator or realm).read_wasm_response) is None:
            raise self.call.type_error("There is no Response in this context")
        to_native_promise(realm, read(realm.creator or realm, source)).subscribe(self)

    def on_fulfilled(self, body: Value) -> None:
        self.now(self.take_bytes, body)

    def on_rejected(self, reason: Value) -> None:
        self.promise.reject(reason)

    def compile(self, data: bytes) -> None:
        realm, compiled = self.call.realm, compile_module(self.call, data)
        compiled.prepare()
        module = module_interface.wrap(realm, compiled)
        if self.imports is None:
            self.promise.resolve(module)
        else:
            self.link(
                compiled, lambda made: realm.create_literal(("module", "instance"), (module, made))
            )

    def link(self, compiled: CompiledModule, present: Callable[[Value], Value]) -> None:
        assert self.imports is not None
        call, imports = self.call, read_imports(self.call, compiled, self.imports)

        def finish() -> None:
            exports = instance.instantiate(call, compiled, imports)
            self.promise.resolve(present(instance_interface.wrap(call.realm, exports)))

        self.later(finish)


def validate(realm: Realm, label: str, source: Value, _: Value) -> Value:
    try:
        CompiledModule(copy_bytes(Call(realm, label), source), realm.compiler.cache)
    except CompileError:
        return False
    return True


def compile_(realm: Realm, label: str, source: Value, _: Value) -> Value:
    work = _Work(realm, label)
    return work.now(work.take_bytes, source)


def compile_streaming(realm: Realm, label: str, source: Value, _: Value) -> Value:
    work = _Work(realm, label)
    return work.now(work.take_response, source)


def instantiate(realm: Realm, label: str, source: Value, imports: Value) -> Value:
    work = _Work(realm, label, imports)

    def begin() -> None:
        check_import_object(work.call, imports)
        if compiled := module_interface.unwrap(source):
            work.link(compiled, lambda made: made)
        else:
            work.take_bytes(source)

    return work.now(begin)


def instantiate_streaming(realm: Realm, label: str, source: Value, imports: Value) -> Value:
    work = _Work(realm, label, imports)

    def begin() -> None:
        check_import_object(work.call, imports)
        work.take_response(source)

    return work.now(begin)

"""`import()` and `import.meta`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.keys import is_enumerable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Symbol, Value, string_key, undefined
from shapeling.syntax.nodes import ModuleRequest

from ..coroutines.promises import JSPromise, new_promise, rejected_promise
from ..errors.async_frames import AsyncLink
from ..errors.error_objects import thrown_value
from ..errors.exceptions import ABRUPT, type_error
from ..operations.conversions import to_string
from .loader import module_loader, unsupported_attribute
from .records import Module

if TYPE_CHECKING:
    from ..realm import Realm
    from ..scripts import Script

__stops__ = "anywhere"


def dynamic_import(
    realm: Realm, script: Script, specifier: Value, options: Value = undefined
) -> JSPromise:
    """https://tc39.es/ecma262/#sec-evaluate-import-call"""
    try:
        request = ModuleRequest(to_string(specifier), _read_attributes(options))
    except ABRUPT as error:
        return rejected_promise(realm, thrown_value(realm, error))
    return import_request(realm, request, script.referrer_name)


def import_request(realm: Realm, request: ModuleRequest, referrer_name: str) -> JSPromise:
    """A promise of the module's namespace."""
    promise = new_promise(realm)
    # Not at once: the caller may be a module of the very graph that is to run.
    realm.agent.jobs.append((_DynamicImport(promise, referrer_name).start, request))
    return promise


class _DynamicImport(AsyncLink):
    """https://tc39.es/ecma262/#sec-ContinueDynamicImport"""

    def __init__(self, promise: JSPromise, referrer_name: str) -> None:
        self.promise = promise
        self.referrer_name = referrer_name

    def next_link(self) -> object:
        return self.promise

    def start(self, request: ModuleRequest) -> None:
        realm = self.promise.realm
        loader = module_loader(realm)
        try:
            self.module = loader.load(realm, request, self.referrer_name)
            loader.load_and_link(self.module)
            self.module.evaluate().subscribe(self)
        except ABRUPT as error:
            self.promise.reject(thrown_value(realm, error))

    def on_fulfilled(self, _: Value) -> None:
        self.promise.resolve(self.module.namespace())

    def on_rejected(self, reason: Value) -> None:
        self.promise.reject(reason)


def _read_attributes(options: Value) -> tuple[tuple[str, str], ...]:
    if options is undefined:
        return ()
    if not isinstance(options, JSObject):
        raise type_error("The second argument of import() must be an object")
    given = options.get("with")
    if given is undefined:
        return ()
    if not isinstance(given, JSObject):
        raise type_error("The 'with' option must be an object")
    entries = [
        (str(key), given.get(key))
        for key in given.own_keys()
        if not isinstance(key, Symbol) and is_enumerable(given, key)
    ]
    if not all(isinstance(value, str | ConsString) for _, value in entries):
        raise type_error("Import attribute value must be a string")
    for key, _ in entries:
        if key != "type":
            raise type_error(unsupported_attribute(key))
    return tuple((key, to_string(value)) for key, value in entries)


def import_meta(realm: Realm, script: Script) -> JSObject:
    """https://tc39.es/ecma262/#sec-meta-properties-runtime-semantics-evaluation"""
    module: Module | None = script.module
    assert module is not None
    if module.meta is None:
        meta = realm.object_create(None)
        for name, value in module_loader(realm).import_meta_properties(realm, module.name).items():
            meta.create_data_property(string_key(name), value)
        module.meta = meta
    return module.meta

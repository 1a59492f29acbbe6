"""https://html.spec.whatwg.org/multipage/structured-data.html#dom-structuredclone"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from shapeling.builtins.data_view import JSDataView
from shapeling.builtins.date import JSDate, create_date
from shapeling.builtins.map import JSMap
from shapeling.builtins.ordered_table import table_key
from shapeling.builtins.regexp import JSRegExp, regexp_state
from shapeling.builtins.set import JSSet
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import ConsString, Oddball, Symbol, Value, string_key, undefined
from shapeling.runtime.errors.error_objects import JSErrorObject, record_stack
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.errors.messages import constructor_name, describe
from shapeling.runtime.exotics.array_buffers import (
    BackingStore,
    JSArrayBuffer,
    JSArrayBufferView,
    allocate_bytes,
    create_array_buffer,
)
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.typed_arrays import JSTypedArray, typed_array_class
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper, wrap_primitive
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.iteration import iterable_to_list
from shapeling.runtime.operations.objects import call, construct, get_v

from ..errors import coded_error, missing_arguments
from .clone_hooks import CloneHooks
from .dom_exception import JSDOMException, create_dom_exception, dom_exception

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_ERROR_NAMES: Final = (
    "EvalError",
    "RangeError",
    "ReferenceError",
    "SyntaxError",
    "TypeError",
    "URIError",
)

functions = Intrinsic("Cloning")


@functions.method("structuredClone", length=1)
def structured_clone(
    callee: Builtin, this: Value, value: Value | None = None, options: Value = undefined, *_: Value
) -> Value:
    realm = callee.realm
    if value is None:
        raise missing_arguments(realm, "value")
    return Cloner(realm).clone_with_transfer(value, _transfer_list(realm, options))[0]


def _transfer_list(realm: Realm, options: Value) -> Sequence[Value]:
    if isinstance(options, Oddball):
        return ()
    if not isinstance(options, JSObject):
        raise _bad_options(realm, "Options cannot be converted to a dictionary")
    listed = options.get("transfer")
    if listed is undefined:
        return ()
    if not isinstance(listed, JSObject):
        raise _bad_options(realm, "transfer in Options can not be converted to sequence.")
    return iterable_to_list(realm, listed)


def _bad_options(realm: Realm, problem: str) -> Throw:
    message = f"Failed to execute 'structuredClone': {problem}"
    return coded_error(realm, "TypeError", "ERR_INVALID_ARG_TYPE", message)


def _refusal(realm: Realm, message: str) -> Throw:
    return dom_exception(realm, "DataCloneError", message)


class Cloner:
    def __init__(self, realm: Realm) -> None:
        self._realm = realm
        self._hooks = CloneHooks.of(realm)
        self._copies: dict[JSObject, JSObject] = {}

    def clone_with_transfer(self, value: Value, listed: Sequence[Value]) -> list[Value]:
        """The clone, and then what each listed object has become."""
        transferred = [self._prepare_transfer(item) for item in listed]
        copy = self.clone(value)
        for item in transferred:  # Again, since a getter may have changed one.
            self._check_transfer(item)
        for item in transferred:
            if isinstance(item, JSArrayBuffer):
                self._move_memory(item)
            else:
                self._check_transfer(item)  # It may be a part of one that has just moved.
                self._transfer_step("move", item, self._copies[item])
        return [copy, *(self._copies[item] for item in transferred)]

    def _prepare_transfer(self, item: Value) -> JSObject:
        """Make what it will become, for the clone to refer to."""
        realm = self._realm
        prototype = self._hooks.class_of(item) if isinstance(item, JSObject) else None
        copy: JSObject
        if isinstance(item, JSArrayBuffer) and not item.store.shared:
            name, store = "ArrayBuffer", item.store
            copy = create_array_buffer(realm, BackingStore(store.bytes, store.max_byte_length))
        elif isinstance(item, JSObject) and prototype in self._hooks.movers:
            name, copy = constructor_name(item), realm.object_create(prototype)
        else:
            raise _refusal(realm, "Found invalid object in transferList")
        if item in self._copies:
            raise _refusal(realm, f"Transfer list contains duplicate {name}")
        self._check_transfer(item)
        self._copies[item] = copy
        return item

    def _check_transfer(self, item: JSObject) -> None:
        if not isinstance(item, JSArrayBuffer):
            if isinstance(problem := self._transfer_step("refusal", item), str | ConsString):
                raise _refusal(self._realm, to_string(problem))
        elif item.store.detached:
            raise _refusal(self._realm, "An ArrayBuffer is detached and could not be transferred.")
        elif not item.store.is_detachable:
            raise _refusal(self._realm, "Cannot transfer object of unsupported type.")

    def _transfer_step(self, name: str, item: JSObject, *others: Value) -> Value:
        prototype = self._hooks.class_of(item)
        if prototype not in self._hooks.movers:  # A getter has changed its prototype.
            raise self._cannot_clone(item)
        steps = call(self._hooks.movers[prototype], undefined)
        return call(get_v(self._realm, steps, name), undefined, item, *others)

    def _move_memory(self, buffer: JSArrayBuffer) -> None:
        """The copy has had the same memory all along, unless a getter has resized the buffer."""
        copy, store = self._copies[buffer], buffer.store
        assert isinstance(copy, JSArrayBuffer)
        if (memory := store.bytes) is not copy.store.bytes:
            copy.store.resize(len(memory))
            copy.store.bytes[:] = memory
        store.detach()

    def clone(self, value: Value) -> Value:
        if isinstance(value, Symbol):
            raise self._cannot_clone(value)
        if not isinstance(value, JSObject):
            return value
        copy = self._copies.get(value)
        if copy is None:
            if self._hooks.refused and value in self._hooks.refused:
                raise _refusal(self._realm, "Cannot clone object of unsupported type.")
            if (prototype := self._hooks.class_of(value)) is not None:
                copy = self._copies[value] = self._copy_by_hook(value, prototype)
            else:
                copy = self._copies[value] = self._create(value)
                self._fill(copy, value)
        return copy

    def _copy_by_hook(self, value: JSObject, prototype: JSObject) -> JSObject:
        if prototype not in self._hooks.copiers:
            problem = "Object that needs transfer was found in message but not listed in"
            raise _refusal(self._realm, f"{problem} transferList")
        copy = call(self._hooks.copiers[prototype], undefined, value)
        if not isinstance(copy, JSObject):
            raise _refusal(self._realm, "Cannot clone object of unsupported type.")
        return copy

    def _cannot_clone(self, value: Value) -> Throw:
        return _refusal(self._realm, f"{describe(value)} could not be cloned.")

    def _create(self, value: JSObject) -> JSObject:
        """A copy without what may lead back to the value."""
        realm = self._realm
        if value.map.instance_type is JSObject:
            return realm.create_table()
        if isinstance(value, JSArray):
            array = realm.create_array([])
            array.length = value.length
            return array
        if isinstance(value, JSDate):
            return create_date(realm, value.time)
        if isinstance(value, JSRegExp):
            return regexp_state(realm).create(value.program)
        if isinstance(value, JSMap | JSSet):
            return construct(realm.intrinsics["Map" if isinstance(value, JSMap) else "Set"])
        if isinstance(value, JSPrimitiveWrapper) and not isinstance(value.value, Symbol):
            return wrap_primitive(value.value, realm.prototype_of_primitive(value.value))
        if isinstance(value, JSArrayBuffer):
            return create_array_buffer(realm, self._copy_store(value.store))
        if isinstance(value, JSArrayBufferView):
            return self._copy_view(value)
        if isinstance(value, JSErrorObject):
            return self._copy_error(value)
        if value.is_wasm:
            from shapeling.builtins.webassembly.module import clone_module

            if module := clone_module(realm, value):
                return module
        raise self._cannot_clone(value)

    def _fill(self, copy: JSObject, value: JSObject) -> None:
        if isinstance(value, JSMap) and isinstance(copy, JSMap):
            for key, item in value.entries():
                copy.put(table_key(self.clone(key)), self.clone(item))
        elif isinstance(value, JSSet) and isinstance(copy, JSSet):
            for item in value.values():
                copy.put(table_key(self.clone(item)), None)
        elif isinstance(value, JSErrorObject):
            cause = value.get_own_property("cause")
            if cause is not None and cause.value is not None:
                copy.add_property("cause", self.clone(cause.value), DONT_ENUM)
        elif isinstance(copy, JSArray) or copy.map.instance_type is JSObject:
            for name in enumerable_own_keys(value):
                key = string_key(name)
                if value.has_own_property(key):  # A getter may have deleted it.
                    copy.create_data_property(key, self.clone(value.get(key)))

    def _copy_store(self, store: BackingStore) -> BackingStore:
        if store.shared:
            return store
        if store.detached:
            raise _refusal(self._realm, "An ArrayBuffer is detached and could not be cloned.")
        memory = allocate_bytes(len(store.bytes))
        memory[:] = store.bytes
        return BackingStore(memory, store.max_byte_length)

    def _copy_view(self, view: JSArrayBufferView) -> JSArrayBufferView:
        realm = self._realm
        buffer = self.clone(view.get_buffer() if isinstance(view, JSTypedArray) else view.buffer)
        assert isinstance(buffer, JSArrayBuffer)
        if view.out_of_bounds:
            raise self._cannot_clone(view)
        copy: JSArrayBufferView
        if isinstance(view, JSTypedArray):
            copy = typed_array_class(realm, view.kind)()
            copy.kind = view.kind
        else:
            copy = allocate(JSDataView, realm.intrinsics["DataView.prototype"])
        copy.attach(buffer, view.byte_offset, view.fixed_byte_length)
        return copy

    def _copy_error(self, error: JSErrorObject) -> JSErrorObject:
        realm = self._realm
        copy: JSErrorObject
        if isinstance(error, JSDOMException):
            copy = create_dom_exception(realm, error.name, error.message)
        else:
            name = to_string(error.get("name"))
            prototype = realm.intrinsics[f"{name if name in _ERROR_NAMES else 'Error'}.prototype"]
            copy = allocate(JSErrorObject, prototype, 1)
            record_stack(realm, copy)
            message = error.get_own_property("message")
            if message is not None and message.value is not None:
                copy.add_property("message", to_string(message.value), DONT_ENUM)
        stack = error.get("stack")
        copy.stack = stack if isinstance(stack, str | ConsString) else undefined
        return copy

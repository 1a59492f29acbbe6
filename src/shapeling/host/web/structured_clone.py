"""https://html.spec.whatwg.org/multipage/structured-data.html#dom-structuredclone"""

from __future__ import annotations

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
from shapeling.runtime.errors.messages import describe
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
from shapeling.runtime.operations.objects import construct

from ..errors import invalid_argument, missing_arguments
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
    transferred = _transfer_list(realm, options)
    copy = _Cloner(realm).clone(value)
    for buffer in transferred:
        buffer.store.detach()
    return copy


def _transfer_list(realm: Realm, options: Value) -> set[JSArrayBuffer]:
    if isinstance(options, Oddball):
        return set()
    if not isinstance(options, JSObject):
        raise invalid_argument(realm, "options", "of type object", options)
    listed = options.get("transfer")
    buffers = set()
    for item in () if listed is undefined else iterable_to_list(realm, listed):
        if not isinstance(item, JSArrayBuffer) or item.store.shared:
            raise _refusal(realm, "Found invalid object in transferList")
        if item in buffers:
            raise _refusal(realm, "Transfer list contains duplicate ArrayBuffer")
        if item.store.detached:
            raise _refusal(realm, "An ArrayBuffer is detached and could not be transferred.")
        buffers.add(item)
    return buffers


def _refusal(realm: Realm, message: str) -> Throw:
    return dom_exception(realm, "DataCloneError", message)


class _Cloner:
    def __init__(self, realm: Realm) -> None:
        self._realm = realm
        self._copies: dict[JSObject, JSObject] = {}

    def clone(self, value: Value) -> Value:
        if isinstance(value, Symbol):
            raise self._cannot_clone(value)
        if not isinstance(value, JSObject):
            return value
        copy = self._copies.get(value)
        if copy is None:
            copy = self._copies[value] = self._create(value)
            self._fill(copy, value)
        return copy

    def _cannot_clone(self, value: Value) -> Throw:
        return _refusal(self._realm, f"{describe(value)} could not be cloned.")

    def _create(self, value: JSObject) -> JSObject:
        """A copy without what may lead back to the value."""
        realm = self._realm
        if value.map.instance_type is JSObject:
            return realm.create_object()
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

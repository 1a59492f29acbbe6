"""Which handle an object gets: the one of the Python kind that it can pass for without loss."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Name, PrivateName, Value
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.error_objects import JSErrorObject
from shapeling.runtime.errors.messages import get_data_property
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.runtime.operations.iteration import NativeIterator

from . import arrays, functions, iteration, objects, promises
from .base import Handle

if TYPE_CHECKING:
    from ..bridge import Bridge

__stops__ = "anywhere"


def create_handle(bridge: Bridge, target: JSObject, receiver: Value) -> Handle:
    """No script code runs."""
    if target.map.is_plain and target.map.count and target.map.instance_type is JSObject:
        return objects.JSObject(bridge, target)
    if isinstance(target, JSCallable):
        if target.is_wasm:
            from .webassembly import WasmFunction

            return WasmFunction(bridge, target)
        lists_names = target.exotic or _lists_a_name(target)
        kind = functions.JSFunctionMapping if lists_names else functions.JSFunction
        return kind(bridge, target, receiver)
    if isinstance(target, JSPromise):
        return promises.JSPromise(bridge, target, bridge.unhandled.claim(target))
    return handle_class(target)(bridge, target)


def handle_class(target: JSObject) -> type[Handle]:
    """For what is neither a function nor a promise."""
    if target.map.instance_type is JSObject:
        return Handle if _hides_its_state(target) else objects.JSObject
    if isinstance(target, JSArray):
        return arrays.JSArray
    if isinstance(target, JSErrorObject):
        return objects.JSObject
    if isinstance(target, NativeIterator):
        return iteration.JSIterator
    if isinstance(target, JSProxy):
        return _class_for_proxy(target)
    if target.is_wasm:
        from .webassembly import class_for

        return class_for(target)
    return _rare_class(target)


def _hides_its_state(target: JSObject) -> bool:
    """Whether it lists no property, though it has private fields or a `toJSON`."""
    if target.elements or _lists_a_name(target):
        return False
    has_private_fields = any(isinstance(key, PrivateName) for key, _ in _named(target))
    return has_private_fields or isinstance(get_data_property(target, "toJSON"), JSCallable)


def _lists_a_name(target: JSObject) -> bool:
    """Listing them would take longer, and fill the enum cache, which `inspect` shows."""
    for key, found in _named(target):
        if type(key) is str and not found.attributes & DONT_ENUM:
            return True
    return False


def _named(target: JSObject) -> Iterable[tuple[Name, Any]]:
    map = target.map
    return (
        target.properties.items()
        if map.is_dictionary
        else islice(map.descriptors.items(), map.count)
    )


def _class_for_proxy(proxy: JSProxy) -> type[Handle]:
    """A proxy has its target's properties, but not its internal slots."""
    target: JSObject | None = proxy
    while isinstance(target, JSProxy):
        target = target.target
    if target is None:  # It is revoked, and whatever is asked of it throws.
        return objects.JSObject
    kind = handle_class(target)
    return kind if kind in (objects.JSObject, arrays.JSArray) else Handle


def _rare_class(target: JSObject) -> type[Handle]:
    """Most programs never need these types' modules."""
    from shapeling.builtins.map import JSMap
    from shapeling.builtins.set import JSSet
    from shapeling.runtime.exotics.arguments import JSArguments
    from shapeling.runtime.exotics.array_buffers import JSArrayBuffer, JSArrayBufferView
    from shapeling.runtime.exotics.typed_arrays import JSTypedArray
    from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper

    from . import collections

    kinds: dict[type, type[Handle]] = {
        JSMap: collections.JSMap,
        JSSet: collections.JSSet,
        JSArguments: arrays.JSArray,
        JSTypedArray: arrays.JSTypedArray,
        JSArrayBuffer: arrays.JSBuffer,
        JSArrayBufferView: arrays.JSBuffer,
        JSPrimitiveWrapper: Handle,
    }
    # What else is exotic, such as a module's namespace, is so in how it has its properties.
    other = objects.JSObject if target.exotic else Handle
    return next((kinds[each] for each in type(target).__mro__ if each in kinds), other)

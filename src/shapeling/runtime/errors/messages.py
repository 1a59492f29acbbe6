"""V8's wording for the errors that recur, and how it shows a value without running any code."""

from __future__ import annotations

from typing import Any

from shapeling.numeric.printing import bigint_to_string, number_to_string
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import READ_ONLY, AccessorPair, Property
from shapeling.objects.values import (
    BigInt,
    ConsString,
    Key,
    Oddball,
    Symbol,
    Value,
    null,
    undefined,
)

from ..functions.function_objects import function_text
from .exceptions import PendingError, range_error, type_error

__stops__ = "anywhere"


def _find(holder: JSObject | None, key: Key) -> tuple[JSObject, Property] | None:
    while holder is not None:
        found = holder.find_own(key)
        if found is not None:
            return holder, found
        holder = holder.map.prototype
    return None


def get_data_property(holder: JSObject, key: Key) -> Value:
    """Like [[Get]], but getters and proxy traps count as undefined."""
    found = _find(holder, key)
    if found is None or isinstance(found[1].value, AccessorPair):
        return undefined
    return found[1].read(found[0], holder)


def constructor_name(holder: JSObject) -> str:
    constructor = get_data_property(holder, "constructor")
    for name in (
        get_data_property(constructor, "name") if isinstance(constructor, JSObject) else "",
        get_data_property(holder, symbols.to_string_tag),
    ):
        if name and isinstance(name, str):
            return name
    return "Object"


def describe(value: Value) -> str:
    """V8's NoSideEffectsToString. It takes a key as well."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return number_to_string(value)
    if isinstance(value, ConsString):
        return value.flatten()
    if isinstance(value, BigInt):
        return bigint_to_string(value.value)
    if isinstance(value, Symbol | Oddball):
        return repr(value)
    if isinstance(value, JSCallable):
        return function_text(value)
    name = constructor_name(value)
    return "[object Array]" if name == "Array" else f"#<{name}>"


def type_of(value: Value) -> str:
    """https://tc39.es/ecma262/#sec-typeof-operator"""
    name = _TYPE_NAMES.get(type(value))
    if name is not None:
        return name
    if value is undefined:
        return "undefined"
    return "function" if isinstance(value, JSCallable) else "object"


_TYPE_NAMES: dict[type, str] = {
    str: "string",
    ConsString: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    Symbol: "symbol",
    BigInt: "bigint",
}


def quote(value: Value) -> str:
    """A value as V8 shows it when it has no source text to show instead."""
    return f'"{describe(value)}"' if isinstance(value, str | ConsString) else describe(value)


def not_a_function(value: Value) -> PendingError:
    return type_error(f"{describe(value)} is not a function")


def not_a_constructor(value: Value) -> PendingError:
    return type_error(f"{quote(value)} is not a constructor")


def not_iterable(value: Value, position: int | None = None) -> PendingError:
    """Compiled code gives the `position` of what iterates, so that the iterable can be named."""
    if position is not None:
        from .culprits import bad_iterable

        return bad_iterable(value, position)
    shown = type_of(value)
    if value is not undefined and not isinstance(value, JSObject):
        shown += f" {describe(value)}"
    return type_error(f"{shown} is not iterable (cannot read property Symbol(Symbol.iterator))")


def incompatible_receiver(method: str, receiver: Value) -> PendingError:
    return type_error(f"Method {method} called on incompatible receiver {describe(receiver)}")


def requires_new(name: str) -> PendingError:
    return type_error(f"Constructor {name} requires 'new'")


def called_on_nullish(method: str) -> PendingError:
    return type_error(f"{method} called on null or undefined")


def called_on_non_object(method: str) -> PendingError:
    return type_error(f"{method} called on non-object")


def cannot_apply(value: Value) -> PendingError:
    kind = "null" if value is null else type_of(value)
    article = "" if value is null else "an " if kind == "object" else "a "
    return type_error(
        f"Function.prototype.apply was called on {describe(value)}, "
        f"which is {article}{kind} and not a function"
    )


def _past_proxies(holder: Any, trap: str) -> JSObject:
    """The object that really performs an operation, which proxies without the trap hand on."""
    while getattr(holder, "handler", None) and not get_data_property(holder.handler, trap):
        holder = holder.target
    return holder  # type: ignore[no-any-return]


def operation_refused(holder: JSObject, trap: str, key: Key | None = None) -> PendingError | None:
    """The error for an internal method that gave false, if a proxy's trap is the reason."""
    if not hasattr(_past_proxies(holder, trap), "handler"):
        return None
    suffix = "" if key is None else f" for property '{describe(key)}'"
    return type_error(f"'{trap}' on proxy: trap returned falsish{suffix}")


def invalid_array_length() -> PendingError:
    return range_error("Invalid array length")


def invalid_string_length() -> PendingError:
    return range_error("Invalid string length")


def cannot_read(base: Value, key: Value) -> PendingError:
    return type_error(f"Cannot read properties of {base!r} (reading '{describe(key)}')")


def cannot_set(base: Value, key: Value) -> PendingError:
    return type_error(f"Cannot set properties of {base!r} (setting '{describe(key)}')")


def cannot_destructure(value: Value, position: int) -> PendingError:
    from .culprits import bad_object_pattern

    return bad_object_pattern(value, position)


def cannot_delete(holder: JSObject, key: Key) -> PendingError:
    return operation_refused(holder, "deleteProperty", key) or type_error(
        f"Cannot delete property '{describe(key)}' of {describe(holder)}"
    )


def cannot_define(holder: JSObject, key: Key) -> PendingError:
    if refusal := operation_refused(holder, "defineProperty", key):
        return refusal
    if holder.exotic or holder.map.extensible or holder.find_own(key) is not None:
        return type_error(f"Cannot redefine property: {describe(key)}")
    return type_error(f"Cannot define property {describe(key)}, object is not extensible")


def store_refused(holder: JSObject, key: Key, receiver: Value) -> PendingError:
    """Why [[Set]] gave false."""
    if refusal := operation_refused(holder, "set", key):
        return refusal
    name, target = describe(key), describe(receiver)
    found = _find(_past_proxies(holder, "set"), key)
    if found is not None and isinstance(found[1].value, AccessorPair):
        return type_error(f"Cannot set property {name} of {target} which has only a getter")
    if found is not None and found[1].attributes & READ_ONLY:
        return type_error(
            f"Cannot assign to read only property '{name}' of {type_of(receiver)} '{target}'"
        )
    if not isinstance(receiver, JSObject):
        return type_error(f"Cannot create property '{name}' on {type_of(receiver)} '{target}'")
    if not receiver.map.extensible:
        return type_error(f"Cannot add property {name}, object is not extensible")
    return type_error(f"Cannot assign to property '{name}' of {target}")

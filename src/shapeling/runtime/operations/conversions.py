"""https://tc39.es/ecma262/#sec-type-conversion"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from shapeling.numeric.parsing import string_to_bigint, string_to_number
from shapeling.numeric.printing import number_to_string
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import (
    INFINITY,
    MAX_ARRAY_INDEX,
    MAX_SAFE_INTEGER,
    NAN,
    BigInt,
    ConsString,
    Key,
    Number,
    Oddball,
    Primitive,
    String,
    Symbol,
    Value,
    string_key,
    undefined,
)

from ..errors.exceptions import range_error, syntax_error, type_error
from ..errors.messages import describe, not_a_function
from ..exotics.wrappers import JSStringWrapper, wrap_primitive

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

Hint = Literal["default", "number", "string"]


def to_primitive(value: Value, hint: Hint = "default") -> Primitive:
    if not isinstance(value, JSObject):
        return value
    if isinstance(value, JSStringWrapper) and hint != "string":
        if value.map.heap.protectors.string_wrapper_to_primitive:
            return value.value
    exotic = value.get(symbols.to_primitive)
    if isinstance(exotic, Oddball):
        return ordinary_to_primitive(value, hint)
    if not isinstance(exotic, JSCallable):
        raise not_a_function(exotic)
    result = exotic.call(exotic, value, hint)
    if isinstance(result, JSObject):
        raise type_error("Cannot convert object to primitive value")
    return result


def ordinary_to_primitive(value: JSObject, hint: Hint) -> Primitive:
    for name in ("toString", "valueOf") if hint == "string" else ("valueOf", "toString"):
        method = value.get(name)
        if isinstance(method, JSCallable):
            result = method.call(method, value)
            if not isinstance(result, JSObject):
                return result
    raise type_error("Cannot convert object to primitive value")


def to_boolean(value: Value) -> bool:
    return bool(value) and value == value


def to_number(value: Value) -> Number:
    if type(value) is int or type(value) is float:
        return value
    if type(value) is str:
        return string_to_number(value)
    if isinstance(value, Oddball):
        return NAN if value is undefined else 0
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, ConsString):
        return string_to_number(value.flatten())
    if isinstance(value, JSObject):
        return to_number(to_primitive(value, "number"))
    raise type_error(f"Cannot convert a {type(value).__name__} value to a number")


def to_numeric(value: Value) -> Number | BigInt:
    if type(value) is int or type(value) is float:
        return value
    primitive = to_primitive(value, "number")
    return primitive if isinstance(primitive, BigInt) else to_number(primitive)


def to_integer_or_infinity(value: Value) -> int | float:
    """An `int`, which may be beyond the safe range, or one of the two infinities."""
    if type(value) is int:
        return value
    number = to_number(value)
    if number != number:
        return 0
    return number if number in (INFINITY, -INFINITY) else int(number)


def clamp_integer(value: Value, low: int, high: int) -> int:
    """ToIntegerOrInfinity, brought into [low, high]."""
    integer = value if type(value) is int else to_integer_or_infinity(value)
    return low if integer < low else high if integer > high else integer  # type: ignore[return-value]


def relative_index(value: Value, length: int, default: int = 0) -> int:
    """An index into [0, length] as `slice` takes it: a negative one counts from the end."""
    if value is undefined:
        return default
    index = clamp_integer(value, -length, length)
    return index + length if index < 0 else index


def to_uint32(value: Value) -> int:
    number = value if type(value) is int or type(value) is float else to_number(value)
    if -INFINITY < number < INFINITY:
        return int(number) & 0xFFFFFFFF
    return 0


def to_int32(value: Value) -> int:
    return (to_uint32(value) ^ 0x80000000) - 0x80000000


def to_length(value: Value) -> int:
    return clamp_integer(value, 0, MAX_SAFE_INTEGER)


def to_index(value: Value, message: str = "Invalid index") -> int:
    index = clamp_integer(value, -1, MAX_SAFE_INTEGER + 1)
    if not 0 <= index <= MAX_SAFE_INTEGER:
        raise range_error(message)
    return index


def to_bigint(value: Value) -> int:
    primitive = to_primitive(value, "number")
    if isinstance(primitive, BigInt):
        return primitive.value
    if isinstance(primitive, bool):
        return int(primitive)
    message = f"Cannot convert {describe(primitive)} to a BigInt"
    if not isinstance(primitive, str | ConsString):
        raise type_error(message)
    integer = string_to_bigint(to_string(primitive))
    if integer is None:
        raise syntax_error(message)
    return integer


def to_string(value: Value) -> str:
    """Always a flat string."""
    if type(value) is str:
        return value
    if type(value) is int:
        return str(value)
    if type(value) is ConsString:
        return value.flat or value.flatten()
    if type(value) is float:
        return number_to_string(value)
    if isinstance(value, JSObject):
        return to_string(to_primitive(value, "string"))
    if isinstance(value, Symbol):
        raise type_error("Cannot convert a Symbol value to a string")
    return describe(value)


def to_lazy_string(value: Value) -> String:
    """ToString, which leaves a rope or a slice as it is."""
    if type(value) is str or type(value) is ConsString:
        return value
    if type(value) is int:
        return str(value)
    if isinstance(value, JSObject):
        return to_lazy_string(to_primitive(value, "string"))
    return to_string(value)


def to_property_key(value: Value) -> Key:
    if type(value) is str:
        return string_key(value) if value < ":" else value
    if type(value) is int and 0 <= value <= MAX_ARRAY_INDEX:
        return value
    key = to_primitive(value, "string")
    return key if isinstance(key, Symbol) else string_key(to_string(key))


def to_object(realm: Realm, value: Value) -> JSObject:
    if isinstance(value, JSObject):
        return value
    if isinstance(value, Oddball):
        raise type_error("Cannot convert undefined or null to object")
    return wrap_primitive(value, realm.prototype_of_primitive(value))

"""The general path of every operator: right for any values, and what fast paths fall back on."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.quota import LARGE, SIZABLE, counted
from shapeling.numeric import bigints
from shapeling.numeric.parsing import string_to_bigint
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import (
    INFINITY,
    MAX_SAFE_INTEGER,
    MAX_STRING_LENGTH,
    NAN,
    BigInt,
    ConsString,
    Number,
    Oddball,
    String,
    Symbol,
    Value,
)

from ..errors.exceptions import PendingError, range_error, type_error
from ..errors.messages import describe, invalid_string_length
from ..functions.function_objects import JSBoundFunction
from .conversions import (
    to_boolean,
    to_int32,
    to_lazy_string,
    to_number,
    to_numeric,
    to_primitive,
    to_property_key,
    to_string,
    to_uint32,
)
from .long_strings import require_string_length, substring
from .objects import get_method

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

MAX_BIGINT_BITS: Final = 2**30
_MIN_SHARED_LENGTH: Final = 4096


def concat(a: String, b: String) -> String:
    left = len(a) if type(a) is str else a.length  # type: ignore[union-attr]
    right = len(b) if type(b) is str else b.length  # type: ignore[union-attr]
    if (length := left + right) < ConsString.MIN_LENGTH:
        return a + b  # type: ignore[operator]
    if length > MAX_STRING_LENGTH:
        raise invalid_string_length()
    return ConsString(a, b, length) if left and right else a if left else b


def concat_all(pieces: Sequence[String]) -> String:
    """The long pieces become parts of a rope, and those between them are joined."""
    if sum(map(len, pieces)) < ConsString.MIN_LENGTH:
        return "".join(pieces)  # type: ignore[arg-type]
    result: String = ""
    short: list[str] = []
    for piece in pieces:
        if type(piece) is str and len(piece) < _MIN_SHARED_LENGTH:
            short.append(piece)
        else:
            result = concat(concat(result, join_strings(short)) if short else result, piece)
            short = []
    return concat(result, join_strings(short)) if short else result


def join_strings(pieces: Sequence[str]) -> str:
    if (length := sum(map(len, pieces))) > SIZABLE:
        require_string_length(length, pieces)
    return "".join(pieces)


def _exact(result: Any) -> Number:
    """An `int` that has left the safe range is rounded, as the sum of two doubles would be."""
    return result if -MAX_SAFE_INTEGER <= result <= MAX_SAFE_INTEGER else float(result)


def _new_bigint(value: int) -> BigInt:
    return BigInt(value if value.bit_length() <= 8 * LARGE else counted(value))


def _arithmetic(
    on_numbers: Callable[[Any, Any], Number], on_bigints: Callable[[int, int], int]
) -> Callable[[Value, Value], Value]:
    def operator(a: Value, b: Value) -> Value:
        if type(a) is int and type(b) is int:
            return on_numbers(a, b)
        if type(a) is BigInt and type(b) is BigInt:
            return _new_bigint(on_bigints(a.value, b.value))
        x = a if type(a) is int or type(a) is float else to_numeric(a)
        y = b if type(b) is int or type(b) is float else to_numeric(b)
        if type(x) is not BigInt and type(y) is not BigInt:
            return on_numbers(x, y)
        if type(x) is not BigInt or type(y) is not BigInt:
            raise type_error("Cannot mix BigInt and other types, use explicit conversions")
        return _new_bigint(on_bigints(x.value, y.value))

    return operator


def _bitwise(
    on_integers: Callable[[int, int], int], on_bigints: Callable[[int, int], int]
) -> Callable[[Value, Value], Value]:
    """`on_integers` minds only the low 32 bits of its operands, however wide they are."""
    general = _arithmetic(lambda x, y: on_integers(to_uint32(x), to_uint32(y)), on_bigints)

    def operator(a: Value, b: Value) -> Value:
        return on_integers(a, b) if type(a) is int and type(b) is int else general(a, b)

    return operator


def _require_bits(bits: float) -> None:
    if bits > MAX_BIGINT_BITS:
        raise range_error("Maximum BigInt size exceeded")
    bigints.reserve_bits(bits)


def _multiply_numbers(x: Number, y: Number) -> Number:
    return _exact(x * y) or (float(x) * y if x < 0 or y < 0 else x * y)


def _multiply_bigints(x: int, y: int) -> int:
    if (bits := x.bit_length() + y.bit_length()) < LARGE:
        return x * y
    _require_bits(bits)
    return bigints.multiply(x, y)


def _divide_numbers(x: Number, y: Number) -> Number:
    if y:
        return x / y
    return math.copysign(INFINITY, y) * x


def _divide_magnitudes(x: int, y: int) -> tuple[int, int]:
    if not y:
        raise range_error("Division by zero")
    return divmod(abs(x), abs(y)) if x.bit_length() < LARGE else bigints.divide(abs(x), abs(y))


def _divide_bigints(x: int, y: int) -> int:
    quotient = _divide_magnitudes(x, y)[0]
    return quotient if (x < 0) == (y < 0) else -quotient


def _remainder_bigints(x: int, y: int) -> int:
    rest = _divide_magnitudes(x, y)[1]
    return -rest if x < 0 else rest


def _remainder_numbers(x: Number, y: Number) -> Number:
    if not y or x in (INFINITY, -INFINITY):
        return NAN
    if type(x) is int and type(y) is int:
        return x % abs(y) if x >= 0 else -(-x % abs(y)) or -0.0
    return math.fmod(x, y)


def exponentiate_numbers(x: Number, y: Number) -> Number:
    """https://tc39.es/ecma262/#sec-numeric-types-number-exponentiate"""
    if y != y or (x in (1, -1) and y in (INFINITY, -INFINITY)):
        return NAN
    if type(x) is int and type(y) is int and 0 <= y * x.bit_length() <= 106 and y >= 0:
        return _exact(x**y)
    try:
        return math.pow(x, y)
    except (OverflowError, ValueError):
        if x < 0 and y % 1:
            return NAN
        return math.copysign(INFINITY, x) if y % 2 == 1 else INFINITY


def _exponentiate_bigints(x: int, y: int) -> int:
    if y < 0:
        raise range_error("Exponent must be non-negative")
    if x.bit_length() > 1:
        _require_bits(math.log2(abs(x)) * min(y, MAX_BIGINT_BITS) + 1)
    return bigints.power(x, y)


def _shift_bigint(x: int, count: int) -> int:
    if count < 0 or not x:
        return x >> min(abs(count), MAX_BIGINT_BITS)
    _require_bits(x.bit_length() + count)
    return x << count


def _no_unsigned_shift(x: int, y: int) -> int:
    raise type_error("BigInts have no unsigned right shift, use >> instead")


_add_numerics = _arithmetic(lambda x, y: _exact(x + y), int.__add__)
subtract = _arithmetic(lambda x, y: _exact(x - y), int.__sub__)
multiply = _arithmetic(_multiply_numbers, _multiply_bigints)
divide = _arithmetic(_divide_numbers, _divide_bigints)
remainder = _arithmetic(_remainder_numbers, _remainder_bigints)
exponentiate = _arithmetic(exponentiate_numbers, _exponentiate_bigints)
bitwise_and = _bitwise(lambda x, y: ((x & y) + 2**31 & 0xFFFFFFFF) - 2**31, int.__and__)
bitwise_or = _bitwise(lambda x, y: ((x | y) + 2**31 & 0xFFFFFFFF) - 2**31, int.__or__)
bitwise_xor = _bitwise(lambda x, y: ((x ^ y) + 2**31 & 0xFFFFFFFF) - 2**31, int.__xor__)
shift_left = _bitwise(lambda x, y: ((x << (y & 31)) + 2**31 & 0xFFFFFFFF) - 2**31, _shift_bigint)
shift_right = _bitwise(
    lambda x, y: (x + 2**31 & 0xFFFFFFFF) - 2**31 >> (y & 31), lambda x, y: _shift_bigint(x, -y)
)
shift_right_unsigned = _bitwise(lambda x, y: (x & 0xFFFFFFFF) >> (y & 31), _no_unsigned_shift)


def add(a: Value, b: Value) -> Value:
    if type(a) is str:
        if type(b) is int:
            b = str(b)
        if type(b) is str:
            return a + b if len(a) + len(b) < ConsString.MIN_LENGTH else concat(a, b)
    elif type(b) is str:
        if type(a) is ConsString:
            return concat(a, b)
        if type(a) is int:
            return concat(str(a), b)
    x = to_primitive(a) if isinstance(a, JSObject) else a
    y = to_primitive(b) if isinstance(b, JSObject) else b
    if type(x) is str or type(x) is ConsString:
        return concat(x, to_lazy_string(y))
    if type(y) is str or type(y) is ConsString:
        return concat(to_string(x), y)
    return _add_numerics(x, y)


# A unary operator takes a second operand, which it ignores, so that one kind of site serves all.


def unary_plus(value: Value, _: Value = 0) -> Value:
    return to_number(value)


def unary_numeric(value: Value, _: Value = 0) -> Value:
    """What a postfix `++` or `--` gives."""
    return to_numeric(value)


def negate(value: Value, _: Value = 0) -> Value:
    number = to_numeric(value)
    if isinstance(number, BigInt):
        return _new_bigint(-number.value)
    return -number or -float(number)


def bitwise_not(value: Value, _: Value = 0) -> Value:
    number = to_numeric(value)
    return _new_bigint(~number.value) if isinstance(number, BigInt) else ~to_int32(number)


def increment(value: Value, step: int) -> Value:
    number = to_numeric(value)
    return _new_bigint(number.value + step) if isinstance(number, BigInt) else _exact(number + step)


def is_strictly_equal(a: Value, b: Value) -> bool:
    return a == b and (type(a) is bool) == (type(b) is bool)


def _deciding_parts(a: String, b: String) -> tuple[str, str]:
    """As much of two strings as their order depends on."""
    if (end := min(len(a), len(b)) + 1) > SIZABLE:
        return to_string(a), to_string(b)  # These copies are kept for the next comparison.
    return to_string(substring(a, 0, end)), to_string(substring(b, 0, end))


def _comparable(a: Value, b: Value) -> tuple[Any, Any]:
    """Two primitives as Python values that compare as they should. NaN stands for neither way."""
    a_is_string, b_is_string = isinstance(a, str | ConsString), isinstance(b, str | ConsString)
    if a_is_string and b_is_string:
        if type(a) is str and type(b) is str:
            return a, b
        return _deciding_parts(a, b)  # type: ignore[arg-type]
    if b_is_string and isinstance(a, BigInt):
        parsed = string_to_bigint(to_string(b))
        return a.value, NAN if parsed is None else parsed
    if a_is_string and isinstance(b, BigInt):
        return _comparable(b, a)[::-1]
    return (
        a.value if isinstance(a, BigInt) else to_number(a),
        b.value if isinstance(b, BigInt) else to_number(b),
    )


def is_loosely_equal(a: Value, b: Value) -> bool:
    if type(a) is type(b) and type(a) is not Oddball:
        return a == b
    if isinstance(a, Oddball) or isinstance(b, Oddball):
        return type(a) is type(b)
    if isinstance(a, JSObject):
        return not isinstance(b, JSObject) and is_loosely_equal(to_primitive(a), b)
    if isinstance(b, JSObject):
        return is_loosely_equal(a, to_primitive(b))
    if isinstance(a, Symbol) or isinstance(b, Symbol):
        return False
    x, y = _comparable(a, b)
    return x == y  # type: ignore[no-any-return]


def _relational(compare: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def operator(a: Value, b: Value) -> bool:
        if type(a) is int and type(b) is int:
            return compare(a, b)
        return compare(*_comparable(to_primitive(a, "number"), to_primitive(b, "number")))

    return operator


less_than = _relational(lambda x, y: x < y)
less_or_equal = _relational(lambda x, y: x <= y)
greater_than = _relational(lambda x, y: x > y)
greater_or_equal = _relational(lambda x, y: x >= y)


def cannot_search(key: Value, target: Value) -> PendingError:
    return type_error(
        f"Cannot use 'in' operator to search for '{describe(key)}' in {describe(target)}"
    )


def has_in(key: Value, target: Value) -> bool:
    if not isinstance(target, JSObject):
        raise cannot_search(key, target)
    return target.has_property(key if type(key) is str and key >= ":" else to_property_key(key))


def instance_of(realm: Realm, value: Value, target: Value) -> bool:
    """https://tc39.es/ecma262/#sec-instanceofoperator"""
    if not isinstance(target, JSObject):
        raise type_error("Right-hand side of 'instanceof' is not an object")
    handler = get_method(realm, target, symbols.has_instance)
    if handler is not None:
        return to_boolean(handler.call(handler, target, value))
    if not isinstance(target, JSCallable):
        raise type_error("Right-hand side of 'instanceof' is not callable")
    return ordinary_has_instance(realm, target, value)


def ordinary_has_instance(realm: Realm, constructor: Value, value: Value) -> bool:
    if not isinstance(constructor, JSCallable):
        return False
    if isinstance(constructor, JSBoundFunction):
        return instance_of(realm, value, constructor.target)
    if not isinstance(value, JSObject):
        return False
    prototype = constructor.get("prototype")
    if not isinstance(prototype, JSObject):
        shown = describe(prototype)
        raise type_error(f"Function has non-object prototype '{shown}' in instanceof check")
    return inherits_from(value, prototype)


def inherits_from(value: JSObject, prototype: Value) -> bool:
    ancestor = value.get_prototype_of()
    while ancestor is not None:
        if ancestor is prototype:
            return True
        ancestor = ancestor.get_prototype_of()
    return False


# The code cache pickles an operator by its name, which the factories above cannot know.
for _name, _operator in list(globals().items()):
    if getattr(_operator, "__name__", "") == "operator" and callable(_operator):
        _operator.__name__ = _operator.__qualname__ = _name

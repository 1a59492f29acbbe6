"""https://tc39.es/ecma262/#sec-number-objects"""

from __future__ import annotations

import math
import sys
from typing import TYPE_CHECKING

from shapeling.numeric import printing
from shapeling.numeric.parsing import integer_to_number
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import (
    INFINITY,
    MAX_SAFE_INTEGER,
    NAN,
    BigInt,
    Number,
    Value,
    undefined,
)
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_integer_or_infinity, to_number, to_numeric
from shapeling.runtime.operations.objects import ordinary_create_from_constructor

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

number_prototype = Intrinsic("Number.prototype", instance_type=JSPrimitiveWrapper)
number_constructor = Constructor("Number", length=1, instances=number_prototype)


@number_prototype.setup
def _wrap_zero(realm: Realm, prototype: JSPrimitiveWrapper) -> None:
    prototype.value = 0


def this_number_value(this: Value, method: str) -> Number:
    """https://tc39.es/ecma262/#sec-thisnumbervalue"""
    value = this.value if isinstance(this, JSPrimitiveWrapper) else this
    if type(value) is int or type(value) is float:
        return value
    raise type_error(f"Number.prototype.{method} requires that 'this' be a Number")


def to_radix(value: Value) -> int:
    if value is undefined:
        return 10
    return _in_range(to_integer_or_infinity(value), 2, 36, "toString() radix")


def _in_range(integer: Number, low: int, high: int, what: str) -> int:
    if not low <= integer <= high:
        raise range_error(f"{what} argument must be between {low} and {high}")
    return int(integer)


def _convert(value: Value) -> Number:
    numeric = to_numeric(value)
    return integer_to_number(numeric.value) if isinstance(numeric, BigInt) else numeric


@number_constructor.call
def call_number(callee: Builtin, this: Value, value: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number-constructor-number-value"""
    return to_number(value) if type(value) is str else _convert(value)


@number_constructor.construct
def construct_number(
    callee: Builtin, new_target: JSCallable, value: Value = 0, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-number-constructor-number-value"""
    number = _convert(value)
    wrapper = ordinary_create_from_constructor(JSPrimitiveWrapper, new_target, "Number.prototype")
    wrapper.value = number
    return wrapper


@number_constructor.method("isFinite", length=1)
def is_finite(callee: Builtin, this: Value, number: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.isfinite"""
    return type(number) is int or (type(number) is float and math.isfinite(number))


@number_constructor.method("isInteger", length=1)
def is_integer(callee: Builtin, this: Value, number: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.isinteger"""
    return type(number) is int or (type(number) is float and number.is_integer())


@number_constructor.method("isNaN", length=1)
def is_nan(callee: Builtin, this: Value, number: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.isnan"""
    return type(number) is float and number != number


@number_constructor.method("isSafeInteger", length=1)
def is_safe_integer(callee: Builtin, this: Value, number: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.issafeinteger"""
    if type(number) is float:
        return number.is_integer() and abs(number) <= MAX_SAFE_INTEGER
    return type(number) is int


number_constructor.reference("parseFloat", "GlobalFunctions.parseFloat")
number_constructor.reference("parseInt", "GlobalFunctions.parseInt")
number_constructor.value("MAX_VALUE", sys.float_info.max)
number_constructor.value("MIN_VALUE", math.ulp(0))
number_constructor.value("NaN", NAN)
number_constructor.value("NEGATIVE_INFINITY", -INFINITY)
number_constructor.value("POSITIVE_INFINITY", INFINITY)
number_constructor.value("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER)
number_constructor.value("MIN_SAFE_INTEGER", -MAX_SAFE_INTEGER)
number_constructor.value("EPSILON", sys.float_info.epsilon)


@number_prototype.method("toExponential", length=1)
def to_exponential(callee: Builtin, this: Value, digits: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.prototype.toexponential"""
    x = this_number_value(this, "toExponential")
    count = to_integer_or_infinity(digits)
    if digits is undefined or not math.isfinite(x):
        return printing.to_exponential(x)
    return printing.to_exponential(x, _in_range(count, 0, 100, "toExponential()"))


@number_prototype.method("toFixed", length=1)
def to_fixed(callee: Builtin, this: Value, digits: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.prototype.tofixed"""
    x = this_number_value(this, "toFixed")
    count = to_integer_or_infinity(digits)
    return printing.to_fixed(x, _in_range(count, 0, 100, "toFixed() digits"))


@number_prototype.method("toPrecision", length=1)
def to_precision(callee: Builtin, this: Value, precision: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.prototype.toprecision"""
    x = this_number_value(this, "toPrecision")
    count = to_integer_or_infinity(precision)
    if precision is undefined or not math.isfinite(x):
        return printing.number_to_string(x)
    return printing.to_precision(x, _in_range(count, 1, 100, "toPrecision()"))


@number_prototype.method("toString", length=1)
def to_string(callee: Builtin, this: Value, radix: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.prototype.tostring"""
    if type(this) is int:
        if radix is undefined:
            return str(this)
        if type(radix) is int and 2 <= radix <= 36:
            return printing.bigint_to_string(this, radix)
    return printing.number_to_radix_string(this_number_value(this, "toString"), to_radix(radix))


@number_prototype.method("valueOf", length=0)
def value_of(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-number.prototype.valueof"""
    return this_number_value(this, "valueOf")


@number_prototype.method("toLocaleString", length=0)
def to_locale_string(
    callee: Builtin, this: Value, locales: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma402/#sup-number.prototype.tolocalestring"""
    from .intl.number_format import number_to_locale_string

    x = this_number_value(this, "toLocaleString")
    return number_to_locale_string(callee.realm, x, locales, options)

"""https://tc39.es/ecma262/#sec-bigint-objects"""

import math

from shapeling.numeric.bigints import reserve_bits
from shapeling.numeric.printing import bigint_to_string, number_to_string
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_STRING_LENGTH, BigInt, Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_bigint, to_index, to_primitive
from shapeling.runtime.operations.long_strings import require_string_length
from shapeling.runtime.operations.operators import MAX_BIGINT_BITS

from .number import to_radix

__stops__ = "anywhere"

_INVALID_WIDTH = "Invalid value: not (convertible to) a safe integer"

bigint_prototype = Intrinsic("BigInt.prototype")
bigint_constructor = Constructor("BigInt", length=1, instances=bigint_prototype)
bigint_prototype.to_string_tag("BigInt")


def this_bigint_value(this: Value, method: str) -> BigInt:
    """https://tc39.es/ecma262/#sec-thisbigintvalue"""
    value = this.value if isinstance(this, JSPrimitiveWrapper) else this
    if isinstance(value, BigInt):
        return value
    raise type_error(f"BigInt.prototype.{method} requires that 'this' be a BigInt")


@bigint_constructor.call
def call_bigint(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-bigint-constructor-number-value"""
    primitive = to_primitive(value, "number")
    if type(primitive) is int:
        return BigInt(primitive)
    if type(primitive) is not float:
        return BigInt(to_bigint(primitive))
    if not primitive.is_integer():
        raise range_error(
            f"The number {number_to_string(primitive)} cannot be converted to a BigInt "
            "because it is not an integer"
        )
    return BigInt(int(primitive))


@bigint_constructor.construct
def construct_bigint(callee: Builtin, new_target: JSCallable, *_: Value) -> JSObject:
    raise type_error("BigInt is not a constructor")


@bigint_constructor.method("asUintN", length=2)
def as_uint_n(
    callee: Builtin, this: Value, bits: Value = undefined, bigint: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-bigint.asuintn"""
    width = to_index(bits, _INVALID_WIDTH)
    n = to_bigint(bigint)
    if n >= 0 and n.bit_length() <= width:
        return BigInt(n)
    if width > MAX_BIGINT_BITS:
        raise range_error("Maximum BigInt size exceeded")
    reserve_bits(3 * width)
    return BigInt(n & (1 << width) - 1)


@bigint_constructor.method("asIntN", length=2)
def as_int_n(
    callee: Builtin, this: Value, bits: Value = undefined, bigint: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-bigint.asintn"""
    width = to_index(bits, _INVALID_WIDTH)
    n = to_bigint(bigint)
    if n.bit_length() < width:
        return BigInt(n)
    reserve_bits(3 * width)
    modulus = 1 << width
    half = modulus >> 1
    return BigInt((n + half & modulus - 1) - half)


@bigint_prototype.method("toLocaleString", length=0)
def to_locale_string(
    callee: Builtin, this: Value, locales: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma402/#sup-bigint.prototype.tolocalestring"""
    from .intl.number_format import number_to_locale_string

    n = this_bigint_value(this, "toLocaleString")
    return number_to_locale_string(callee.realm, n, locales, options)


@bigint_prototype.method("toString", length=0)
def to_string(callee: Builtin, this: Value, radix: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-bigint.prototype.tostring"""
    n, base = this_bigint_value(this, "toString").value, to_radix(radix)
    if n.bit_length() > MAX_STRING_LENGTH:
        require_string_length(int(n.bit_length() / math.log2(base)))
    return bigint_to_string(n, base)


@bigint_prototype.method("valueOf", length=0)
def value_of(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-bigint.prototype.valueof"""
    return this_bigint_value(this, "valueOf")

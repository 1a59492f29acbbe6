"""https://tc39.es/ecma262/#sec-math-object"""

import math
from collections.abc import Callable
from struct import Struct
from typing import Any, Final

from shapeling.objects.values import INFINITY, NAN, Number, Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_number, to_uint32
from shapeling.runtime.operations.iteration import iterate
from shapeling.runtime.operations.operators import exponentiate_numbers

__stops__ = "anywhere"

# From here on every double is whole.
_WHOLE: Final = 2.0**52

math_object = Intrinsic("Math")
math_object.to_string_tag("Math")
math_object.value("E", math.e)
math_object.value("LN10", 2.302585092994046)
math_object.value("LN2", 0.6931471805599453)
math_object.value("LOG10E", 0.4342944819032518)
math_object.value("LOG2E", 1.4426950408889634)
math_object.value("PI", math.pi)
math_object.value("SQRT1_2", 0.7071067811865476)
math_object.value("SQRT2", 1.4142135623730951)


def _declare_unary(
    name: str,
    function: Callable[[Any], Number],
    out_of_range: Callable[[Any], Number] = lambda _: NAN,
) -> None:
    """`out_of_range` gives JavaScript's answer where Python's `function` raises instead."""

    @math_object.method(name, length=1)
    def behavior(callee: Builtin, this: Value, x: Value = undefined, *_: Value) -> Value:
        while True:
            try:
                return function(x)
            except (ValueError, OverflowError):
                return out_of_range(x)
            except TypeError:  # Not yet a number.
                pass
            x = to_number(x)


def _signed_infinity(x: Number) -> Number:
    return math.copysign(INFINITY, x)


def _logarithm_limit(x: Number) -> Number:
    return -INFINITY if x == 0 else NAN


def _cube_root(x: Number) -> Number:
    # The C library can miss the root of a perfect cube by one bit.
    root = math.cbrt(x)
    nearest = round(root, 0)
    return nearest if nearest * nearest * nearest == x else root


_declare_unary("acos", math.acos)
_declare_unary("acosh", math.acosh)
_declare_unary("asin", math.asin)
_declare_unary("asinh", math.asinh)
_declare_unary("atan", math.atan)
_declare_unary("atanh", math.atanh, lambda x: _signed_infinity(x) if x in (1, -1) else NAN)
_declare_unary("cbrt", _cube_root)
_declare_unary("cos", math.cos)
_declare_unary("cosh", math.cosh, lambda _: INFINITY)
_declare_unary("exp", math.exp, lambda _: INFINITY)
_declare_unary("expm1", math.expm1, lambda _: INFINITY)
_declare_unary("log", math.log, _logarithm_limit)
_declare_unary("log1p", math.log1p, lambda x: _logarithm_limit(x + 1))
_declare_unary("log2", math.log2, _logarithm_limit)
_declare_unary("log10", math.log10, _logarithm_limit)
_declare_unary("sin", math.sin)
_declare_unary("sinh", math.sinh, _signed_infinity)
_declare_unary("sqrt", math.sqrt)
_declare_unary("tan", math.tan)
_declare_unary("tanh", math.tanh)


def _declare_narrowing(name: str, layout: Struct) -> None:
    pack, unpack = layout.pack, layout.unpack

    @math_object.method(name, length=1)
    def behavior(callee: Builtin, this: Value, x: Value = undefined, *_: Value) -> Value:
        number = x if type(x) is float else float(to_number(x))
        try:
            return unpack(pack(number))[0]  # type: ignore[no-any-return]
        except OverflowError:
            return _signed_infinity(number)


_declare_narrowing("fround", Struct("<f"))
_declare_narrowing("f16round", Struct("<e"))


def _declare_rounding(name: str, function: Callable[[float], int]) -> None:
    @math_object.method(name, length=1)
    def behavior(callee: Builtin, this: Value, x: Value = undefined, *_: Value) -> Value:
        if type(x) is int:
            return x
        number = x if type(x) is float else to_number(x)
        if 0.0 < number < _WHOLE:
            return function(number)
        if -_WHOLE < number < 0.0:
            return function(number) or -0.0
        return 0 if number == 0 and math.copysign(1, number) > 0 else number


def _round_half_up(x: float) -> int:
    # Adding 0.5 first would round 0.49999999999999994 up.
    below = math.floor(x)
    return below + 1 if x - below >= 0.5 else below


_declare_rounding("ceil", math.ceil)
_declare_rounding("floor", math.floor)
_declare_rounding("round", _round_half_up)
_declare_rounding("trunc", math.trunc)


@math_object.method("abs", length=1)
def absolute(callee: Builtin, this: Value, x: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-math.abs"""
    return abs(x if type(x) is int or type(x) is float else to_number(x))


@math_object.method("atan2", length=2)
def atan2(
    callee: Builtin, this: Value, y: Value = undefined, x: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-math.atan2"""
    return math.atan2(to_number(y), to_number(x))


@math_object.method("clz32", length=1)
def clz32(callee: Builtin, this: Value, x: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-math.clz32"""
    return 32 - (x & 0xFFFFFFFF if type(x) is int else to_uint32(x)).bit_length()


@math_object.method("hypot", length=2)
def hypot(callee: Builtin, this: Value, *values: Value) -> Value:
    """https://tc39.es/ecma262/#sec-math.hypot"""
    return math.hypot(*[to_number(value) for value in values])


@math_object.method("imul", length=2)
def imul(
    callee: Builtin, this: Value, x: Value = undefined, y: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-math.imul"""
    product = x * y if type(x) is int and type(y) is int else to_uint32(x) * to_uint32(y)
    return (product + 0x80000000 & 0xFFFFFFFF) - 0x80000000


@math_object.method("max", length=2)
def maximum(
    callee: Builtin, this: Value, x: Value = -INFINITY, y: Value = -INFINITY, *rest: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-math.max"""
    if not rest and (type(x) is int or type(x) is float) and (type(y) is int or type(y) is float):
        if x > y:
            return x
        if y > x or (x == y and type(y) is int):
            return y
    return _extreme(max, (x, y, *rest))


@math_object.method("min", length=2)
def minimum(
    callee: Builtin, this: Value, x: Value = INFINITY, y: Value = INFINITY, *rest: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-math.min"""
    if not rest and (type(x) is int or type(x) is float) and (type(y) is int or type(y) is float):
        if x < y:
            return x
        if y < x or (x == y and type(x) is int):
            return y
    return _extreme(min, (x, y, *rest))


def _extreme(choose: Callable[..., Number], values: tuple[Value, ...]) -> Number:
    numbers = [value if type(value) is int else to_number(value) for value in values]
    if any(map(math.isnan, numbers)):
        return NAN
    return choose(numbers) or choose([x for x in numbers if not x], key=_sign_bit)


def _sign_bit(x: Number) -> float:
    return math.copysign(1, x)


@math_object.method("pow", length=2)
def power(
    callee: Builtin, this: Value, base: Value = undefined, exponent: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-math.pow"""
    if type(base) is int and type(exponent) is int:
        return exponentiate_numbers(base, exponent)
    return exponentiate_numbers(to_number(base), to_number(exponent))


@math_object.method("random", length=0)
def random(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-math.random"""
    try:
        generate: Callable[[], float] = callee.realm.data[random]
    except KeyError:
        from .random_numbers import create_generator

        generate = callee.realm.data[random] = create_generator()
    return generate()


@math_object.method("sign", length=1)
def sign(callee: Builtin, this: Value, x: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-math.sign"""
    number = to_number(x)
    return 1 if number > 0 else -1 if number < 0 else number


@math_object.method("sumPrecise", length=1)
def sum_precise(callee: Builtin, this: Value, items: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-math.sumprecise"""
    numbers: list[Number] = []
    with iterate(callee.realm, items) as record:
        while (item := record.step()) is not None:
            if type(item) is not int and type(item) is not float:
                raise type_error(f"Math.sumPrecise: {describe(item)} is not a number")
            numbers.append(item)
    if not any(numbers):
        return max(numbers, key=_sign_bit, default=-0.0)
    if non_finite := [x for x in numbers if not math.isfinite(x)]:
        return sum(non_finite)
    try:
        return math.fsum(numbers)
    except OverflowError:  # Perhaps only along the way.
        return _exact_sum(numbers)


def _exact_sum(numbers: list[Number]) -> Number:
    from fractions import Fraction

    total = sum(map(Fraction, numbers))
    try:
        return float(total)
    except OverflowError:
        return INFINITY if total > 0 else -INFINITY

"""Function.prototype."""

import pytest

import shapeling

VALUES = [
    (
        "function f() { return arguments.length } [f.call(), f.call(0, undefined), "
        "f.call(0, 1, undefined), f.call(0, 1, 2, 3, 4)].join()",
        "0,1,2,4",
    ),
    ("function f(...a) { return a.join('') } f.bind(0, 1).bind(0, 2)(3, 4, 5)", "12345"),
    (
        "function f(a, b, c) {} let g = f.bind(0, 1).bind(); g.name + g.length + g",
        "bound bound f2function () { [native code] }",
    ),
    (
        "function f(a) {} Object.defineProperty(f, 'name', { value: 'g' }); delete "
        "f.length; f.bind().name + f.bind().length",
        "bound g0",
    ),
    (
        "function f() {} Object.setPrototypeOf(f, null); "
        "Object.getPrototypeOf(Function.prototype.bind.call(f))",
        None,
    ),
    (
        "function f(a, b) { return b } Array.prototype[1] = 'inherited'; f.apply(0, [1, ,])",
        "inherited",
    ),
]

ERRORS = [
    ("Function.prototype.bind.call(1)", "TypeError: Bind must be called on a function"),
    (
        "Function.prototype.toString.call(1)",
        "TypeError: Function.prototype.toString requires that 'this' be a Function",
    ),
    (
        "Function.prototype.caller",
        "TypeError: 'caller', 'callee', and 'arguments' properties may not be accessed "
        "on strict mode functions or the arguments objects for calls to them",
    ),
    ("(() => {}).apply(0, 1)", "TypeError: CreateListFromArrayLike called on non-object"),
]


@pytest.mark.parametrize(("source", "expected"), VALUES)
def test_value(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(("source", "expected"), ERRORS)
def test_error(source, expected):
    assert shapeling.eval(f"try {{ {source} }} catch (e) {{ String(e) }}") == expected


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("(function outer() { return who() })()", "outer"),
        ("(function outer() { return who.call() })()", "outer"),
        ("(function outer() { 'use strict'; return who() })()", None),
        ("who()", None),
        ("who.caller", None),
    ],
)
def test_caller_is_the_sloppy_function_above(call, expected):
    assert shapeling.eval(f"function who() {{ return who.caller?.name }} {call}") == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("Object.defineProperty(who, 'caller', { configurable: false })", None),
        ("Object.seal(who)", None),
        ("Object.freeze(who)", None),
        ("Object.preventExtensions(who)", "outer"),
    ],
)
def test_caller_stops_changing_once_it_is_not_configurable(change, expected):
    source = "function who() { return who.caller?.name } function outer() { return who() }"
    assert shapeling.eval(f"{source} {change}; outer()") == expected


def test_caller_stays_within_its_context():
    inner, outer = shapeling.Context(), shapeling.Context()
    inner.eval("function who() { return who.caller === null }")
    outer.globals["ask"] = lambda: inner.call("who")
    assert outer.eval("(function secret() { return ask() })()") is True

"""Errors, and V8's stack trace API."""

import pytest

import shapeling

VALUES = [
    (
        "Reflect.ownKeys(new AggregateError([], 'm', { cause: 1 })).join()",
        "stack,message,cause,errors",
    ),
    (
        "class E extends Error { get name() { return 'Mine' } } new E('m').stack.split('\\n')[0]",
        "Mine: m",
    ),
    ("let e = new Error('a'); e.stack; e.message = 'b'; e.stack.split('\\n')[0]", "Error: a"),
    ("Error.stackTraceLimit = 0; new Error('m').stack", "Error: m"),
    (
        "Error.stackTraceLimit = 2; (function f(n) { return n ? f(n - 1) : new Error() "
        "})(5).stack.split('\\n').length",
        3,
    ),
    ("delete Error.stackTraceLimit; typeof new Error().stack", "undefined"),
    (
        "let o = { name: 'N', message: 'm' }; Error.captureStackTrace(o); "
        "o.stack.split('\\n')[0] + Reflect.ownKeys(o)",
        "N: mname,message,stack",
    ),
    ("let o = {}; Error.captureStackTrace(o); o.stack = 1; Object.create(o).stack", 1),
    (
        "let e = new Error(); e.stack = 'old'; Error.captureStackTrace(e); e.stack.slice(0, 5)",
        "Error",
    ),
    (
        "Error.prepareStackTrace = (error, sites) => sites[0].getFunctionName(); "
        "function inner(o) { Error.captureStackTrace(o, inner); return o } function "
        "outer() { return inner({}) } outer().stack",
        "outer",
    ),
    (
        "Error.prepareStackTrace = (error, sites) => sites[0].getFunctionName(); class E "
        "extends Error {} function make() { return new E() } make().stack",
        "make",
    ),
    (
        "Error.prepareStackTrace = (error, sites) => sites.slice(0, 3).map(s => "
        "s.getFunctionName()).join(); function a() { return new Error() } function b() { "
        "return a.call() } function c() { return b.bind().apply() } c().stack",
        "a,b,c",
    ),
    (
        "Error.prepareStackTrace = (error, sites) => sites[0]; class K { m() { return "
        "new Error() } } let s = new K().m().stack; [s.getTypeName(), s.getMethodName(), "
        "s.getLineNumber(), s.isToplevel(), s.isConstructor(), s.getThis()].join()",
        "K,m,1,false,false,",
    ),
    (
        "Error.prepareStackTrace = (error, sites) => sites[0]; function F() { this.e = "
        "new Error() } let s = new F().e.stack; s.isConstructor() && s.getFunction() === "
        "F",
        True,
    ),
    (
        "Error.prepareStackTrace = (error, sites) => error.stack.split('\\n')[0] + '!'; "
        "new Error('m').stack",
        "Error: m!",
    ),
]

ERRORS = [
    (
        "Error.captureStackTrace(Object.freeze({}))",
        "TypeError: Cannot define property stack, object is not extensible",
    ),
    (
        "Error.prototype.toString.call(1)",
        "TypeError: Method Error.prototype.toString called on incompatible receiver 1",
    ),
]


@pytest.mark.parametrize(("source", "expected"), VALUES)
def test_value(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(("source", "expected"), ERRORS)
def test_error(source, expected):
    assert shapeling.eval(f"try {{ {source} }} catch (e) {{ String(e) }}") == expected

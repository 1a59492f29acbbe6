"""Object, Symbol and Reflect."""

import pytest

import shapeling

VALUES = [
    ("Object.entries({ get a() { delete this.b; return 1 }, b: 2, c: 3 }).join()", "a,1,c,3"),
    (
        "Object.values({ get a() { Object.defineProperty(this, 'b', { enumerable: false "
        "}) }, b: 2 }).length",
        1,
    ),
    ("let s = { a: 1, b: 2 }; Object.assign({ set a(v) { s.b = 5 } }, s).b", 5),
    (
        "let log = ''; Object.assign(new Proxy({}, { set: (t, k) => (log += String(k)) "
        "}), { [Symbol()]: 1, b: 1, 0: 1 }); log",
        "0bSymbol()",
    ),
    ("let log; Object.assign(Object.create({ set a(v) { log = v } }), { a: 1 }); log", 1),
    (
        "let t = { b: 0, c: 0 }; Object.entries(Object.assign(t, { a: 1, b: 2 }, t, 'x')).join()",
        "0,x,b,2,c,0,a,1",
    ),
    (
        "Object.prototype.enumerable = true; Object.keys(Object.defineProperty({}, 'a', "
        "{ value: 1 })).join()",
        "a",
    ),
    (
        "Object.defineProperty(String.prototype, Symbol.toStringTag, { get() { 'use "
        "strict'; return typeof this } }); ({}).toString.call('')",
        "[object object]",
    ),
    ("class A { #x = 1; y = 2 } Reflect.ownKeys(Object.assign({}, new A())).length", 1),
    (
        "let a = { x: 1 }; ({ x: 1 }).y = 2; [a.hasOwnProperty('y'), "
        "[1].hasOwnProperty('0'), a.hasOwnProperty('x')].join()",
        "false,true,true",
    ),
    (
        "[[], () => 1, new Error(), new Date(), /a/, 1, '', true, 1n, Symbol(), null, "
        "new Proxy([], {})].map(v => ({}).toString.call(v).slice(8, -1)).join()",
        "Array,Function,Error,Date,RegExp,Number,String,Boolean,BigInt,Symbol,Null,Array",
    ),
    (
        "Object.keys(Object.getOwnPropertyDescriptor({ get a() {} }, 'a')).join()",
        "get,set,enumerable,configurable",
    ),
    ("Symbol.keyFor(Symbol.for('')) + Symbol('').description + Symbol().description", "undefined"),
]

ERRORS = [
    ("Object.create(1)", "TypeError: Object prototype may only be an Object or null: 1"),
    (
        "Object.assign(Object.freeze({ a: 0 }), { a: 1 })",
        "TypeError: Cannot assign to read only property 'a' of object '#<Object>'",
    ),
    (
        "Object.assign(Object.preventExtensions({}), { a: 1 })",
        "TypeError: Cannot add property a, object is not extensible",
    ),
    (
        "Object.setPrototypeOf(Object.prototype, {})",
        "TypeError: Immutable prototype object 'Object.prototype' cannot have their prototype set",
    ),
    ("Object.setPrototypeOf(Object.freeze({}), {})", "TypeError: #<Object> is not extensible"),
    ("let a = {}; a.__proto__ = Object.create(a)", "TypeError: Cyclic __proto__ value"),
    ("Object.defineProperty(1)", "TypeError: Object.defineProperty called on non-object"),
    ("Object.defineProperty({}, 'a', 1)", "TypeError: Property description must be an object: 1"),
    ("Object.defineProperty({}, 'a', { get: 1 })", "TypeError: Getter must be a function: 1"),
    (
        "Object.defineProperty({}, 'a', { get() {}, value: 1 })",
        "TypeError: Invalid property descriptor. Cannot both specify accessors and a "
        "value or writable attribute, #<Object>",
    ),
    ("Object.fromEntries([1])", "TypeError: Iterator value 1 is not an entry object"),
    (
        "({}).__defineGetter__('a', 1)",
        "TypeError: Object.prototype.__defineGetter__: Expecting function",
    ),
    ("Symbol.keyFor(1)", "TypeError: 1 is not a symbol"),
    (
        "Symbol.prototype.toString.call(1)",
        "TypeError: Symbol.prototype.toString requires that 'this' be a Symbol",
    ),
    ("new Symbol()", "TypeError: Symbol is not a constructor"),
    ("Reflect.get(1)", "TypeError: Reflect.get called on non-object"),
    (
        "Reflect.apply(1)",
        "TypeError: Function.prototype.apply was called on 1, which is a number and not a function",
    ),
    (
        "Reflect.apply({})",
        "TypeError: Function.prototype.apply was called on #<Object>, which is an object "
        "and not a function",
    ),
    (
        "Reflect.apply(null)",
        "TypeError: Function.prototype.apply was called on null, which is null and not a function",
    ),
    (
        "Reflect.apply()",
        "TypeError: Function.prototype.apply was called on undefined, which is a "
        "undefined and not a function",
    ),
    ("Reflect.construct(Object, [], 1)", "TypeError: 1 is not a constructor"),
]


@pytest.mark.parametrize(("source", "expected"), VALUES)
def test_value(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(("source", "expected"), ERRORS)
def test_error(source, expected):
    assert shapeling.eval(f"try {{ {source} }} catch (e) {{ String(e) }}") == expected

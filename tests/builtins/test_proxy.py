"""Proxy."""

import pytest

import shapeling

VALUES = [
    (
        "let log = []; let p = new Proxy([], new Proxy({}, { get: (t, k) => void "
        "log.push(k) })); p.push(1); log.join()",
        "get,get,set,getOwnPropertyDescriptor,defineProperty,set,getOwnPropertyDescriptor"
        ",defineProperty",
    ),
    ("let n = 0, o = Object.create(new Proxy({}, { get: () => ++n })); o.a + o.a + o.a", 6),
    (
        "class A extends (function () { return new Proxy({}, { get() { throw 1 } }) }) { "
        "#x = 3; static x(o) { return o.#x } } A.x(new A())",
        3,
    ),
    ("let r = Proxy.revocable(() => {}, {}); r.revoke(); typeof r.proxy", "function"),
    ("new Proxy([5], { get: (t, k) => typeof k })[0]", "string"),
]

ERRORS = [
    ("new Proxy(1, 1)", "TypeError: Cannot create proxy with a non-object as target or handler"),
    (
        "let r = Proxy.revocable([], {}); r.revoke(); Array.isArray(r.proxy)",
        "TypeError: Cannot perform 'IsArray' on a proxy that has been revoked",
    ),
    (
        "let r = Proxy.revocable({}, {}); r.revoke(); r.proxy.a",
        "TypeError: Cannot perform 'get' on a proxy that has been revoked",
    ),
    (
        "new Proxy({}, { get: 1 }).a",
        "TypeError: '1' returned for property 'get' of object '#<Object>' is not a function",
    ),
    (
        "new Proxy(Object.freeze({ a: 1 }), { get: () => 2 }).a",
        "TypeError: 'get' on proxy: property 'a' is a read-only and non-configurable "
        "data property on the proxy target but the proxy did not return its actual value "
        "(expected '1' but got '2')",
    ),
    (
        "'a' in new Proxy(Object.freeze({ a: 1 }), { has: () => false })",
        "TypeError: 'has' on proxy: trap returned falsish for property 'a' which exists "
        "in the proxy target as non-configurable",
    ),
    (
        "delete new Proxy(Object.freeze({ a: 1 }), { deleteProperty: () => true }).a",
        "TypeError: 'deleteProperty' on proxy: trap returned truish for property 'a' "
        "which is non-configurable in the proxy target",
    ),
    (
        "new Proxy(Object.freeze({ a: 1 }), { set: () => true }).a = 2",
        "TypeError: 'set' on proxy: trap returned truish for property 'a' which exists "
        "in the proxy target as a non-configurable and non-writable data property with a "
        "different value",
    ),
    (
        "Object.assign(new Proxy({}, { set: () => false }), { a: 1 })",
        "TypeError: 'set' on proxy: trap returned falsish for property 'a'",
    ),
    (
        "Object.defineProperty(new Proxy({}, { defineProperty: () => false }), 'a', {})",
        "TypeError: 'defineProperty' on proxy: trap returned falsish for property 'a'",
    ),
    (
        "Object.preventExtensions(new Proxy({}, { preventExtensions() {} }))",
        "TypeError: 'preventExtensions' on proxy: trap returned falsish",
    ),
    (
        "Object.isExtensible(new Proxy({}, { isExtensible() {} }))",
        "TypeError: 'isExtensible' on proxy: trap result does not reflect extensibility "
        "of proxy target (which is 'true')",
    ),
    (
        "Reflect.ownKeys(new Proxy({}, { ownKeys: () => [1] }))",
        "TypeError: 1 is not a valid property name",
    ),
    (
        "Reflect.ownKeys(new Proxy([], { ownKeys: () => [] }))",
        "TypeError: 'ownKeys' on proxy: trap result did not include 'length'",
    ),
    (
        "Object.getOwnPropertyDescriptor(new Proxy([], { getOwnPropertyDescriptor() {} "
        "}), 'length')",
        "TypeError: 'getOwnPropertyDescriptor' on proxy: trap returned undefined for "
        "property 'length' which is non-configurable in the proxy target",
    ),
]


@pytest.mark.parametrize(("source", "expected"), VALUES)
def test_value(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(("source", "expected"), ERRORS)
def test_error(source, expected):
    assert shapeling.eval(f"try {{ {source} }} catch (e) {{ String(e) }}") == expected

"""Changes between fast mode and dictionary mode, with inspection and without."""

import pytest

import shapeling
from shapeling import inspect

COMPUTED = "for (let i = 0; i < %d; i++) o['k' + i] = i"
DEFINED = "for (let i = 0; i < %d; i++) Object.defineProperty(o, 'k' + i, { value: i })"


@pytest.mark.parametrize("kind", [shapeling.Context, inspect.Context])
@pytest.mark.parametrize(
    ("source", "is_fast"),
    [
        ("o = { a: 1, b: 2 }; delete o.a", False),
        ("o = { a: 1, b: 2 }; delete o.b", False),
        ("o = { a: 1 }; delete o.missing", True),
        ("o = { a: 1, 0: 0 }; delete o[0]", True),
        ("o = { a: 1 }; delete o.a; o.a = 1; for (let i = 0; i < 99; i++) o.a", False),
        ("o = {};" + COMPUTED % 19, True),
        ("o = {};" + COMPUTED % 20, False),
        ("o = new (function () {});" + COMPUTED % 25, True),
        ("o = new (function () {});" + COMPUTED % 26, False),
        ("o = {};" + DEFINED % 1020, True),
        ("o = {};" + DEFINED % 1021, False),
        ("o = Object.create(null)", False),
        ("o = { __proto__: null }", False),
        ("o = {}; Object.defineProperty(o, 'a', { get() {} })", True),
        ("o = { a: 1 }; Object.defineProperty(o, 'a', { get() {} })", False),
        ("o = {}; o.__defineGetter__('a', () => 1); o.__defineGetter__('a', () => 2)", False),
        ("o = { a: 1 }; Object.defineProperty(o, 'a', { writable: false })", True),
        ("o = Object.freeze({ a: 1 })", True),
        ("o = Object.setPrototypeOf({ a: 1 }, null)", True),
        ("o = { a: 1 }; Object.create(o)", False),
    ],
)
def test_mode(kind, source, is_fast):
    holder = kind().eval(f"var o; {source}; o")._target
    assert holder.map.is_dictionary is not is_fast


@pytest.mark.parametrize(("count", "is_fast"), [(127, True), (128, False)])
def test_parsed_json_with_many_keys(context, count, is_fast):
    context.globals["text"] = "{" + ",".join(f'"k{n}":0' for n in range(count)) + "}"
    assert context.eval("%HasFastProperties(JSON.parse(text))") is is_fast


def test_dictionaries_share_a_map_that_describes_nothing(look):
    a = look("var a = { x: 1, y: 2 }; delete a.x; a")
    b = look("var b = { p: 1, q: 2 }; delete b.q; b.r = 3; b")
    assert a.map.id == b.map.id
    assert (a.map.descriptors, a.map.in_object_properties) == ((), 0)
    assert [(each.name, each.index) for each in b.properties] == [("p", 1), ("r", 3)]


def test_a_prototype_turns_fast_when_used_and_stays_so(context, look):
    context.eval("var p = { a: 1, b: 2 }, o = Object.create(p)")
    assert not look("p").has_fast_properties
    assert look("for (const key in o); p").has_fast_properties
    assert look("delete p.a; p").has_fast_properties
    assert context.eval("[o.a, o.b]").to_python() == [None, 2]


def test_to_fast_properties_gives_an_unshared_map(context):
    context.eval("function make() { const o = { a: 1, b: 2 }; delete o.a; return o }")
    context.eval("var a = %ToFastProperties(make()), b = %ToFastProperties(make())")
    assert context.eval("%HasFastProperties(a) && !%HaveSameMap(a, b) && a.b === 2")

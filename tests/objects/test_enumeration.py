import pytest

import shapeling

ORIGINS = {
    "fast": "{ a: 1, b: 2, c: 3 }",
    "dictionary": "(o => (delete o.z, o))({ a: 1, z: 0, b: 2, c: 3 })",
}


def test_integer_keys_come_first_and_symbols_last():
    source = "Reflect.ownKeys({ [Symbol('s')]: 0, b: 0, 2: 0, a: 0, 1: 0 }).map(String)"
    assert shapeling.eval(source) == ["1", "2", "b", "a", "Symbol(s)"]


@pytest.mark.parametrize("use", ["Object.keys(a)", "for (const key in a);"])
def test_the_enum_cache_is_on_the_map(look, use):
    assert look("var a = { x: 1, y: 2 }, b = { x: 3, y: 4 }; b").map.enum_length is None
    assert look(f"{use}; b").map.enum_length == 2
    assert look("b.z = 5; b").map.enum_length is None


def test_a_dictionary_has_no_enum_cache(look):
    assert look("var o = { __proto__: null, x: 1 }; Object.keys(o); o").map.enum_length is None


def test_a_script_cannot_change_the_enum_cache():
    assert shapeling.eval("Object.keys({ x: 1 }).push('y'); Object.keys({ x: 2 })") == ["x"]


@pytest.mark.parametrize("origin", ORIGINS.values(), ids=ORIGINS)
@pytest.mark.parametrize(
    ("before", "during", "keys"),
    [
        ("", "delete o.b", "ac"),
        ("", "o.d = 4", "abc"),
        ("", "delete o.b; o.b = 2", "abc"),
        ("o.__proto__ = { b: 0, p: 0 }", "", "abcp"),
        ("o.__proto__ = { b: 0 }", "delete o.b", "abc"),
        ("o.__proto__ = { p: 0 }", "o.__proto__ = null", "abc"),
        ("o.__proto__ = { b: 0 }; Object.defineProperty(o, 'b', { enumerable: false })", "", "ac"),
    ],
)
def test_for_in(origin, before, during, keys):
    loop = f"for (const key in o) {{ seen += key; if (key === 'a') {{ {during} }} }}"
    assert shapeling.eval(f"let seen = '', o = {origin}; {before}; {loop} seen") == keys

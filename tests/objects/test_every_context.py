"""V8's rules hold with inspection off too, but for the differences that the docs list."""

from pathlib import Path

import pytest

from shapeling import inspect
from shapeling.objects.dictionary import NumberDictionary
from tools.object_model import OrdinaryContext

CASES = sorted((Path(__file__).parents[1] / "cases/object-model").glob("*.js"))
# These ask about what only inspection tracks: kinds, capacities and representations.
TRACKED = {
    "elements-dictionary-returns-to-fast",
    "elements-gap-makes-dictionary",
    "elements-kinds-only-widen",
    "elements-that-must-stay-slow",
    "map-field-representation",
    "string-wrapper-elements",
}
KEYS = "var pairs = n => Array.from({ length: n }, (_, i) => ['key' + i, i]);"
both = pytest.mark.parametrize("kind", [OrdinaryContext, inspect.Context])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_an_ordinary_context_prints_what_node_does(case):
    lines = []
    OrdinaryContext(console=lambda _, text: lines.append(text)).run_file(case)
    is_same = "\n".join(lines) + "\n" == case.with_suffix(".out").read_text(encoding="utf-8")
    assert is_same == (case.stem not in TRACKED)


@both
@pytest.mark.parametrize(
    ("source", "is_fast"),
    [
        ("function F() {} o = F.prototype = { m() {} }", False),
        ("function F() { this.x = 1 } o = F.prototype; o.m = 1; new F", True),
        ("o = { m: 1 }; var child = Object.create(o); child.m", False),
        ("o = { m: 1 }; var child = Object.create(o); for (let i = 0; i < 20; i++) child.m", True),
        ("o = { m: 1 }; for (var key in Object.create(Object.create(o)));", True),
        ("o = (class { m() {} get x() {} set x(v) {} }).prototype", True),
        ("o = { ...Object.fromEntries(pairs(30)) }", True),
        ("o = { first: 1, ...Object.fromEntries(pairs(300)) }", True),
        ("var { key0, ...o } = Object.fromEntries(pairs(30))", True),
        ("o = Object.fromEntries(pairs(1020))", True),
        ("o = Object.fromEntries(pairs(1021))", False),
        ("o = { ...Object.fromEntries(pairs(1021)) }", False),
        ("o = Object.getOwnPropertyDescriptors(Object.fromEntries(pairs(30)))", True),
        ("o = Object.assign({ own: 1 }, Object.fromEntries(pairs(30)))", False),
    ],
)
def test_which_objects_are_fast(kind, source, is_fast):
    assert kind().eval(f"var o; {KEYS} {source}; %HasFastProperties(o)") is is_fast


@both
def test_a_prototype_that_compiled_code_meets_is_fast(kind):
    assert kind().eval("""
        const read = o => o.m, parent = { m: 1 };
        for (let i = 0; i < 5000; i++) read({ m: 1 });
        read(Object.create(parent)); %HasFastProperties(parent)""")


@pytest.mark.parametrize(("kind", "last"), [(OrdinaryContext, False), (inspect.Context, True)])
def test_a_prototype_that_keeps_losing_keys_gives_up_unless_it_is_inspected(kind, last):
    fast = kind().eval("""
        const parent = {}; Object.create(parent).own = 1;
        Array.from({ length: 17 }, () => (parent.a = 1, delete parent.a,
            %HasFastProperties(parent)))""")
    assert list(fast) == [True] * 16 + [last]


@both
def test_a_spread_keeps_order_and_overwrites_in_place(kind):
    found = kind().eval(f"""{KEYS}
        const source = {{ ...Object.fromEntries(pairs(6)), 3: "index", get last() {{ return 7 }} }};
        JSON.stringify({{ key4: "old", first: 1, ...source }})""")
    assert found == (
        '{"3":"index","key4":4,"first":1,"key0":0,"key1":1,"key2":2,"key3":3,"key5":5,"last":7}'
    )


@both
@pytest.mark.parametrize("size", [20, 32, 33])
def test_a_dict_is_stored_alike(kind, size):
    is_fast = kind().eval("o => %HasFastProperties(o)")({f"k{n}": n for n in range(size)})
    assert is_fast is (size <= 32)


@both
def test_a_sparse_sort_takes_over_the_table_that_remove_holes_made(kind, monkeypatch):
    made, remove_holes = [], NumberDictionary.remove_holes
    monkeypatch.setattr(
        NumberDictionary, "remove_holes", lambda self: made.append(remove_holes(self)) or made[0]
    )
    context = kind()
    array = context.eval("""
        var a = [], seen = new Set; a[50000] = 1; a[9000] = undefined; a[7000] = 5;
        a.sort((x, y) => (seen.add(Object.keys(a).join()), x - y))""")
    assert array._target.elements is made[0]
    assert context.eval("[Object.entries(a), a.length, ...seen].join(' ')") == (
        "0,1,1,5,2, 50001 7000,9000,50000"
    )


@both
@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ("", "a,b a,b"),
        ("String.prototype[Symbol.iterator] = function* () { yield 1 }", "1 1"),
        ("Object.getPrototypeOf(''[Symbol.iterator]()).next = () => ({ done: true })", " "),
    ],
)
def test_the_string_iterators_protector_guards_the_shortcut(kind, patch, expected):
    context = kind()
    assert context.eval(f"{patch}; [[...'ab'], Array.from('ab')].join(' ')") == expected
    assert context.eval("%StringIteratorProtector()") is not bool(patch)

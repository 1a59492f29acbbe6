import pytest

import shapeling
from shapeling import inspect
from shapeling.objects.dictionary import NumberDictionary


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("a = [1, 2]", "PACKED_SMI"),
        ("a = [1, 2]; a.push(1.5)", "PACKED_DOUBLE"),
        ("a = [-0]", "PACKED_DOUBLE"),
        ("a = [2 ** 31]", "PACKED_DOUBLE"),
        ("a = [1.5]; a[0] = 1", "PACKED_DOUBLE"),
        ("a = [1]; a[0] = 's'", "PACKED"),
        ("a = [1]; a[2] = 1", "HOLEY_SMI"),
        ("a = [1]; a[2] = 1; a[1] = 1", "HOLEY_SMI"),
        ("a = [1.5, 2]; delete a[0]", "HOLEY_DOUBLE"),
        ("a = new Array(3)", "HOLEY_SMI"),
        ("a = { 0: 1 }", "HOLEY"),
        ("a = Object.seal([1])", "PACKED_SEALED"),
        ("a = Object.freeze([1, , 2])", "HOLEY_FROZEN"),
        ("a = []; a[1024] = 1", "DICTIONARY"),
        ("a = new String('ab'); a[2] = 1", "FAST_STRING_WRAPPER"),
        ("a = new String('ab'); a[5000] = 1", "SLOW_STRING_WRAPPER"),
    ],
)
def test_kinds_only_widen(look, source, kind):
    assert look(f"var a; {source}; a").elements.kind.name == f"{kind}_ELEMENTS"


def test_capacity_grows_by_half_and_sixteen(context, look):
    context.eval("var a = []")
    seen = {look("a.push(0); a").elements.capacity for _ in range(100)}
    assert sorted(seen) == [17, 43, 82, 140]


FILL = "a[1024] = 1; for (let i = 0; i < %d; i++) a[i] = i"


@pytest.mark.parametrize("kind", [shapeling.Context, inspect.Context])
@pytest.mark.parametrize(
    ("source", "is_dictionary"),
    [
        ("a[1023] = 1", False),
        ("a[1024] = 1", True),
        ("for (let i = 0; i < 20000; i += 1000) a[i] = 1", True),
        ("Object.defineProperty(a, 0, { value: 1 })", True),
        ("a.__defineGetter__(0, () => 1)", True),
        ("a.length = 2 ** 25 + 1", True),
        ("for (let i = 0; i < 5000; i++) a[i] = i; for (const i in a) delete a[i]", True),
        (FILL % 85, True),
        (FILL % 86, False),
        ("Object.defineProperty(a, 1000, { value: 1 });" + FILL % 1000, True),
    ],
)
def test_thresholds_both_ways(kind, source, is_dictionary):
    store = kind().eval(f"var a = []; {source}; a")._target.elements
    assert isinstance(store, NumberDictionary) is is_dictionary


def test_the_key_selects_the_store(look):
    info = look("({ 0: 0, 4294967294: 0, 4294967295: 0, '01': 0, '-1': 0 })")
    assert [each.name for each in info.properties] == ["4294967295", "01", "-1"]
    assert (info.elements.count, info.elements.requires_slow_elements) == (2, True)

from unittest.mock import patch

import pytest

import shapeling
from shapeling.objects import dictionary
from shapeling.objects.dictionary import NameDictionary, NumberDictionary, capacity_for
from shapeling.objects.properties import DONT_DELETE, DONT_ENUM, NONE, READ_ONLY, AccessorPair
from shapeling.objects.values import Symbol, undefined


def names(**attributes):
    table = NameDictionary()
    for key, each in attributes.items():
        table.add(key, key.upper(), each)
    return table


def numbers(*keys):
    table = NumberDictionary({})
    for key in keys:
        table.add(key, f"v{key}", NONE)
    return table


def indices(table):
    return {key: entry.enumeration_index for key, entry in table.items()}


def test_put_overwrites_in_place_and_inserts_at_the_end():
    table = names(a=NONE, b=NONE)
    entry = table["a"]
    table.put("a", 1, READ_ONLY)
    table.put("c", 2, NONE)
    assert table["a"] is entry
    assert (entry.value, entry.attributes) == (1, READ_ONLY)
    assert indices(table) == {"a": 1, "b": 2, "c": 3}


def test_delete_honours_dont_delete():
    table = names(a=NONE, b=DONT_DELETE)
    assert [table.delete(key) for key in "abc"] == [True, False, True]
    assert table.copy_keys() == ["b"]


@pytest.mark.parametrize(
    ("filter", "keys"),
    [(NONE, "abcd"), (READ_ONLY, "acd"), (DONT_ENUM, "abd"), (READ_ONLY | DONT_DELETE, "ac")],
)
def test_keys_are_counted_and_copied_by_attribute(filter, keys):
    table = names(a=NONE, b=READ_ONLY, c=DONT_ENUM, d=DONT_DELETE)
    assert table.copy_keys(filter) == list(keys)
    assert table.count_keys(filter) == len(keys)


def test_enumerable_keys_are_strings_in_index_order():
    table = names(a=NONE, b=DONT_ENUM, c=NONE)
    table.add(Symbol("s"), 1, NONE)
    table.delete("a")
    table.add("a", 1, NONE)
    assert table.enumerable_keys() == ["c", "a"]
    assert table["a"].enumeration_index == 5


def test_values_come_in_the_order_of_their_keys():
    assert names(b=NONE, a=DONT_ENUM).copy_values() == ["B", "A"]
    assert numbers(9, 2, 5).copy_values() == ["v2", "v5", "v9"]


def test_indices_are_renumbered_when_they_run_out():
    table = names(a=NONE, b=NONE, c=NONE)
    table.delete("a")
    table.next_enumeration_index = 2**23 - 1
    table.add("d", 1, NONE)
    assert table["d"].enumeration_index == 2**23 - 1
    table.add("e", 1, NONE)
    assert indices(table) == {"b": 1, "c": 2, "d": 3, "e": 4}
    assert table.next_enumeration_index == 5


def test_a_script_sees_nothing_of_renumbering():
    source = """const o = Object.create(null); o.first = o.second = 0;
        for (let i = 0; i < 50; i++) { o['k' + i] = i; delete o['k' + (i - 1)] }
        Object.keys(o)"""
    with patch.object(dictionary, "MAX_ENUMERATION_INDEX", 7):
        assert shapeling.eval(source) == ["second", "first", "k49"]


@pytest.mark.parametrize(("start", "end", "left"), [(2, 9, [1, 9]), (0, 2**32, []), (3, 3, None)])
def test_a_range_of_number_keys_is_removed(start, end, left):
    table = numbers(1, 2, 5, 9)
    assert table.remove_number_entries(start, end) == start
    assert table.copy_keys() == ([1, 2, 5, 9] if left is None else left)


def test_removal_stops_above_an_entry_that_cannot_be_deleted():
    table = numbers(1, 2, 9)
    table.add(5, "kept", DONT_DELETE)
    assert table.remove_number_entries(0, 100) == 6
    assert table.copy_keys() == [1, 2, 5]


def test_removing_holes_rekeys_from_zero():
    sparse = numbers(900, 3, 40)
    table = sparse.remove_holes()
    assert sparse.copy_keys() == [3, 40, 900]
    assert table.copy_keys() == [0, 1, 2]
    assert table.copy_values() == ["v3", "v40", "v900"]


def test_the_maximum_number_key_only_rises():
    table = numbers(7, 3)
    table.delete(7)
    assert table.max_number_key == 7


@pytest.mark.parametrize(
    ("key", "value", "attributes", "is_slow"),
    [
        (2**29 - 1, 1, NONE, False),
        (2**29, 1, NONE, True),
        (0, 1, DONT_ENUM, True),
        (1, 1, READ_ONLY, True),
        (0, AccessorPair(undefined, undefined), NONE, True),
    ],
)
def test_what_requires_slow_elements_does_so_for_good(key, value, attributes, is_slow):
    table = numbers(1)
    table.put(key, value, attributes)
    table.delete(key)
    assert table.requires_slow_elements is is_slow


def test_capacity_grows_where_v8s_does():
    growth = [count for count in range(2, 100) if capacity_for(count) > capacity_for(count - 1)]
    assert growth == [4, 6, 12, 22, 44, 86]


def test_capacity_shrinks_at_a_quarter():
    table = numbers(*range(40))
    capacities = []
    for key in range(40):
        table.delete(key)
        capacities.append(table.capacity)
    assert (capacities[22], capacities[23], capacities[-1]) == (64, 32, 16)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a.length = 3000; [a.length, ...Object.keys(a)]", [3000, "0", "2000"]),
        (
            "Object.defineProperty(a, 2000, { configurable: false }); a.length = 0; a.length",
            2001,
        ),
        ("a.sort(); [a.length, ...Object.entries(a).flat()]", [5001, "0", 1, "1", 2, "2", 3]),
    ],
)
def test_sparse_arrays_are_cut_and_sorted(source, expected):
    assert shapeling.eval(f"const a = [3]; a[5000] = 2; a[2000] = 1; {source}") == expected
